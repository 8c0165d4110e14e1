import type { SQLWrapper } from "drizzle-orm";
import { and, eq, inArray } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { type JobRow, jobs } from "../../db/schema/jobs.ts";

export type RunningJob = Pick<JobRow, "id" | "task" | "branch" | "expiresBelow">;

/**
 * The job whose engine may be reading, writing or deleting the table's files. A table has at most one. It stays running
 * until its engine has stopped, also after the table has been dropped.
 * @param tables A table's id, or a query for several, of whose jobs any one is returned.
 */
export async function runningJobOn(db: Database, tables: string | SQLWrapper): Promise<RunningJob | undefined> {
  const isOnTable = typeof tables === "string" ? eq(jobs.tableId, tables) : inArray(jobs.tableId, tables);
  const [job] = await db
    .select({ id: jobs.id, task: jobs.task, branch: jobs.branch, expiresBelow: jobs.expiresBelow })
    .from(jobs)
    .where(and(isOnTable, eq(jobs.state, "running")))
    .limit(1);
  return job;
}

export function waitForJob({ id, task }: RunningJob): string {
  return `Maintenance job ${id} (${task}) is running. Wait until it has ended, or cancel it.`;
}
