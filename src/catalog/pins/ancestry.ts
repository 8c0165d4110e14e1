import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import type { BranchFiles } from "../state/files.ts";
import { fingerprintOf } from "../state/head.ts";
import { findTag } from "../state/tags.ts";

// A snapshot does not name its parent, so only equal snapshots in two folders show that branches share a history.

async function readSnapshot(files: BranchFiles, id: number): Promise<Snapshot | undefined> {
  const text = await files.read("snapshot", id);
  return text === undefined ? undefined : parseSnapshotFile(text);
}

function isSame(one: Snapshot | undefined, other: Snapshot | undefined): boolean {
  return one !== undefined && other !== undefined && fingerprintOf(one) === fingerprintOf(other);
}

/** Whether it has a snapshot or a tag below an id. */
export async function reachesBelow(files: BranchFiles, id: number): Promise<boolean> {
  if ((await files.ids("snapshot")).some((stored) => stored < id)) return true;
  return (await findTag(files, (tagged) => tagged < id)) !== undefined;
}

/** The newest snapshot above `aboveId` whose file both branches have. Once they differ they always do, so it bisects. */
export async function lastSharedSnapshot(
  one: BranchFiles,
  other: BranchFiles,
  aboveId: number,
): Promise<Snapshot | undefined> {
  const theirs = new Set(await other.ids("snapshot"));
  let ids = (await one.ids("snapshot")).filter((id) => id > aboveId && theirs.has(id));
  let shared: Snapshot | undefined;
  for (;;) {
    const middle = ids.length >> 1;
    const id = ids[middle];
    if (id === undefined) return shared;
    const [ours, others] = await Promise.all([readSnapshot(one, id), readSnapshot(other, id)]);
    if (isSame(ours, others)) shared = ours;
    // A snapshot that has just expired cannot be compared, and neither can those below it.
    ids = shared === ours || !ours || !others ? ids.slice(middle + 1) : ids.slice(0, middle);
  }
}
