import { mayManage, needsTrust } from "../../access/rights.ts";
import type { Job } from "../../generated/types.ts";
import type { Context } from "../core/context.ts";
import { type FoundJob, storedFields } from "./rows.ts";

/** Worked out when asked, since it changes with every other job that starts or ends. */
function waitsFor({ services }: Context, found: FoundJob): string | undefined {
  const { job, engine } = found;
  if (job.state === "running" && job.cancelledBy !== null)
    return `User ${job.cancelledBy} cancelled it, and it is being stopped.`;
  if (job.state !== "queued" || !found.isDue || !engine) return undefined;
  if (found.tableIsBusy) return "It waits for another job on this table.";
  if (found.engineIsFull) return `It waits for room on engine ${engine.name}, which runs as many jobs as it may.`;
  if (found.policyIsFull) return "It waits for room under its policy, which runs as many jobs as it may.";
  if (services.engineDrivers?.[engine.kind]) return undefined;
  return `It waits for a server that can reach engine ${engine.name}. This one cannot: run \`lakeward serve\` on the same database.`;
}

/** Figures and texts tell of rows and partitions. Those of a refresh also tell of rules, and may quote a hidden value. */
function mayKnowDetails(context: Context, { job, object }: FoundJob): boolean {
  return job.copyId ? mayManage(context, object) : !needsTrust(context, object);
}

export function viewOf(context: Context, found: FoundJob): Job {
  const { id, branch, task, copyId, state, requestedBy, attempts, createdAt, startedAt, endedAt, nextAt } = found.job;
  const stored = storedFields(found.job);
  return {
    id,
    database: found.database.name,
    table: found.object.name,
    branch,
    task,
    state,
    engine: found.engine?.name,
    requestedBy,
    attempts,
    ...(mayKnowDetails(context, found) && {
      ...stored,
      copyId: copyId ?? undefined,
      cause: waitsFor(context, found) ?? stored.cause,
    }),
    createdAt,
    startedAt: startedAt ?? undefined,
    endedAt: endedAt ?? undefined,
    retryAt: state === "queued" && attempts > 0 ? (nextAt ?? undefined) : undefined,
  };
}
