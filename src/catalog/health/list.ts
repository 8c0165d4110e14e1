import { eq, type SQL, sql } from "drizzle-orm";
import { alias, type PgTable } from "drizzle-orm/pg-core";
import { type Page, type PageRequest, readPage } from "../../db/paging.ts";
import { health } from "../../db/schema/health.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches } from "../../db/schema/tables.ts";
import type { HealthFinding, TableHealth } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { CatalogContext } from "../core/context.ts";
import { readableDatabase } from "../core/objects/find.ts";
import { figuresOf, MEASURED } from "./figures.ts";
import { notChecked } from "./finding.ts";
import { catchUp } from "./follow.ts";
import { worstBranches } from "./worst.ts";

const databases = alias(objects, "databases");

const WAITING = notChecked("It is waiting for its first check.", "Asking for this table's health checks it at once.");

function readEntries({ services: { db } }: CatalogContext, page: SQL) {
  // One index probe. Given a plain join, a planner with stale statistics reads the whole table.
  const probe = <Alias extends string>(from: PgTable, as: Alias, where: SQL) =>
    db.select({ row: sql`*` }).from(from).where(sql`${where} limit 1`).as(as);
  return db
    .select({
      key: sql<string>`page.rank || '.' || page.branch_id`,
      names: { database: databases.name, table: objects.name, branch: branches.name },
      status: health.status,
      findings: health.findings,
      checkedAt: health.checkedAt,
      measured: MEASURED,
    })
    .from(sql`(${page}) as page`)
    .crossJoinLateral(probe(health, "health", sql`${health.branchId} = page.branch_id`))
    .crossJoinLateral(probe(branches, "branches", eq(branches.id, health.branchId)))
    .crossJoinLateral(probe(objects, "objects", eq(objects.id, health.tableId)))
    .crossJoinLateral(probe(databases, "databases", eq(databases.id, objects.parentId)))
    .orderBy(sql`page.rank desc, page.branch_id desc`);
}

/** The branches that are not known to be healthy, worst first. A table on which the caller is narrowed is left out. */
export async function listHealth(
  context: CatalogContext,
  request: PageRequest & { readonly database?: string | undefined },
): Promise<Page<TableHealth>> {
  const database =
    request.database === undefined ? undefined : await readableDatabase(context, request.database, "LIST");
  await catchUp(context.services);
  return readPage(
    request,
    async (marker, limit) => readEntries(context, await worstBranches(context, database?.id, { marker, limit })),
    ({ names, status, findings, checkedAt, measured }) => ({
      ...names,
      status,
      findings: checkedAt === null ? [WAITING] : parseStored<HealthFinding[]>(findings),
      figures: figuresOf(measured),
      checkedAt: checkedAt ?? undefined,
    }),
  );
}
