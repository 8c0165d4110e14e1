import { and, eq, isNull, lte, not, or, type SQL, sql } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import { databaseNow } from "../../db/columns.ts";
import { isUniqueViolation } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { engines } from "../../db/schema/engines.ts";
import { jobs } from "../../db/schema/jobs.ts";
import { maintenancePolicies as policies } from "../../db/schema/maintenance.ts";
import { SERVER_ACTOR } from "../core/audit.ts";
import type { Services } from "../core/services.ts";
import { type Lease, tryLease } from "./lease.ts";
import { engineIsFull, policyIsFull, tableIsBusy, taskIsOpening } from "./limits.ts";

/** When no replica with its driver has looked at a running job for this long, any other may, and so end it. */
const UNATTENDED_MS = 15 * 60_000;

export const isDue = lte(jobs.nextAt, fromNow(0));

/** A job whose engine has been removed is anyone's to end. */
function hasDriver({ db, engineDrivers = {} }: Services): SQL | undefined {
  const kinds = Object.keys(engineDrivers);
  const drivable = db
    .select({ id: engines.id })
    .from(engines)
    .where(isAnyOf(engines.kind, kinds, "text"));
  return or(isNull(jobs.engineId), sql`${jobs.engineId} in ${drivable}`);
}

/** The jobs that nobody holds and whose runs may be going on. The engines' limits bound their number. */
export async function claimRunning(services: Services): Promise<Lease[]> {
  const { db } = services;
  const isFree = and(
    sql`${jobs.state} <> 'queued'`,
    isDue,
    or(hasDriver(services), lte(jobs.nextAt, fromNow(-UNATTENDED_MS))),
  );
  const leases: Lease[] = [];
  for (const { id } of await db.select({ id: jobs.id }).from(jobs).where(isFree).orderBy(jobs.createdAt, jobs.id)) {
    const lease = await tryLease(db, services.newId(), and(eq(jobs.id, id), isFree));
    if (lease) leases.push(lease);
  }
  return leases;
}

/**
 * Makes the next queued job a running one, if the limits leave room. Those that users asked for go first. Undefined if
 * there is none, or another replica was quicker.
 */
export async function claimQueued(services: Services): Promise<Lease | undefined> {
  const { db } = services;
  const hasRoom = and(not(tableIsBusy), not(engineIsFull), not(policyIsFull), not(taskIsOpening));
  const mayStart = and(eq(jobs.state, "queued"), isDue, hasDriver(services), hasRoom);
  const [next] = await db
    .select({ id: jobs.id, engineId: jobs.engineId, policyId: jobs.policyId, copyId: jobs.copyId })
    .from(jobs)
    .where(mayStart)
    .orderBy(eq(jobs.requestedBy, SERVER_ACTOR), jobs.createdAt, jobs.id)
    .limit(1);
  if (!next) return undefined;

  const { id, engineId, policyId, copyId } = next;
  try {
    return await db.transaction(async (tx) => {
      // Under these locks, no other replica adds to what the last statement counts.
      const [engine] = engineId
        ? await tx.select().from(engines).where(eq(engines.id, engineId)).for("no key update")
        : [];
      if (policyId) await tx.select().from(policies).where(eq(policies.objectId, policyId)).for("no key update");
      const isUnchanged = and(eq(jobs.id, id), engineId ? eq(jobs.engineId, engineId) : undefined);
      return tryLease(tx, services.newId(), and(isUnchanged, mayStart), {
        state: "running",
        attempts: sql`${jobs.attempts} + 1`,
        startedAt: sql`coalesce(${jobs.startedAt}, ${databaseNow})`,
        cause: null,
        isOpening: (engine && !copyId && services.engineDrivers?.[engine.kind]?.sharesProcedures) ?? false,
      });
    });
  } catch (error) {
    // The table's other job has just started on another engine.
    if (isUniqueViolation(error)) return undefined;
    throw error;
  }
}
