import { and, eq, inArray, isNotNull, not, type SQL, sql } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { engines } from "../../db/schema/engines.ts";
import { isOpenJob, jobs } from "../../db/schema/jobs.ts";
import { maintenancePolicies as policies } from "../../db/schema/maintenance.ts";
import { objects } from "../../db/schema/objects.ts";
import type { MaintenancePolicy, MaintenanceSettings } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { objectOf, resourceOf, type Target } from "../core/objects/guard.ts";
import { lockLive } from "../core/objects/write.ts";
import { chooseEngine } from "../engines/open.ts";
import { cancelQueued } from "../jobs/end.ts";
import { reviewAgain } from "./backlog.ts";
import { describePolicy } from "./read.ts";
import { changeableTarget, isWithin, NEAREST_POLICY, type PolicyScope, requirePaimonTable } from "./scope.ts";
import { checkedSettings } from "./settings.ts";

const IS_STILL_WANTED: SQL = sql`exists (
  select from ${policies} where ${policies.objectId} = ${jobs.policyId} and ${policies.objectId} = ${NEAREST_POLICY}
  and ${policies.engineId} = ${jobs.engineId} and ${policies.tasks}::jsonb @> to_jsonb(${jobs.task}))`;

/** Cancels the queued jobs that no policy asks for any more, and has the scheduler look at the tables again. */
async function applyChange(context: CatalogContext, tx: Database, target: Target): Promise<void> {
  const unwanted = tx
    .select({ id: jobs.id })
    .from(jobs)
    .innerJoin(objects, eq(objects.id, jobs.tableId))
    .where(and(isOpenJob, isNotNull(jobs.policyId), isWithin(target), not(IS_STILL_WANTED)));
  await cancelQueued(context, tx, inArray(jobs.id, unwanted), "The policy that asked for it no longer does.");
  await reviewAgain(tx, target);
}

/** The engine is stored by id, so registering another changes nothing. A policy without tasks needs none. */
export async function setPolicy(
  context: CatalogContext,
  scope: PolicyScope,
  request: MaintenanceSettings,
): Promise<MaintenancePolicy> {
  const target = await changeableTarget(context, scope);
  requirePaimonTable(target);
  const settings = checkedSettings(request);
  const { tasks, window, maxJobs, orphanDays } = settings;
  const { id: objectId } = objectOf(target);
  return context.services.db.transaction(async (tx) => {
    await lockLive(tx, target, "key share");
    const engine =
      tasks.length > 0 || request.engine !== undefined ? await chooseEngine(tx, request.engine) : undefined;
    if (engine && (await tx.select().from(engines).where(eq(engines.id, engine.id)).for("key share")).length === 0)
      throw notFound("ENGINE", engine.name);
    const columns = {
      engineId: engine?.id ?? null,
      tasks: stringifyJson(tasks),
      window: window ? stringifyJson(window) : null,
      maxJobs,
      orphanDays,
      updatedAt: databaseNow,
      updatedBy: displayName(context.caller.user),
    };
    await tx
      .insert(policies)
      .values({ objectId, ...columns })
      .onConflictDoUpdate({ target: policies.objectId, set: columns });
    await audit(tx, auditEntry(context, resourceOf(target), { ...settings, engine: engine?.name }));
    await applyChange(context, tx, target);
    const policy = await describePolicy(tx, objectId);
    if (!policy) throw notFound(resourceOf(target).type, resourceOf(target).name);
    return policy;
  });
}

export async function deletePolicy(context: CatalogContext, scope: PolicyScope): Promise<void> {
  const target = await changeableTarget(context, scope);
  const resource = resourceOf(target);
  await context.services.db.transaction(async (tx) => {
    const deleted = await tx
      .delete(policies)
      .where(eq(policies.objectId, objectOf(target).id))
      .returning();
    if (deleted.length === 0) {
      const message = `The ${resource.type.toLowerCase()} ${resource.name} has no maintenance policy of its own.`;
      throw notFound("POLICY", resource.name, message);
    }
    await audit(tx, auditEntry(context, resource));
    await applyChange(context, tx, target);
  });
}
