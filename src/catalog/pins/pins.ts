import { and, eq } from "drizzle-orm";
import { tables } from "../../db/schema/tables.ts";
import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import { parseTag } from "../../paimon/tag.ts";
import { changeTable, type Transaction } from "../changes/change.ts";
import type { Step } from "../changes/intent.ts";
import { reconcileBranches } from "../changes/reconcile.ts";
import { auditList, serverEntry } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { resourceOf } from "../core/objects/guard.ts";
import type { BranchFiles } from "../state/files.ts";
import { fingerprintOf } from "../state/head.ts";
import { parseWhole } from "../state/missing-files.ts";
import type { TableState } from "../state/table.ts";
import { lastSharedSnapshot } from "./ancestry.ts";
import { Pins, pinOf } from "./files.ts";
import { commonPins } from "./rules.ts";

// Pins for branches that lack them: those that an engine or an earlier release made, and those whose pins an engine has
// deleted. `files.ts` says what a pin is.

/** Of tags and pins alike, by the name that their pin would have. A damaged file is no evidence. */
type Tagged = ReadonlyMap<string, Snapshot>;

async function taggedSnapshots(files: BranchFiles): Promise<Tagged> {
  const tagged = new Map<string, Snapshot>();
  for await (const [, text] of files.readEach("tag", await files.names("tag"))) {
    const snapshot = parseWhole(text, parseTag)?.snapshot;
    if (snapshot) tagged.set(pinOf(snapshot).name, snapshot);
  }
  return tagged;
}

interface Side {
  readonly name: string;
  readonly files: BranchFiles;
  readonly tagged: Tagged;
}

/** The newest of these snapshots whose file the branch has. */
async function newestStored(snapshots: readonly Snapshot[], files: BranchFiles): Promise<Snapshot | undefined> {
  if (snapshots.length === 0) return undefined;
  const ids = new Set(snapshots.map(({ id }) => Number(id)));
  const fingerprints = new Set(snapshots.map(fingerprintOf));
  const stored = (await files.ids("snapshot")).filter((id) => ids.has(id));
  for await (const [, text] of files.readEach("snapshot", stored.reverse())) {
    const snapshot = parseSnapshotFile(text);
    if (fingerprints.has(fingerprintOf(snapshot))) return snapshot;
  }
  return undefined;
}

/** The newest snapshot above `aboveId` that both branches provably have. */
async function newestShared(one: Side, other: Side, aboveId: number): Promise<Snapshot | undefined> {
  // Two side branches are compared by their tags alone, or the reads would grow with the square of their number.
  const readsFiles = one.name === MAIN;
  let newest = readsFiles ? await lastSharedSnapshot(one.files, other.files, aboveId) : undefined;
  for (const [side, opposite] of [
    [one, other],
    [other, one],
  ] as const) {
    const isNewer = ({ id }: Snapshot): boolean => id > (newest?.id ?? aboveId);
    for (const [name, snapshot] of side.tagged) if (opposite.tagged.has(name) && isNewer(snapshot)) newest = snapshot;
    if (readsFiles) newest = (await newestStored([...side.tagged.values()].filter(isNewer), opposite.files)) ?? newest;
  }
  return newest;
}

/** The writes that pin the newest snapshot which two branches provably share, wherever that has no pin. Changes nothing. */
export async function missingPinSteps(scope: CatalogScope, state: TableState): Promise<Step[]> {
  const pins = await Pins.read(scope, state);
  const names = [MAIN, ...pins.branches().filter((name) => name !== MAIN)];
  if (names.length === 1) return [];
  const sides: Side[] = [];
  for (const name of names) {
    const files = pins.files.onBranch(name);
    sides.push({ name, files, tagged: await taggedSnapshots(files) });
  }
  for (const [at, one] of sides.entries()) {
    for (const other of sides.slice(at + 1)) {
      const shared = await newestShared(one, other, commonPins(pins, one.name, other.name).at(-1)?.id ?? 0);
      if (shared) for (const { name } of [one, other]) pins.add(name, pins.of(shared));
    }
  }
  return pins.writes();
}

/** Writes the missing pins, and clears the table's `pinsDue` once a look at storage finds none missing. */
export async function pinBranches(scope: CatalogScope, state: TableState): Promise<void> {
  await reconcileBranches(scope, state);
  const clearFlag: Transaction = async (tx) => {
    await tx.update(tables).set({ pinsDue: false }).where(eq(tables.id, state.table.id));
  };
  let wrote = true;
  while (wrote) {
    await changeTable(scope, state, {}, async (held) => {
      const steps = await missingPinSteps(scope, held);
      wrote = steps.length > 0;
      if (!wrote) return held.table.pinsDue ? clearFlag : undefined;
      const paths = steps.flatMap((step) => (step.do === "write" ? [step.path] : []));
      return {
        steps,
        effects: [],
        audit: serverEntry(scope, "pinBranches", resourceOf(held), auditList("pins", paths)),
        ownerOnly: true,
      };
    });
  }
}

/** Call it before a change that can remove the tags and snapshots which show where a branch stands. */
export async function pinIfDue(scope: CatalogScope, state: TableState): Promise<void> {
  // Engines make an external table's branches without telling us.
  if (state.table.external) await reconcileBranches(scope, state);
  const isDue = and(eq(tables.id, state.table.id), eq(tables.pinsDue, true));
  if ((await scope.services.db.$count(tables, isDue)) > 0) await pinBranches(scope, state);
}
