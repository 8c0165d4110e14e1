import { and, eq, or, sql } from "drizzle-orm";
import { lengthOf } from "../../../db/large-pages.ts";
import { isAnyOf } from "../../../db/lists.ts";
import { objects } from "../../../db/schema/objects.ts";
import { branches, tables } from "../../../db/schema/tables.ts";
import type { Identifier } from "../../../generated/types.ts";
import type { CatalogContext } from "../../core/context.ts";
import { MAIN } from "../../core/names.ts";
import type { Member } from "../../core/objects/guard.ts";
import { databaseToGet } from "../../databases.ts";
import { schemaOf } from "../../state/table.ts";
import { SQL_VIEW } from "../../views.ts";
import { browse, type Part, readableMembers, type Window } from "../browse.ts";
import { findView, openMain } from "../lookup.ts";
import { recordOf, type TableRecord, visibleRecord } from "./record.ts";

export async function getTableRecord(context: CatalogContext, name: Identifier): Promise<TableRecord> {
  return visibleRecord(context, recordOf(await openMain(context, name, "read")));
}

/** A view is a `Member` with no schema. */
export async function getTableOrView(context: CatalogContext, name: Identifier): Promise<TableRecord | Member> {
  return (await findView(context, name, "SELECT")) ?? getTableRecord(context, name);
}

/** A view is a `Member` with no schema. */
export async function browseTables(
  context: CatalogContext,
  databaseName: string,
  withViews: boolean,
  window: Window,
): Promise<Part<TableRecord | Member>> {
  const { db } = context.services;
  const database = await databaseToGet(context, databaseName);
  const views = and(readableMembers(context, database, "VIEW"), eq(objects.subtype, SQL_VIEW.subtype));
  const wanted = or(readableMembers(context, database, "TABLE"), withViews ? views : undefined);
  const isMain = and(eq(branches.tableId, objects.id), eq(branches.name, MAIN));
  const schemaLength = sql`coalesce((select ${lengthOf(branches.definition)} from ${branches} where ${isMain}), 0)`;
  const { items, ...rest } = await browse(context, wanted, window, schemaLength);

  const ids = items.map(({ id }) => id);
  const rows = await db
    .select({ location: tables.location, external: tables.external, branch: branches })
    .from(tables)
    .innerJoin(branches, and(eq(branches.tableId, tables.id), eq(branches.name, MAIN)))
    .where(isAnyOf(tables.id, ids, "uuid"));
  const details = new Map(rows.map(({ branch, ...place }) => [branch.tableId, { ...place, schema: schemaOf(branch) }]));
  const described = items.map((object) => {
    const table = details.get(object.id);
    return table ? visibleRecord(context, { database, object, ...table }) : { database, object };
  });
  return { items: described, ...rest };
}
