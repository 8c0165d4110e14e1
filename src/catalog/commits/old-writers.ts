import { and, eq, ne } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import type { BranchRow } from "../../db/schema/tables.ts";
import { receipts } from "../../db/schema/tables.ts";
import type { CommitTableRequest } from "../../generated/types.ts";
import type { Snapshot } from "../../paimon/snapshot.ts";
import type { CommitIntent } from "../changes/intent.ts";
import { digest } from "../state/head.ts";
import type { ReceiptKey, Standing } from "../state/receipts.ts";
import { insertRefusal, refuse, stateOf } from "../state/receipts.ts";

// From Paimon 2.0 on, a commit names the uuid of the snapshot that it was built on. Older writers send only the new
// snapshot's id, and a rollback lets ids be used again. So such a commit may be built on a snapshot that has since been
// rolled back and replaced, and would silently erase the replacement.

/** An old writer's commit can be held only to its id. A newer one omits the base only on an empty table. */
export function isFromOldWriter({ base }: CommitIntent, snapshot: Snapshot): boolean {
  return base === "" && !snapshot.uuid;
}

/** Whether the snapshot that has the id before this commit's may have been rolled back, at some time. */
function followsReusedId({ snapshotId }: CommitIntent, { rewoundTo, rewoundFrom }: BranchRow): boolean {
  return snapshotId >= rewoundTo + 2 && snapshotId <= rewoundFrom + 1;
}

/**
 * After each rollback, refuses once each writer that names no base. Its retry then reads the true head.
 * @returns Where the commit stands, or undefined if it may go ahead.
 */
export async function fenceAfterRollback(
  replica: Replica,
  intent: CommitIntent,
  { commitUser, timeMillis }: Snapshot,
  branch: BranchRow,
): Promise<Standing | undefined> {
  if (intent.base !== "" || !followsReusedId(intent, branch)) return undefined;
  // That a writer has been fenced is stored as a refused receipt of snapshot 0, which no commit has.
  const fence = {
    branchId: intent.branchId,
    snapshotId: 0,
    fingerprint: digest([branch.rewinds, commitUser]),
    base: "",
  };

  return replica.db.transaction(async (tx) => {
    // A resent copy of an answered commit does not count as the one refusal: its writer no longer waits for the reply.
    const answered = await stateOf(tx, intent);
    if (answered) return answered;

    const inserted = await insertRefusal(tx, fence).onConflictDoNothing().returning({ state: receipts.state });
    if (inserted.length > 0) {
      // A second row keeps which attempt that was.
      await insertRefusal(tx, { ...fence, base: `${intent.snapshotId} ${timeMillis}` }).onConflictDoNothing();
      return refuse(replica, intent, tx);
    }

    // An attempt that the writer made before the refused one, and that arrives after it, has not read the true head either.
    const refused = await refusedAttempt(tx, fence);
    const isEarlier = refused && intent.snapshotId >= refused.snapshotId && timeMillis < refused.timeMillis;
    return isEarlier ? refuse(replica, intent, tx) : undefined;
  });
}

async function refusedAttempt(
  tx: Database,
  fence: ReceiptKey,
): Promise<{ snapshotId: bigint; timeMillis: bigint } | undefined> {
  const [row] = await tx
    .select({ attempt: receipts.base })
    .from(receipts)
    .where(
      and(
        eq(receipts.branchId, fence.branchId),
        eq(receipts.snapshotId, fence.snapshotId),
        eq(receipts.fingerprint, fence.fingerprint),
        ne(receipts.base, ""),
      ),
    );
  const [snapshotId, timeMillis] = row?.attempt.split(" ").map(BigInt) ?? [];
  return snapshotId === undefined || timeMillis === undefined ? undefined : { snapshotId, timeMillis };
}

/** pypaimon 1.3 has another name for the field. */
export function tableIdOf({ tableId, tableUuid }: CommitTableRequest): string | null | undefined {
  return tableId ?? tableUuid;
}
