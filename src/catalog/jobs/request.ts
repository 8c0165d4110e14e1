import { and, eq, isNotNull, isNull, type SQL } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { readClock } from "../../db/clock.ts";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { engines } from "../../db/schema/engines.ts";
import { isOpenJob, type JobRow, jobs } from "../../db/schema/jobs.ts";
import type { Job, StartJobRequest } from "../../generated/types.ts";
import { invalid, unavailable } from "../../paimon/errors.ts";
import { openTable } from "../changes/open.ts";
import { reconcile } from "../changes/reconcile.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { chooseEngine } from "../engines/open.ts";
import { planTask } from "../needs/plan.ts";
import { policyFor } from "../state/maintenance-policy.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, isPaimonTable } from "../state/table.ts";
import { type NewJob, queueJob } from "./queue.ts";
import { NEWEST_FIRST, selectJobs } from "./rows.ts";
import { requireOwnTable } from "./target.ts";
import { checkRunnable } from "./tasks/plan.ts";
import { viewOf } from "./view.ts";

function isSameWork({ branchId, task }: NewJob): SQL | undefined {
  return and(eq(jobs.branchId, branchId), eq(jobs.task, task), isOpenJob);
}

/** A job that a policy has queued becomes the user's, so that neither the policy's window nor its limit holds it back. */
async function adoptQueued(tx: Database, job: NewJob): Promise<JobRow | undefined> {
  const { requestedBy, engineId } = job;
  const [adopted] = await tx
    .update(jobs)
    .set({ policyId: null, requestedBy, engineId, nextAt: databaseNow })
    .where(and(isSameWork(job), eq(jobs.state, "queued"), isNotNull(jobs.policyId), isNull(jobs.handle)))
    .returning();
  return adopted;
}

/** What the runner would refuse is refused here too, where the caller sees it at once. */
export async function startJob(context: CatalogContext, ref: TableRef, request: StartJobRequest): Promise<Job> {
  const { services, catalog, caller } = context;
  const { db } = services;
  const { task } = request;
  const state = await openTable(context, ref, "update");
  const resource = branchResource(state, state.branch.name);
  if (!isPaimonTable(state))
    throw invalid(
      `Table ${resource.name} is of type ${state.object.subtype}. Only Paimon tables have maintenance.`,
      resource,
    );
  const policy = await policyFor(db, state);
  const [ofPolicy] = policy?.engineId ? await db.select().from(engines).where(eq(engines.id, policy.engineId)) : [];
  const engine = await chooseEngine(db, request.engine ?? ofPolicy?.name);
  await requireOwnTable(context, state);
  const when = { now: await readClock(db), orphanDays: policy?.orphanDays };
  const plan = await planTask(context, await reconcile(context, state), task, when);
  checkRunnable(engine.kind, state, task, plan?.need);

  const job: NewJob = {
    id: services.newId(),
    catalogId: catalog.id,
    tableId: state.table.id,
    branchId: state.branch.id,
    branch: state.branch.name,
    task,
    engineId: engine.id,
    policyId: null,
    requestedBy: displayName(caller.user),
  };
  return db.transaction(async (tx) => {
    const queued = (await queueJob(tx, job)) ?? (await adoptQueued(tx, job));
    if (queued) await audit(tx, auditEntry(context, resource, { job: queued.id, task, engine: engine.name }));
    const [open] = await selectJobs(tx, isSameWork(job)).orderBy(NEWEST_FIRST);
    if (!open) throw unavailable(`A job of that task has just ended on table ${resource.name}. Ask again.`);
    return viewOf(context, open);
  });
}
