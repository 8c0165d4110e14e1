import { and, eq, gt, inArray, isNotNull, isNull, or, type SQLWrapper } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { type JobRow, jobs } from "../../db/schema/jobs.ts";

export type ActiveJob = Pick<JobRow, "id" | "task" | "branch" | "expiresBelow" | "mayRunUntil">;

/**
 * The jobs whose engines may be writing or deleting a table's files, also after it has been dropped: the running one,
 * and those that were given up while they were deleting. The refresh of a protected copy only reads them.
 * @param tables A table's id, or a query for several.
 */
export function activeJobsOn(db: Database, tables: string | SQLWrapper): Promise<ActiveJob[]> {
  const { id, task, branch, expiresBelow, mayRunUntil } = jobs;
  const isOnTable = typeof tables === "string" ? eq(jobs.tableId, tables) : inArray(jobs.tableId, tables);
  const isUnconfirmed = and(gt(mayRunUntil, databaseNow), isNotNull(jobs.engineId));
  return db
    .select({ id, task, branch, expiresBelow, mayRunUntil })
    .from(jobs)
    .where(and(isOnTable, isNull(jobs.copyId), or(eq(jobs.state, "running"), isUnconfirmed)))
    .orderBy(jobs.createdAt, id);
}

export function waitForJob({ id, task, mayRunUntil }: ActiveJob): string {
  const job = `Maintenance job ${id} (${task})`;
  if (mayRunUntil === null) return `${job} is running. Wait until it has ended, or cancel it.`;
  return (
    `${job} may still be running, since its engine has stopped answering. Bring the engine back, remove it if it ` +
    `has gone for good, or wait until ${new Date(mayRunUntil).toISOString()}.`
  );
}
