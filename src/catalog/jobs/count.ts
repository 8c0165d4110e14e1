import { and, count, gt, isNull, min, or } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { isOpenJob, jobs } from "../../db/schema/jobs.ts";
import type { JobState } from "../../generated/types.ts";

const COUNTED_MS = 24 * 3_600_000;

/**
 * Maintenance jobs, across all catalogs: refreshes of protected copies would drown them out. Of those that have ended,
 * only the last day's count, so the cost does not grow with history.
 */
export interface JobCounts {
  readonly byState: Partial<Record<JobState, number>>;
  /** When the job that has waited longest was queued, on the database's clock. */
  readonly oldestQueuedAt: number | null;
}

export async function countJobs(db: Database): Promise<JobCounts> {
  const rows = await db
    .select({ state: jobs.state, count: count(), oldest: min(jobs.createdAt) })
    .from(jobs)
    .where(and(isNull(jobs.copyId), or(isOpenJob, gt(jobs.endedAt, fromNow(-COUNTED_MS)))))
    .groupBy(jobs.state);
  return {
    byState: Object.fromEntries(rows.map((row) => [row.state, row.count])),
    oldestQueuedAt: rows.find(({ state }) => state === "queued")?.oldest ?? null,
  };
}
