import { count, min } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { jobs } from "../../db/schema/jobs.ts";
import type { JobState } from "../../generated/types.ts";

/** Across all catalogs. Jobs that have ended count for as long as history keeps them. */
export interface JobCounts {
  readonly byState: Partial<Record<JobState, number>>;
  /** When the job that has waited longest was queued, on the database's clock. */
  readonly oldestQueuedAt: number | null;
}

export async function countJobs(db: Database): Promise<JobCounts> {
  const rows = await db
    .select({ state: jobs.state, count: count(), oldest: min(jobs.createdAt) })
    .from(jobs)
    .groupBy(jobs.state);
  return {
    byState: Object.fromEntries(rows.map((row) => [row.state, row.count])),
    oldestQueuedAt: rows.find(({ state }) => state === "queued")?.oldest ?? null,
  };
}
