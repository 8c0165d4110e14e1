import { invalid } from "../../paimon/errors.ts";
import { MAIN } from "../core/names.ts";
import { findTag } from "../state/tags.ts";
import type { Pin, Pins } from "./files.ts";
import { ancestors, commonPins } from "./rules.ts";

/**
 * Where the source has expired the snapshots just after the branches parted, the target keeps its own from that range,
 * and their tags. They are no longer ancestors of its head, so no pin can protect other branches from their expiry. So
 * this refuses a fast-forward after which they would cost a third branch its files.
 *
 * @param firstId The source's earliest snapshot.
 * @param kept The target's snapshots below that.
 * @returns Whether the target keeps any such snapshot or tag.
 */
export async function checkLeftovers(
  pins: Pins,
  target: string,
  source: string,
  firstId: number,
  kept: readonly number[],
): Promise<boolean> {
  const partingId = commonPins(pins, target, source).at(-1)?.id ?? 0;
  const isLeftOver = (id: number | bigint): boolean => id > partingId && id < firstId;
  const thirdHolder = (some: readonly Pin[]): string | undefined =>
    some.flatMap((pin) => pins.holders(pin)).find((holder) => holder !== target && holder !== source);
  const refuse = (leftover: string, third: string, wayOut: string): Error =>
    invalid(
      `Cannot fast forward ${target} to branch ${source}: ${target} would keep ${leftover} of its replaced history, and its expiry could then delete files of branch ${third}. ${wayOut}${third === MAIN ? "" : `, or drop branch ${third}`}.`,
    );

  // Their expiry deletes files of the pins that are about to leave the target. Those that arrive from the source would
  // be taken for their closest earlier tag.
  const stale = kept.findLast(isLeftOver);
  const above = thirdHolder([
    ...pins.on(target).filter(({ id }) => id > partingId),
    ...ancestors(pins, source).filter(({ id }) => id > partingId && id < (stale ?? 0)),
  ]);
  if (stale !== undefined && above !== undefined) {
    throw refuse(`snapshot ${stale}`, above, `Expire the snapshots of ${target} up to ${stale} first`);
  }

  // Such a tag hides the pins below it from expiry, and deleting it in an engine deletes files of those above it.
  const any = thirdHolder([...pins.on(target), ...pins.on(source).filter(({ id }) => id < firstId)]);
  const tag = firstId > partingId + 1 ? (await findTag(pins.files.onBranch(target), isLeftOver))?.name : undefined;
  if (tag !== undefined && any !== undefined) throw refuse(`tag ${tag}`, any, "Delete that tag first");
  return stale !== undefined || tag !== undefined;
}
