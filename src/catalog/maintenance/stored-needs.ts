import { and, eq, inArray, isNull, not, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { isAnyOf } from "../../db/lists.ts";
import { health } from "../../db/schema/health.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import type { PlannedTask } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { CatalogContext } from "../core/context.ts";
import type { Target } from "../core/objects/guard.ts";
import type { Need } from "../needs/need.ts";
import { closedTables } from "../permissions/closed-tables.ts";
import { PAIMON_SUBTYPES } from "../state/table.ts";
import { IS_OWN_TABLE } from "./backlog.ts";
import { isVisibleTable } from "./read.ts";
import { isGovernedBy } from "./scope.ts";
import type { Settings } from "./settings.ts";

const databases = alias(objects, "databases");

export interface Found extends Pick<PlannedTask, "database" | "table" | "branch"> {
  /** Ascending in the order of the list. */
  readonly key: string;
  readonly need: Need;
  readonly isOwn: boolean;
}

/** Worst first. */
export async function storedNeeds(
  { services }: CatalogContext,
  where: SQL | undefined,
  { tasks }: Settings,
  page: { readonly after: string; readonly limit: number },
): Promise<Found[]> {
  const key = sql<string>`((999999 - ${health.rank}) || '.' || ${health.branchId} || '.' || listed.place) collate "C"`;
  const isShown = sql`${isAnyOf(sql`listed.need->>'task'`, tasks)}
    and ((listed.need->>'due')::boolean or listed.need->>'leftAlone' is not null)`;
  const names = { database: databases.name, table: objects.name, branch: branches.name };
  const rows = await services.db
    .select({ ...names, key, need: sql<string>`listed.need::text`, isOwn: IS_OWN_TABLE })
    .from(objects)
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .innerJoin(tables, eq(tables.id, objects.id))
    .innerJoin(health, eq(health.tableId, objects.id))
    .innerJoin(branches, eq(branches.id, health.branchId))
    .innerJoin(sql`json_array_elements(${health.needs}::json) with ordinality as listed(need, place)`, isShown)
    .where(and(where, sql`${key} > ${page.after}`))
    .orderBy(key)
    .limit(page.limit);
  return rows.map((row) => ({ ...row, need: parseStored<Need>(row.need) }));
}

/** A condition on `objects` and `databases`: a policy on the target would cover the table, and the caller may inspect it. */
export async function isCovered(context: CatalogContext, target: Target): Promise<SQL | undefined> {
  return and(
    eq(objects.kind, "TABLE"),
    inArray(objects.subtype, PAIMON_SUBTYPES),
    isNull(objects.droppedAt),
    isNull(databases.droppedAt),
    isGovernedBy(target),
    isVisibleTable(context),
    not(isAnyOf(objects.id, [...(await closedTables(context))], "uuid")),
  );
}

/** Tables with a branch whose needs are not known or may have changed since, or whose files are missing. */
export async function countUnchecked({ services }: CatalogContext, where: SQL | undefined): Promise<number> {
  const [row] = await services.db
    .select({ tables: sql`count(distinct ${objects.id})`.mapWith(Number) })
    .from(objects)
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .leftJoin(health, eq(health.tableId, objects.id))
    .where(
      and(
        where,
        or(isNull(health.checkedAt), eq(health.status, "unknown"), eq(health.changed, true), eq(health.suspect, true)),
      ),
    );
  return row?.tables ?? 0;
}
