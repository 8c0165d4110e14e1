import type { Database } from "../../../db/database.ts";
import type { JobRow } from "../../../db/schema/jobs.ts";
import type { Statement } from "../../../engines/driver.ts";
import { sqlFor, whyNotRunnable } from "../../../engines/sql.ts";
import type { Work } from "../../../engines/work.ts";
import type { EngineKind, Task } from "../../../generated/types.ts";
import { invalid } from "../../../paimon/errors.ts";
import type { CatalogScope } from "../../core/context.ts";
import { MAIN } from "../../core/names.ts";
import type { Need } from "../../needs/need.ts";
import { planTask } from "../../needs/plan.ts";
import { filesOf } from "../../state/files.ts";
import { isInWindow, policyFor } from "../../state/maintenance-policy.ts";
import { schemaOf, type TableState } from "../../state/table.ts";
import { targetOf } from "../target.ts";
import { protectBranches } from "./branches.ts";

/** What a run is judged against. */
export interface TaskPlan {
  readonly work: Work;
  readonly amount: number;
  readonly headId: number;
  readonly earliestId: number;
}

/** The plan of a refresh is kept with its copy. */
export interface RefreshTask {
  readonly copyId: string;
  readonly planId: string;
}

export interface PreparedTask {
  readonly task: TaskPlan | RefreshTask;
  readonly statement: Omit<Statement, "catalogOptions">;
  readonly summary: string;
  readonly expiresBelow?: number | undefined;
  /** Part of the transaction that issues the job's token. */
  record?(tx: Database): Promise<void>;
}

export type Unneeded =
  { readonly state: "succeeded"; readonly summary: string } | { readonly state: "cancelled"; readonly cause: string };

/** Refuses what this kind of engine must not do to this table, whoever asks. */
export function checkRunnable(kind: EngineKind, state: TableState, task: Task, need: Need | undefined): void {
  const obstacle = whyNotRunnable(kind, targetOf(state), task, schemaOf(state.branch));
  if (obstacle) throw invalid(obstacle);
  if (task === "removeOrphans" && state.branch.name !== MAIN)
    throw invalid("One orphan clean-up covers all of a table's branches. Start it on the table itself.");
  // Of two compactions of the same file one fails, and if that is a streaming writer's, the writer restarts.
  if (task === "compact" && need?.leftAlone) throw invalid(need.leftAlone);
  if (need?.onlyOn && need.onlyOn !== kind)
    throw invalid(`Only an engine of the kind ${need.onlyOn} can do that to this table.`);
}

/** The statement for what the table needs now, or the job's end if no run is wanted. */
export async function prepareTask(
  scope: CatalogScope,
  job: JobRow & { readonly task: Task },
  state: TableState,
  kind: EngineKind,
  now: number,
): Promise<PreparedTask | Unneeded> {
  const policy = await policyFor(scope.services.db, state);
  if (job.policyId !== null) {
    const isOnItsEngine = (policy?.engineId ?? job.engineId) === job.engineId;
    if (policy?.objectId !== job.policyId || !policy.tasks.includes(job.task) || !isOnItsEngine)
      return { state: "cancelled", cause: "The policy that asked for it no longer does." };
    if (!isInWindow(policy.window, now))
      return { state: "cancelled", cause: "Its policy's window closed before it could start." };
  }

  await protectBranches(scope, state, job.task);
  const plan = await planTask(scope, state, job.task, {
    now,
    orphanDays: policy?.orphanDays,
    isUnattended: job.policyId !== null,
  });
  if (!plan)
    return {
      state: "succeeded",
      summary: job.before === null ? "There was nothing to do." : "There was nothing left to do.",
    };
  const { need, work, expiresBelow } = plan;
  if (job.policyId !== null && need.leftAlone) return { state: "cancelled", cause: need.leftAlone };
  checkRunnable(kind, state, job.task, need);

  const [earliestId = 0] = await filesOf(scope, state).ids("snapshot");
  return {
    task: { work, amount: need.amount, headId: state.branch.headId, earliestId },
    statement: { sql: sqlFor(kind, targetOf(state), work, schemaOf(state.branch)) },
    summary: need.detail,
    expiresBelow,
  };
}
