import { COPY_GONE, copyToRefresh } from "../copy-refresh/plan.ts";
import { orReason } from "../core/failures.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { explainOwnership, inspectWarehouse } from "../state/warehouses/ownership.ts";
import { warehouseOf } from "../state/warehouses/registry.ts";
import { cancelledCause } from "./causes.ts";
import type { Result, Step } from "./step.ts";
import { alterationOf, findTarget, type Target } from "./target.ts";

const cancelled = (cause: string): Result => ({ state: "cancelled", cause });

/** Why a running job must be stopped, if it must. `target` is undefined until its attempt has been planned. */
export async function interruption(step: Step, target: Target | undefined): Promise<Result | undefined> {
  const { services, lease } = step;
  const { deployment, cancelledBy, copyId } = lease.job;
  const table = await findTarget(services, lease.job, target);
  if (typeof table === "string") return cancelled(table);
  if (copyId && !(await copyToRefresh(services.db, copyId, table))) return cancelled(COPY_GONE);
  // This also finds out whether the database is a copy. Storage that is away is no reason to stop a run.
  const ownership = await orReason(() => inspectWarehouse(step, warehouseOf(step, table.table)));
  if (target && deployment !== (await currentDeployment(services)).id)
    return cancelled("It was running when this database was backed up or copied.");
  if (!(ownership instanceof Error) && ownership.state === "foreign") return cancelled(explainOwnership(ownership));
  if (cancelledBy !== null) return cancelled(cancelledCause(cancelledBy));
  const alteration = target && alterationOf(table, target);
  return alteration ? { state: "broken", cause: alteration } : undefined;
}
