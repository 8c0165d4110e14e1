import { and, count, eq, gte, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { alias, QueryBuilder } from "drizzle-orm/pg-core";
import { engines } from "../../db/schema/engines.ts";
import { jobs } from "../../db/schema/jobs.ts";
import { maintenancePolicies as policies } from "../../db/schema/maintenance.ts";

// What keeps a queued job from starting, as conditions on `jobs`. Each reads the running jobs once for all its rows.

const query = new QueryBuilder();
const running = alias(jobs, "running");
const isRunning = sql`${running.state} = 'running'`;

const isAmong = (column: SQLWrapper, ids: SQLWrapper): SQL<boolean> => sql`coalesce(${column} in ${ids}, false)`;

/** The refresh of a protected copy only reads its table, so it neither waits for maintenance nor holds that up. */
export const tableIsBusy = isAmong(
  sql`coalesce(${jobs.copyId}, ${jobs.tableId})`,
  query
    .select({ id: running.tableId })
    .from(running)
    .where(and(isRunning, isNull(running.copyId))),
);

export const engineIsFull = isAmong(
  jobs.engineId,
  query
    .select({ id: engines.id })
    .from(running)
    .innerJoin(engines, and(eq(engines.id, running.engineId), isRunning))
    .groupBy(engines.id)
    .having(gte(count(), engines.maxJobs)),
);

export const policyIsFull = isAmong(
  jobs.policyId,
  query
    .select({ id: policies.objectId })
    .from(running)
    .innerJoin(policies, and(eq(policies.objectId, running.policyId), isRunning))
    .groupBy(policies.objectId)
    .having(gte(count(), policies.maxJobs)),
);

/** See `opening.ts`. */
export const taskIsOpening = isAmong(
  sql`(${jobs.engineId}, ${jobs.task})`,
  query
    .select({ engineId: running.engineId, task: running.task })
    .from(running)
    .where(and(isRunning, eq(running.isOpening, true))),
);
