import { and, eq, lte, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { health } from "../../db/schema/health.ts";
import { isOpenJob, jobs } from "../../db/schema/jobs.ts";
import { maintenancePolicies as policies } from "../../db/schema/maintenance.ts";
import { SERVER_ACTOR } from "../core/audit.ts";
import { attempt } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { queueJob } from "../jobs/queue.ts";
import { isInWindow, toPolicy } from "../state/maintenance-policy.ts";
import { storeDecisions, takeCandidates } from "./backlog.ts";
import { type Decision, decide } from "./decide.ts";

const REVIEWS_PER_SWEEP = 1_000;
const POLICIES_PER_SWEEP = 50;

function reviewBranches(db: Database, now: number): Promise<void> {
  return db.transaction(async (tx) => {
    const candidates = await takeCandidates(tx, lte(health.queueAt, now), sql`${health.queueAt}`, REVIEWS_PER_SWEEP);
    await storeDecisions(
      tx,
      candidates.map((candidate) => decide(candidate, now)),
    );
  });
}

/** The lock on the policy keeps replicas from exceeding its limit together, and a change to it from being missed. */
function queueFor(services: Services, policyId: string, now: number): Promise<void> {
  return services.db.transaction(async (tx) => {
    const [row] = await tx
      .select()
      .from(policies)
      .where(eq(policies.objectId, policyId))
      .for("update", { skipLocked: true });
    if (!row?.engineId || !isInWindow(toPolicy(row).window, now)) return;
    const free = row.maxJobs - (await tx.$count(jobs, and(isOpenJob, eq(jobs.policyId, policyId))));
    if (free <= 0) return;
    const waiting = await takeCandidates(
      tx,
      eq(health.policyId, policyId),
      sql`${health.turn}, ${health.branchId}`,
      free,
    );
    const served = new Set<string>();
    const decisions: Decision[] = [];
    for (const candidate of waiting) {
      const { catalogId, tableId, branchId, branch } = candidate;
      const decision = decide(candidate, now);
      const isOurs = decision.ready?.policyId === policyId;
      decisions.push(isOurs ? { branchId } : decision);
      if (!decision.ready || !isOurs || served.has(tableId)) continue;
      served.add(tableId);
      const job = { id: services.newId(), catalogId, tableId, branchId, branch, task: decision.ready.task };
      await queueJob(tx, { ...job, engineId: row.engineId, policyId, requestedBy: SERVER_ACTOR });
    }
    await storeDecisions(tx, decisions);
  });
}

/** Those that have a branch waiting and room for a job, the longest wait first. */
async function policiesToServe(db: Database, now: number): Promise<string[]> {
  const firstTurn = sql`(select min(${health.turn}) from ${health} where ${eq(health.policyId, policies.objectId)})`;
  const isFull = sql`(${policies.objectId}, true) in (
    select ${jobs.policyId}, count(*) >= min(full_policy.max_jobs) from ${jobs}
    join ${policies} full_policy on full_policy.object_id = ${jobs.policyId} where ${isOpenJob} group by ${jobs.policyId})`;
  const rows = await db
    .select()
    .from(policies)
    .where(sql`${firstTurn} is not null and not ${isFull}`)
    .orderBy(firstTurn);
  const open = rows.map(toPolicy).filter(({ window }) => isInWindow(window, now));
  return open.slice(0, POLICIES_PER_SWEEP).map(({ objectId }) => objectId);
}

/**
 * Queues the jobs that policies ask for, from the needs that checks have stored. It reads no storage, its cost does not
 * grow with the number of tables, and any number of replicas may run it at once.
 */
export async function scheduleJobs(services: Services): Promise<void> {
  const { db } = services;
  const [anyPolicy] = await db.select({ now: databaseNow }).from(policies).limit(1);
  if (!anyPolicy) return;
  const { now } = anyPolicy;
  await reviewBranches(db, now);
  for (const policyId of await policiesToServe(db, now))
    await attempt(services, "queue a policy's jobs", () => queueFor(services, policyId, now));
}
