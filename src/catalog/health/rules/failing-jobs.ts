import { and, desc, eq, inArray } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { engines } from "../../../db/schema/engines.ts";
import { jobs } from "../../../db/schema/jobs.ts";
import { counted } from "../../../expression/quantities.ts";
import type { Task } from "../../../generated/types.ts";
import { parseStored } from "../../../paimon/json.ts";
import type { Need } from "../../needs/need.ts";
import type { TableState } from "../../state/table.ts";
import type { Finding } from "../finding.ts";

const TASK_NAMES: Record<Task, string> = {
  compact: "Compaction",
  compactManifests: "Manifest compaction",
  expirePartitions: "Partition expiry",
  expireTags: "Tag expiry",
  expireSnapshots: "Snapshot expiry",
  removeOrphans: "Orphan clean-up",
};

interface Failure {
  readonly task: Task;
  readonly attempts: number;
  /** Null once the engine has been removed. */
  readonly engine: string | null;
  readonly cause: string | null;
}

function failureText({ task, attempts, engine, cause }: Failure): string {
  const what = `${TASK_NAMES[task]} failed${engine ? ` on engine ${engine}` : ""} after ${counted(attempts, "attempt")}`;
  return cause ? `${what}: ${parseStored<string>(cause)}` : `${what}.`;
}

/** A job is `failed` only after its retries. That counts until one succeeds, or the table no longer needs the task. */
export async function failingJobs(db: Database, state: TableState, needs: readonly Need[]): Promise<Finding[]> {
  const { task, cause, attempts } = jobs;
  const newest = await db
    .selectDistinctOn([task], { task, cause, attempts, state: jobs.state, engine: engines.name })
    .from(jobs)
    .leftJoin(engines, eq(engines.id, jobs.engineId))
    .where(
      and(
        eq(jobs.tableId, state.table.id),
        eq(jobs.branchId, state.branch.id),
        inArray(jobs.state, ["succeeded", "failed"]),
      ),
    )
    .orderBy(task, desc(jobs.endedAt));
  const isNeeded = (one: Task): boolean => one === "removeOrphans" || needs.some((need) => need.task === one);
  return newest
    .flatMap(({ task, ...job }) => (task === "refreshCopy" ? [] : [{ ...job, task }]))
    .filter((job) => job.state === "failed" && isNeeded(job.task))
    .map((job) => ({
      kind: "maintenanceFailing",
      severity: "critical",
      title: "Maintenance keeps failing",
      detail: failureText(job),
      advice: "Mend the cause, and run it again. `lakeward jobs list` shows the earlier runs.",
      task: job.task,
    }));
}
