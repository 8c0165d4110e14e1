import { and, eq, not, type SQL, sql } from "drizzle-orm";
import { visibleAcross } from "../../access/visibility.ts";
import { isAnyOf } from "../../db/lists.ts";
import { health } from "../../db/schema/health.ts";
import { objects } from "../../db/schema/objects.ts";
import { invalid } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { isUuid } from "../core/names.ts";
import { closedTables } from "../permissions/closed-tables.ts";
import { isLiveTable } from "../state/health.ts";

/** The marker is the rank and the branch's id, with a dot between. */
function after(marker: string): SQL | undefined {
  if (!marker) return undefined;
  const [, rank, id = ""] = /^(\d{1,9})\.(.*)$/.exec(marker) ?? [];
  if (!isUuid(id)) throw invalid("The page marker is not one that this list gave out.");
  return sql`(${health.rank}, ${health.branchId}) < (${rank}::int, ${id}::uuid)`;
}

/**
 * A query for the `branch_id` and `rank` of one page of what the caller may see, worst first. Each part walks an index in
 * that order, or starts from the caller's grants, so the cost does not grow with the catalog.
 */
export async function worstBranches(
  context: CatalogContext,
  databaseId: string | undefined,
  page: { readonly marker: string; readonly limit: number },
): Promise<SQL> {
  const catalogId = context.catalog.id;
  const closed = [...(await closedTables(context))];
  const isListed = and(
    sql`${health.rank} > 0`,
    after(page.marker),
    closed.length > 0 ? not(isAnyOf(health.tableId, closed, "uuid")) : undefined,
  );
  // With a limit that it cannot see, the planner walks the index, whatever its statistics.
  const firstPage = sql`order by rank desc, branch_id desc limit (select ${page.limit}::int)`;
  const worst = (where: SQL | undefined): SQL =>
    sql`select branch_id, rank from ${health} where ${and(where, isListed)} ${firstPage}`;
  const inDatabase = (id: SQL): SQL => worst(and(eq(health.databaseId, id), isLiveTable(health.tableId, id)));

  const visible = visibleAcross(context, catalogId, "TABLE");
  if (!visible) {
    if (databaseId) return inDatabase(sql`${databaseId}::uuid`);
    return worst(and(eq(health.catalogId, catalogId), isLiveTable(health.tableId)));
  }
  const isWanted = databaseId ? sql`where whole.id = ${databaseId}::uuid` : undefined;
  const isOwn = visible.singly(
    and(eq(objects.catalogId, catalogId), databaseId ? eq(objects.parentId, databaseId) : undefined),
  );
  return sql`
    select found.* from (select distinct id from ${visible.wholeDatabases} held) whole,
      lateral (${inDatabase(sql`whole.id`)}) found ${isWanted}
    union
    select found.* from ${objects}, lateral (
      select branch_id, rank from ${health} where ${eq(health.tableId, objects.id)} and (${isListed}) is true offset 0
    ) found where ${isOwn} and ${isLiveTable(objects.id)}
    ${firstPage}`;
}
