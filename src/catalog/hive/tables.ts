import { and, eq, or } from "drizzle-orm";
import { isAnyOf } from "../../db/lists.ts";
import { objects } from "../../db/schema/objects.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import type { Identifier, Schema, SchemaChange } from "../../generated/types.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { newSchema } from "../../paimon/schema/create.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { changeTable } from "../changes/change.ts";
import { type Need, openTable } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { findChild, findDatabase } from "../core/objects/find.ts";
import type { Member } from "../core/objects/guard.ts";
import { databaseToGet } from "../databases.ts";
import { isPaimonTable, schemaOf, type TableState } from "../state/table.ts";
import { alteredSchema, checkPartitionsStay, schemaChange } from "../tables/alter.ts";
import { SQL_VIEW } from "../views.ts";
import { browse, readableMembers, type Slice, type Window } from "./browse.ts";
import { mainOf } from "./lookup.ts";
import { versionContent } from "./versions.ts";

/** A table's definition. Hive knows no branches, so it is that of the main one. */
export interface TableRecord extends Member {
  readonly location: string;
  readonly external: boolean;
  readonly schema: StoredSchema;
}

export function recordOf({ database, object, table, branch }: TableState): TableRecord {
  return { database, object, location: table.location, external: table.external, schema: schemaOf(branch) };
}

export function openMain(context: CatalogContext, name: Identifier, need: Need): Promise<TableState> {
  return openTable(context, mainOf(name), need);
}

/** Tables and views share their names in Hive. Where Paimon has both under one, the table is meant. It checks no access. */
export async function kindNamed(context: CatalogContext, name: Identifier): Promise<"TABLE" | "VIEW" | undefined> {
  const { db } = context.services;
  const database = await findDatabase(context, name.database);
  if (!database) return undefined;
  if (await findChild(db, database.id, "TABLE", name.object)) return "TABLE";
  return (await findChild(db, database.id, "VIEW", name.object))?.subtype === SQL_VIEW.subtype ? "VIEW" : undefined;
}

/** A view is a bare member. */
export async function browseTables(
  context: CatalogContext,
  databaseName: string,
  withViews: boolean,
  window: Window,
): Promise<Slice<TableRecord | Member>> {
  const { db } = context.services;
  const database = await databaseToGet(context, databaseName);
  const views = and(readableMembers(context, database, "VIEW"), eq(objects.subtype, SQL_VIEW.subtype));
  const wanted = or(readableMembers(context, database, "TABLE"), withViews ? views : undefined);
  const { items, total } = await browse(context, wanted, window);

  const ids = items.map(({ id }) => id);
  const rows = await db
    .select({ location: tables.location, external: tables.external, branch: branches })
    .from(tables)
    .innerJoin(branches, and(eq(branches.tableId, tables.id), eq(branches.name, MAIN)))
    .where(isAnyOf(tables.id, ids, "uuid"));
  const details = new Map(rows.map(({ branch, ...place }) => [branch.tableId, { ...place, schema: schemaOf(branch) }]));
  return { items: items.map((object) => ({ database, object, ...details.get(object.id) })), total };
}

/** A Paimon table's schema evolves by changes. Any other table's is replaced, as in Hive. */
export type Revision = { readonly attributes: object } & (
  | { readonly changes: readonly SchemaChange[] }
  | { readonly schema: Schema }
);

/** Throws if the table cannot take the revision. It stores nothing. */
export async function revisedSchema(
  context: CatalogContext,
  state: TableState,
  revision: Revision,
): Promise<StoredSchema> {
  if ("changes" in revision) return alteredSchema(context, state, revision.changes);
  const env = { now: context.services.now(), defaults: {}, branches: [] };
  return { ...newSchema(revision.schema, env), id: schemaOf(state.branch).id + 1 };
}

/**
 * Stores the new schema and attributes together.
 * @param revise Sees the table as it is while nothing else can change it, and may be called more than once.
 * @param archive Keeps the definition that is replaced, as a version.
 */
export async function redefineTable(
  context: CatalogContext,
  name: Identifier,
  revise: (current: TableRecord) => Revision,
  archive: boolean,
): Promise<void> {
  await changeTable(context, await openMain(context, name, "alter"), {}, async (held) => {
    const current = recordOf(held);
    const revision = revise(current);
    const schema = await revisedSchema(context, held, revision);
    if (!isPaimonTable(held)) await checkPartitionsStay(context, held, schema);

    const change = schemaChange(context, held, schema);
    const definition = stringifyJson({ attributes: revision.attributes });
    const former = archive ? { versionId: current.schema.id, content: versionContent(current) } : null;
    const effects = [...change.effects, { do: "redefine", branchId: held.branch.id, definition, former } as const];
    return { ...change, effects, renumbered: "schema" in revision };
  });
}
