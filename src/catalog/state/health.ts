import { and, eq, inArray, isNotNull, like, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import { health } from "../../db/schema/health.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches } from "../../db/schema/tables.ts";
import type { HealthFindingKind } from "../../generated/types.ts";
import { attempt } from "../core/failures.ts";
import { PAIMON_SUBTYPES } from "./table.ts";

/** A table that keeps changing is due this long after its last check. */
export const BUSY_RECHECK_MS = 60_000;

/**
 * Neither the table nor its database is in the trash. As a scalar subquery, it costs two index probes under any plan.
 * @param databaseId The table must also be in this database.
 */
export function isLiveTable(tableId: SQLWrapper, databaseId?: SQL): SQL {
  return sql`(
    select member.dropped_at is null and (select dropped_at is null from ${objects} parent where parent.id = member.parent_id)
      ${databaseId && sql`and member.parent_id = ${databaseId}`}
    from ${objects} member where member.id = ${tableId})`;
}

/**
 * `now` and `changed` go before the rest, and `changed` only once the last check is a while ago. `backlog` is for many
 * tables at once.
 */
type Urgency = "now" | "changed" | "backlog";

/**
 * Has branches of live Paimon tables checked. One that has no row yet gets one, and is unknown until then.
 * @param where A condition on `branches`, and on `objects` for the table.
 */
export async function markBranchesDue(db: Database, where: SQL | undefined, urgency: Urgency): Promise<void> {
  const isChanged = urgency !== "backlog";
  const wait = urgency === "changed" ? BUSY_RECHECK_MS : 0;
  // In order, so that two of these cannot deadlock. The lock skips a branch that is being deleted.
  await db.execute(sql`
    insert into ${health} (branch_id, table_id, database_id, catalog_id, due_at, changed)
    select ${branches.id}, ${objects.id}, ${objects.parentId}, ${objects.catalogId}, ${databaseNow}, ${isChanged}::boolean
    from ${objects} join ${branches} on ${eq(branches.tableId, objects.id)}
    where ${and(where, inArray(objects.subtype, PAIMON_SUBTYPES), isLiveTable(objects.id))}
    order by ${branches.id} for key share of ${branches}
    on conflict (branch_id) do update set
      database_id = excluded.database_id,
      due_at = least(${health.dueAt}, coalesce(${health.checkedAt} + ${wait}::int, excluded.due_at)),
      changed = excluded.changed or ${health.changed} or ${health.claimedUntil} is not null`);
}

/** For what alters a table's health without a change event, such as the end of a job. A check under way is repeated. */
export function markDue(db: Database, tableId: string): Promise<void> {
  return markBranchesDue(db, eq(objects.id, tableId), "now");
}

/** For what can only end a finding, and is too frequent to have a healthy table checked each time. */
export function markDueIfFound(db: Database, tableId: string, kinds: readonly HealthFindingKind[]): Promise<void> {
  const mayHaveOne = or(isNotNull(health.claimedUntil), ...kinds.map((kind) => like(health.kinds, `%"${kind}"%`)));
  const found = db
    .select({ id: health.branchId })
    .from(health)
    .where(and(eq(health.tableId, tableId), mayHaveOne));
  return markBranchesDue(db, and(eq(objects.id, tableId), inArray(branches.id, found)), "now");
}

/** For whoever meets missing files: has the branch checked thoroughly, unless that is known already. It never throws. */
export async function suspectLoss(replica: Replica, branchId: string): Promise<void> {
  await attempt(replica, "have a table checked", () =>
    replica.db
      .update(health)
      .set({
        suspect: true,
        changed: true,
        dueAt: sql`least(${health.dueAt}, ${health.checkedAt} + ${BUSY_RECHECK_MS}::int)`,
      })
      .where(and(eq(health.branchId, branchId), eq(health.suspect, false))),
  );
}
