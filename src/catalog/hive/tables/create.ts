import type { Identifier } from "../../../generated/types.ts";
import { alreadyExists } from "../../../paimon/errors.ts";
import type { CatalogContext } from "../../core/context.ts";
import type { MemberKind } from "../../core/objects/find.ts";
import { TABLE } from "../../core/objects/find.ts";
import { databaseToCreateIn, type Precondition } from "../../core/objects/write.ts";
import { createTable, registerTable } from "../../tables/create.ts";
import { createView, SQL_VIEW, type ViewDefinition } from "../../views.ts";
import { kindNamed } from "../lookup.ts";
import { FORMATS, type Format } from "./formats.ts";
import {
  attributesFor,
  checkPaimonLayout,
  checkPrimaryKey,
  type HiveTable,
  NULL_PARTITION,
  schemaFor,
} from "./model.ts";

async function checkMayCreate(context: CatalogContext, name: Identifier, of: MemberKind): Promise<void> {
  await databaseToCreateIn(context, name.database, of);
  if (await kindNamed(context, name)) throw alreadyExists("TABLE", `${name.database}.${name.object}`);
}

/** A location makes the table external to the catalog, which then never deletes its files. */
async function create(
  context: CatalogContext,
  name: Identifier,
  table: HiveTable,
  precondition?: Precondition,
): Promise<void> {
  await checkMayCreate(context, name, TABLE);
  checkPaimonLayout(table);
  const { options } = FORMATS[table.format];
  const layout: Record<string, string> = { ...(options ?? { type: "format-table" }) };
  if (layout.type === "format-table" && table.partitionColumns.length > 0) {
    layout["partition.default-name"] = NULL_PARTITION;
    if (!table.location) layout["metastore.partitioned-table"] = "true";
  }
  if (table.location) layout.path = table.location;
  const traits = { attributes: attributesFor(table), hiveOnly: !options };
  await createTable(
    context,
    name.database,
    { identifier: name, schema: schemaFor(table, layout) },
    traits,
    precondition,
  );
}

export async function createHiveTable(
  context: CatalogContext,
  name: Identifier,
  table: HiveTable,
  precondition?: Precondition,
): Promise<void> {
  checkPrimaryKey(table.format, table.primaryKeys);
  await create(context, name, table, precondition);
}

/**
 * Makes a table of files that exist. A Paimon table's definition is read from them.
 * @param define Gives the definition of a table in another format. Its primary key is stored, and not enforced.
 */
export async function registerHiveTable(
  context: CatalogContext,
  identifier: Identifier,
  { format, location }: { readonly format: Format | undefined; readonly location: string },
  define: () => HiveTable,
): Promise<void> {
  if (format !== "paimon") return create(context, identifier, { ...define(), location, external: true });
  await registerTable(context, identifier.database, { identifier, path: location });
}

/** @param define Is called once the name is known to be free, so that IF NOT EXISTS succeeds whatever it would say. */
export async function createHiveView(
  context: CatalogContext,
  identifier: Identifier,
  define: () => ViewDefinition,
  precondition?: Precondition,
): Promise<void> {
  await checkMayCreate(context, identifier, SQL_VIEW);
  await createView(context, identifier.database, { identifier, schema: define() }, precondition);
}
