import { deletions, deletionsInAnyOrder, type Put, type Step, together, writeHint } from "../changes/intent.ts";
import type { BranchFiles } from "../state/files.ts";

// Engines that read storage must never find a head with a gap below it. One file at a time ensures that, at a round trip
// each. But engines believe a LATEST of n for as long as snapshot n + 1 is absent, and streams wait for that file. So
// while it is absent, the files above it can come or go in any order.

/** For fewer files than this, hiding them saves no round trip. */
const WORTH_HIDING = 4;

export function copies(
  from: BranchFiles,
  to: BranchFiles,
  folder: "schema" | "snapshot" | "tag",
  keys: readonly (number | string)[],
): Put[] {
  // The last snapshot becomes the head, so its copy is required.
  const isRequired = (key: number | string): boolean =>
    folder === "schema" || (folder === "snapshot" && key === keys.at(-1));
  return keys.map((key) => ({
    do: "copy",
    from: from.path(folder, key),
    to: to.path(folder, key),
    required: isRequired(key) ? "always" : undefined,
  }));
}

/** Names a snapshot as the latest for the time being, unless it has just expired. */
function holdReadersAt(files: BranchFiles, id: number): Put {
  return { ...writeHint(files.hint("snapshot", "LATEST"), id), ifPresent: files.path("snapshot", id) };
}

/**
 * Copies consecutive snapshots to a branch that has no LATEST, and none of their ids. The caller then writes both hints.
 * @param earliest The branch's earliest snapshot once they are there.
 */
export function copySnapshots(from: BranchFiles, to: BranchFiles, ids: readonly number[], earliest: number): Step[] {
  const steps = copies(from, to, "snapshot", ids);
  const [[firstId], [first, second, ...hidden]] = [ids, steps];
  if (firstId === undefined || !first || !second || ids.length < WORTH_HIDING) return steps;
  return [
    first,
    ...together([writeHint(to.hint("snapshot", "EARLIEST"), earliest), holdReadersAt(to, firstId)]),
    ...together(hidden.map((step) => ({ ...step, behind: to.path("snapshot", firstId) }))),
    second,
  ];
}

/** Deletes the snapshots above the one that LATEST names. Their ids are ascending. */
export function deleteAboveLatest(files: BranchFiles, ids: readonly number[]): Step[] {
  const topDown = ids.map((id) => files.path("snapshot", id)).reverse();
  if (ids.length < WORTH_HIDING) return deletions(topDown);
  // The head goes first, so that a restored database which still records it does not build on a history with a gap.
  return [...deletions([...topDown.slice(0, 1), ...topDown.slice(-1)]), ...deletionsInAnyOrder(topDown.slice(1, -1))];
}

/** Deletes a branch's newest snapshots, whose ids are ascending, and its LATEST. Readers then list the folder. */
export function deleteWithLatest(files: BranchFiles, ids: readonly number[]): Step[] {
  const [lowest, ...above] = ids;
  const inOrder = (left: readonly number[]): Step[] =>
    deletions([files.hint("snapshot", "LATEST"), ...left.map((id) => files.path("snapshot", id)).reverse()]);
  if (lowest === undefined || above.length < WORTH_HIDING) return inOrder(ids);
  return [holdReadersAt(files, lowest), ...deleteAboveLatest(files, above), ...inOrder([lowest])];
}
