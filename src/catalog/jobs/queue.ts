import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { type JobRow, jobs } from "../../db/schema/jobs.ts";

export interface NewJob
  extends Pick<JobRow, "id" | "catalogId" | "tableId" | "branchId" | "branch" | "task" | "policyId" | "requestedBy"> {
  readonly engineId: string;
  readonly copyId?: string;
}

/** Undefined, with nothing queued, if that task is queued or running on the branch already. It checks no access. */
export async function queueJob(db: Database, job: NewJob): Promise<JobRow | undefined> {
  const [queued] = await db
    .insert(jobs)
    .values({ ...job, createdAt: databaseNow, nextAt: databaseNow })
    .onConflictDoNothing()
    .returning();
  return queued;
}
