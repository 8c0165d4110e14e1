import type { CatalogContext } from "../../catalog/core/context.ts";
import {
  createDatabase,
  databaseToGet,
  describeDatabase,
  dropEmptyDatabase,
  redefineDatabase,
} from "../../catalog/databases.ts";
import { browseDatabases, countTables, summarizeWindow } from "../../catalog/hive/browse.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import type { Schema } from "../../generated/las/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { normalizeOptions } from "../../paimon/schema/options.ts";
import type { Handlers, Session } from "./handler.ts";
import { DONE, DROPPED, page, stamps, UNKNOWN, windowOf } from "./wire-format.ts";

/** Fields of a listed schema for which this server has no value. */
const NOT_KEPT = {
  SourceType: "HIVE",
  Storage: UNKNOWN,
  Env: UNKNOWN,
  SizeUpdateTime: UNKNOWN,
  IsMetadata: false,
  TtlEnabled: false,
  TtlDays: -1,
  TtlHotDays: -1,
  Permission: null,
  ResourceCount: null,
  UdfCount: null,
  TieredStorageStrategy: null,
};

async function describer(
  context: CatalogContext,
  { label }: Session,
  rows: ObjectRow[],
): Promise<(row: ObjectRow) => Schema> {
  const counts = await countTables(context, rows);
  return (row) => {
    const { location, options } = describeDatabase(context, row);
    return {
      Name: row.name,
      CatalogName: label(context.catalog.name),
      Location: options.location ?? location,
      Description: options.comment ?? null,
      TableCount: String(counts.get(row.id) ?? 0),
      ...stamps(context, row),
    };
  };
}

function optionsOf({ Location, Description }: { Location?: string; Description?: string }): Record<string, string> {
  return normalizeOptions({ location: Location ?? null, comment: Description ?? null });
}

export const schemaHandlers = {
  async ListSchema(input, session) {
    const context = await session.open(input.CatalogName);
    const { items, total } = await summarizeWindow(
      windowOf(input, input.SchemaName),
      (part) => browseDatabases(context, part),
      async (rows) => rows.map(await describer(context, session, rows)),
    );
    return page(
      input,
      items.map((schema) => ({ ...schema, ...NOT_KEPT, Region: session.region })),
      await total(),
    );
  },

  async GetSchema({ CatalogName, SchemaName }, session) {
    const context = await session.open(CatalogName);
    const row = await databaseToGet(context, SchemaName);
    return (await describer(context, session, [row]))(row);
  },

  async ListSchemaNames(input, { open }) {
    const context = await open(input.CatalogName);
    const { items: SchemaNames, total } = await summarizeWindow(
      windowOf(input),
      (part) => browseDatabases(context, part),
      (rows) => rows.map(({ name }) => name),
    );
    return { ...page(input, SchemaNames, await total()), SchemaNames };
  },

  async CreateSchema(input, { open }) {
    const name = input.SchemaName;
    if (!/^[a-z\d_]+$/.test(name))
      throw invalid(`The name ${quote(name)} may hold only lower-case letters, digits and _.`);
    await createDatabase(await open(input.CatalogName), { name, options: optionsOf(input) });
    return DONE;
  },

  async AlterSchema(input, { open }) {
    await redefineDatabase(await open(input.CatalogName), input.SchemaName, (options) => ({
      ...options,
      ...optionsOf(input),
    }));
    return DONE;
  },

  async DropSchema({ CatalogName, SchemaName }, { open }) {
    await dropEmptyDatabase(await open(CatalogName), SchemaName);
    return DROPPED;
  },
} satisfies Handlers<"schemas">;
