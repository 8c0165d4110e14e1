import type { Snapshot } from "../../paimon/snapshot.ts";
import { MAIN } from "../core/names.ts";
import { reachesBelow } from "./ancestry.ts";
import { includes, type Pin, type Pins } from "./files.ts";

// How each operation moves pins. A branch holds only pins of its own ancestors: Java would take any other for the
// closest earlier tag, and no longer spare the files of those below it.

/** The pins of a branch's ancestors. A branch that shares one of them also shares all the history before it. */
export function ancestors(pins: Pins, branch: string): Pin[] {
  const found = pins.on(branch);
  for (const shared of found) {
    for (const pin of pins.holders(shared).flatMap((holder) => pins.on(holder))) {
      if (pin.id < shared.id && !includes(found, pin)) found.push(pin);
    }
  }
  return found.sort((a, b) => a.id - b.id);
}

/** Ascending, so the last is where the two branches part. */
export function commonPins(pins: Pins, one: string, other: string): Pin[] {
  const theirs = ancestors(pins, other);
  return ancestors(pins, one).filter((pin) => includes(theirs, pin));
}

export async function pinNewBranch(pins: Pins, source: string, branch: string, snapshot: Snapshot): Promise<void> {
  const base = pins.of(snapshot);
  const own = pins.on(source);
  // After a fast-forward, another branch has snapshots of the history that they share, and expires the same files.
  const partings = new Map<string, number>();
  for (const pin of ancestors(pins, source)) for (const holder of pins.holders(pin)) partings.set(holder, pin.id);
  for (const [other, id] of partings) {
    if (id > base.id && (await reachesBelow(pins.files.onBranch(other), id))) pins.add(other, base);
  }
  // Not those of main, or a series of short-lived branches would keep the oldest pin for ever.
  const inherited = source === MAIN ? [] : own.filter(({ id }) => id <= base.id);
  for (const pin of [...inherited, base]) pins.add(branch, pin);
  pins.add(source, base);
}

/**
 * Takes a branch's pins above `floor` from it, or all of them. Those who shared one with it now share `floor`. Those
 * branches also share history with each other, which only this branch's pins may have shown.
 */
export function lowerPins(pins: Pins, branch: string, floor: Pin | undefined): void {
  const leaving = pins.on(branch).filter(({ id, name }) => id >= (floor?.id ?? 0) && name !== floor?.name);
  for (const pin of leaving) pins.remove(branch, pin);
  const shared = leaving.filter((pin) => pins.holders(pin).length > 0);
  const heirs = new Set<string>();
  for (const pin of shared.reverse()) {
    for (const holder of pins.holders(pin)) heirs.add(holder);
    for (const heir of heirs) pins.add(heir, pin);
  }
  if (!floor || heirs.size === 0) return;
  for (const holder of [branch, ...heirs]) pins.add(holder, floor);
}

/** A pin that is left on one branch protects nothing. */
export function unpinDropped(pins: Pins, dropped: string): void {
  lowerPins(pins, dropped, undefined);
  pins.forget(dropped);
  for (const branch of pins.branches()) {
    for (const pin of pins.on(branch)) if (pins.holders(pin).length === 1) pins.remove(branch, pin);
  }
}

/**
 * The target takes the source's history, and from then on the two share the source's head.
 * @param hasLeftovers The target keeps part of its replaced history, whose expiry only the parting pin holds back.
 */
export function pinForward(pins: Pins, target: string, source: string, head: Snapshot, hasLeftovers: boolean): void {
  const common = commonPins(pins, target, source);
  const parting = common.at(-1);
  const past = ancestors(pins, source);
  lowerPins(pins, target, parting);
  const tip = pins.of(head);
  for (const pin of [...past, tip]) for (const holder of [target, source]) pins.add(holder, pin);
  // The pin of the last fast-forward is replaced, so that a branch that is merged daily does not pile them up.
  if (!parting || parting.name === tip.name || common.length === 1 || hasLeftovers) return;
  if (pins.holders(parting).length === 2) {
    for (const holder of [target, source]) pins.remove(holder, parting);
  }
}
