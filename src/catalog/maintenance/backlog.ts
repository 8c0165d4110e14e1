import { and, eq, inArray, ne, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { isAnyOf } from "../../db/lists.ts";
import { catalogs, warehouses } from "../../db/schema/catalogs.ts";
import { engines } from "../../db/schema/engines.ts";
import { health } from "../../db/schema/health.ts";
import { jobs } from "../../db/schema/jobs.ts";
import { maintenancePolicies as policies } from "../../db/schema/maintenance.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import type { Target } from "../core/objects/guard.ts";
import type { Need } from "../needs/need.ts";
import { isLiveTable } from "../state/health.ts";
import { toPolicy } from "../state/maintenance-policy.ts";
import { WAREHOUSE_OF_TABLE } from "../state/warehouses/registry.ts";
import type { PastJob } from "./back-off.ts";
import type { Candidate, Decision } from "./decide.ts";
import { isWithin, NEAREST_POLICY } from "./scope.ts";

// The scheduler's place in a branch's `health` row. A check that finds a need sets `queueAt`. The scheduler then reviews
// the row once: it clears that, or puts it off, or lines the row up under its policy, where it waits at no cost.

/** For a table in `objects` and `tables`: this deployment owned its warehouse when it last looked. */
export const IS_OWN_TABLE: SQL<boolean> = sql`exists (
  select from ${warehouses} where ${warehouses.catalogId} = ${objects.catalogId} and ${warehouses.mark} = 'ours'
  and ${warehouses.location} = case when ${tables.external}
    then (select ${catalogs.warehouse} from ${catalogs} where ${catalogs.id} = ${objects.catalogId})
    else ${WAREHOUSE_OF_TABLE} end)`;

/** After a change of policy. A review under way holds its rows, so it either comes first or sees the change. */
export async function reviewAgain(tx: Database, target: Target): Promise<void> {
  const within = tx.select({ id: objects.id }).from(objects).where(isWithin(target));
  const rows = tx
    .select({ id: health.branchId })
    .from(health)
    .where(and(inArray(health.tableId, within), ne(health.needs, "[]")))
    .orderBy(health.branchId)
    .for("no key update");
  await tx.update(health).set({ queueAt: 0, policyId: null }).where(inArray(health.branchId, rows));
}

async function pastJobs(tx: Database, tableIds: string[]): Promise<Map<string, PastJob[]>> {
  const { tableId, branchId, task, state, cancelledBy, endedAt } = jobs;
  const rows = await tx
    .select({ tableId, branchId, task, state, cancelledBy, endedAt, ran: sql<boolean>`${jobs.before} is not null` })
    .from(jobs)
    .where(isAnyOf(tableId, tableIds, "uuid"))
    .orderBy(sql`${endedAt} desc`);
  const byTable = new Map(tableIds.map((id): [string, PastJob[]] => [id, []]));
  for (const { task, ...row } of rows) if (task !== "refreshCopy") byTable.get(row.tableId)?.push({ ...row, task });
  return byTable;
}

/** Locks the first rows in that order which nobody else has locked, and reads all that a decision needs. */
export async function takeCandidates(tx: Database, where: SQL, order: SQL, limit: number): Promise<Candidate[]> {
  const taken = await tx
    .select({ id: health.branchId })
    .from(health)
    .where(where)
    .orderBy(order)
    .limit(limit)
    .for("no key update", { skipLocked: true });
  if (taken.length === 0) return [];
  const { branchId, tableId, catalogId, needs, checkedAt, turn } = health;
  const rows = await tx
    .select({
      row: { branchId, tableId, catalogId, needs, checkedAt, turn },
      branch: branches.name,
      isLive: sql<boolean>`${isLiveTable(tableId)}`,
      isOwn: IS_OWN_TABLE,
      isRechecked: sql<boolean>`${health.changed} or ${health.claimedUntil} is not null`,
      policy: policies,
      engineKind: engines.kind,
    })
    .from(health)
    .innerJoin(branches, eq(branches.id, branchId))
    .innerJoin(objects, eq(objects.id, tableId))
    .innerJoin(tables, eq(tables.id, tableId))
    .leftJoin(policies, eq(policies.objectId, NEAREST_POLICY))
    .leftJoin(engines, eq(engines.id, policies.engineId))
    .where(
      isAnyOf(
        branchId,
        taken.map(({ id }) => id),
        "uuid",
      ),
    )
    .orderBy(order);
  const history = await pastJobs(
    tx,
    rows.flatMap(({ row, policy }) => (policy ? [row.tableId] : [])),
  );
  return rows.map(({ row, policy, ...facts }) => ({
    ...row,
    ...facts,
    needs: parseStored<Need[]>(row.needs),
    policy: policy ? toPolicy(policy) : undefined,
    jobs: history.get(row.tableId) ?? [],
  }));
}

/** A branch keeps its turn for as long as it has work that is ready, however often it is checked. */
export async function storeDecisions(tx: Database, decisions: readonly Decision[]): Promise<void> {
  if (decisions.length === 0) return;
  const given = decisions.map(({ branchId, ready, reviewAt }) => ({
    id: branchId,
    policy: ready?.policyId,
    turn: ready?.turn,
    review: reviewAt,
  }));
  await tx.execute(sql`
    update ${health} set policy_id = given.policy, turn = given.turn, queue_at = given.review
    from json_to_recordset(${stringifyJson(given)}::text::json) as given(id uuid, policy uuid, turn bigint, review bigint)
    where ${health.branchId} = given.id and ${isAnyOf(
      health.branchId,
      given.map(({ id }) => id),
      "uuid",
    )}`);
}
