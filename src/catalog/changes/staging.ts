import type { Replica } from "../../db/replica.ts";
import { emptyManifestList } from "../../paimon/manifest/index.ts";
import { attempt } from "../core/failures.ts";
import type { Precondition } from "../core/objects/write.ts";
import type { BranchFiles } from "../state/files.ts";
import type { ChangeIntent } from "./intent.ts";
import { extendHold, type Lease, recordIntent } from "./lease.ts";

// Only an intent's first step can abort it, and readers use a snapshot the moment it appears. So the files that such a
// snapshot refers to cannot be steps: they are written just before the intent is recorded, once nothing can refuse it.

/** For a change that will never be applied. What this fails to remove is left for orphan clean-up. */
export async function unstage(replica: Replica, files: BranchFiles, { staged = [] }: ChangeIntent): Promise<void> {
  if (staged.length === 0) return;
  const locations = staged.map((path) => `${files.root}/${path}`);
  await attempt(replica, "remove the files of an abandoned change", () => files.store.delete(locations));
}

/** False if the hold has been lost. */
async function stage(
  replica: Replica,
  files: BranchFiles,
  lease: Lease,
  { staged = [] }: ChangeIntent,
): Promise<boolean> {
  for (const path of staged) {
    // A purge waits for the hold to end. A write that outlasted it would bring the table's directory back.
    if (!(await extendHold(replica, lease))) return false;
    await files.store.write(`${files.root}/${path}`, emptyManifestList());
  }
  return true;
}

/** Like `recordIntent`. If the database fails, the intent may have been recorded all the same, and so its files stay. */
export async function stageAndRecord(
  replica: Replica,
  files: BranchFiles,
  lease: Lease,
  intent: ChangeIntent,
  precondition?: Precondition,
): Promise<boolean> {
  const isStaged = await stage(replica, files, lease, intent).catch(async (error: unknown) => {
    await unstage(replica, files, intent);
    throw error;
  });
  const recorded = isStaged && (await recordIntent(replica, lease, intent, precondition));
  if (!recorded) await unstage(replica, files, intent);
  return recorded;
}
