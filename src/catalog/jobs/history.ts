import { and, desc, eq, inArray, isNotNull, isNull, lt, notInArray, or, type SQL } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import { isAgeingJob, type JobRow, jobs } from "../../db/schema/jobs.ts";

const KEPT_PER_TASK = 20;
const KEPT_MS = 90 * 24 * 3_600_000;
const PRUNED_PER_SWEEP = 1_000;

const isOld = lt(jobs.endedAt, fromNow(-KEPT_MS));

/** Keeps a branch's newest jobs of the task, which back-off counts, and its last success, which intervals start from. */
export async function trimHistory(tx: Database, { tableId, branchId, task }: JobRow): Promise<void> {
  const ended = and(
    eq(jobs.tableId, tableId),
    eq(jobs.branchId, branchId),
    eq(jobs.task, task),
    isNotNull(jobs.endedAt),
  );
  const isOlder = (kept: number, where?: SQL): SQL =>
    notInArray(
      jobs.id,
      tx.select({ id: jobs.id }).from(jobs).where(and(ended, where)).orderBy(desc(jobs.createdAt), jobs.id).limit(kept),
    );
  const hasStopped = isNull(jobs.mayRunUntil);
  await tx
    .delete(jobs)
    .where(and(ended, hasStopped, or(isOld, isOlder(KEPT_PER_TASK)), isOlder(1, eq(jobs.state, "succeeded"))));
}

export async function pruneJobs({ db }: Replica): Promise<void> {
  const old = db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(isOld, isAgeingJob))
    .orderBy(jobs.endedAt)
    .limit(PRUNED_PER_SWEEP);
  await db.delete(jobs).where(inArray(jobs.id, old));
}
