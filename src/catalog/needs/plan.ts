import type { Task } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { CatalogScope } from "../core/context.ts";
import { filesOf } from "../state/files.ts";
import { DEFAULT_ORPHAN_DAYS } from "../state/maintenance-policy.ts";
import type { TableState } from "../state/table.ts";
import { withStatistics } from "../statistics/compute.ts";
import type { Plan } from "./need.ts";
import { outlookFor } from "./rules.ts";
import { Subject } from "./subject.ts";

interface PlanOptions {
  /** On the database's clock. */
  readonly now: number;
  readonly orphanDays?: number | undefined;
  /** It is for a policy's job. */
  readonly isUnattended?: boolean;
}

/**
 * The next run of a task, due or not, or undefined if it has nothing to do. Orphan clean-up always has a plan on `main`,
 * whose amount does not shrink. Throws rather than plan a run that would lose data.
 */
export async function planTask(
  scope: CatalogScope,
  state: TableState,
  task: Task,
  { now, orphanDays = DEFAULT_ORPHAN_DAYS, isUnattended = false }: PlanOptions,
): Promise<Plan | undefined> {
  const current = task === "compact" || task === "expirePartitions" ? await withStatistics(scope, state) : state;
  const { plan } = await outlookFor(task, new Subject(scope, current, now), {
    orphanDays,
    isForJob: true,
    isUnattended,
  });
  if (plan?.need.unsafe && plan.need.leftAlone) throw invalid(plan.need.leftAlone);
  return plan;
}

export async function countSnapshots(scope: CatalogScope, state: TableState): Promise<number> {
  return (await filesOf(scope, state).ids("snapshot")).length;
}
