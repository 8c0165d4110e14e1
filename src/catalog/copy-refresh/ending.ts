import { eq, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { copies } from "../../db/schema/copies.ts";
import type { JobRow } from "../../db/schema/jobs.ts";
import { MINUTE } from "../needs/need.ts";
import { copySettingsOf, findCopy, retentionOf } from "../state/copies.ts";
import { markDue, markDueIfFound } from "../state/health.ts";

const LONGEST_BACK_OFF_MS = 15 * MINUTE;

/** A refresh that takes long leaves its engine to others for as long again, if the maximum age has room for that. */
function restAfter({ state, cancelledBy, startedAt, endedAt }: JobRow, failures: number, maxAge: number): number {
  if (state === "failed") return Math.min(MINUTE * 2 ** (failures - 1), LONGEST_BACK_OFF_MS);
  if (state === "cancelled") return cancelledBy === null ? 0 : MINUTE;
  const took = (endedAt ?? 0) - (startedAt ?? 0);
  return took < MINUTE ? 0 : Math.max(0, Math.min(took, maxAge * 500 - 2 * took));
}

/** For an attempt after which the job goes on. The cause is JSON text. */
export async function noteAttemptFailed(tx: Database, copyId: string, cause: string): Promise<void> {
  await tx.update(copies).set({ cause }).where(eq(copies.id, copyId));
}

/** Call it in the transaction that ends the job. The sweep then queues the next, if the copy is behind again. */
export async function noteRefreshEnded(tx: Database, job: JobRow, copyId: string): Promise<void> {
  const [copy, settings] = [await findCopy(tx, copyId), await copySettingsOf(tx, job.tableId)];
  if (!copy) return;
  const { maxAge = 0 } = settings ?? {};
  const outcome =
    job.state === "cancelled"
      ? { failures: copy.failures }
      : { failures: job.state === "failed" ? copy.failures + 1 : 0, cause: job.cause };
  const sweepIn = job.state === "succeeded" ? retentionOf({ maxAge }) : 0;
  await tx
    .update(copies)
    .set({
      ...{ ...outcome, plan: null, staged: null, dueAt: databaseNow },
      restUntil: sql`${databaseNow} + ${Math.round(restAfter(job, outcome.failures, maxAge))}::bigint`,
      sweepAt: sql`least(${copies.sweepAt}, ${databaseNow} + ${sweepIn}::bigint)`,
    })
    .where(eq(copies.id, copyId));
  if (job.state === "failed") await markDue(tx, job.tableId);
  else await markDueIfFound(tx, job.tableId, ["copyTooOld", "copyFailing"]);
}
