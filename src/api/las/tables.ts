import { summarizeWindow } from "../../catalog/hive/browse.ts";
import { listPartitionFigures, openPartitioned } from "../../catalog/hive/partitions/read.ts";
import { lastUpdate, totalsOf } from "../../catalog/hive/partitions/totals.ts";
import { redefineTable } from "../../catalog/hive/tables/alter.ts";
import { createHiveTable, registerHiveTable } from "../../catalog/hive/tables/create.ts";
import { dropHiveTable } from "../../catalog/hive/tables/drop.ts";
import { toHiveTable } from "../../catalog/hive/tables/model.ts";
import { browseTables } from "../../catalog/hive/tables/read.ts";
import { schemaOf } from "../../catalog/state/table.ts";
import type { Identifier } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { partitionSpelling } from "../vendors/partitions.ts";
import type { Handlers } from "./handler.ts";
import { alteredTable, checkNoLifecycle, checkPartitionType, formatIn, newTable } from "./table-input.ts";
import { describeTable, summarizeTable } from "./table-shape.ts";
import { count, DONE, DROPPED, page, size, time, UNKNOWN, windowOf } from "./wire-format.ts";

export function tableName({ SchemaName, TableName }: { SchemaName: string; TableName: string }): Identifier {
  return { database: SchemaName, object: TableName };
}

export const tableHandlers = {
  async ShowTables(input, session) {
    const context = await session.open(input.CatalogName);
    const { items, total } = await summarizeWindow(
      windowOf(input, input.TableName),
      (part) => browseTables(context, input.SchemaName, false, part),
      (tables) =>
        tables
          .filter((item) => "schema" in item)
          .map((record) => ({
            ...summarizeTable(context, session, record, toHiveTable(record)),
            ...{ Storage: UNKNOWN, IsMetadata: false, AllowRefresh: false, AllowImport: false },
          })),
    );
    return page(input, items, await total());
  },

  GetTableDetail: async (input, session) =>
    describeTable(await session.open(input.CatalogName), session, tableName(input)),

  async GetTableStats(input, { open }) {
    const context = await open(input.CatalogName);
    const state = await openPartitioned(context, tableName(input));
    const { partitions, files, bytes } = await totalsOf(context, state);
    return {
      NumFiles: count(files),
      NumPartitions: String(partitions),
      Storage: size(bytes),
      UpdateTime: time(lastUpdate(context, state)),
    };
  },

  async ShowPartitions(input, { open }) {
    const context = await open(input.CatalogName);
    const state = await openPartitioned(context, tableName(input));
    const { nameOf } = partitionSpelling(schemaOf(state.branch));
    const rows = (await listPartitionFigures(context, state, windowOf(input))).map((row) => ({
      PartitionName: nameOf(parseStored(row.spec)),
      CreateTime: time(row.createdAt),
      UpdateTime: time(row.updatedAt),
      Storage: size(row.fileSizeInBytes),
      NumFiles: count(row.fileCount),
      DataRows: count(row.recordCount),
    }));
    return page(input, rows, (await totalsOf(context, state)).partitions);
  },

  async CreateTable(input, { open }) {
    checkPartitionType(input);
    const table = newTable(input);
    await createHiveTable(await open(input.CatalogName), tableName(input), table);
    return DONE;
  },

  async AlterTable(input, { open }) {
    await redefineTable(await open(input.CatalogName), tableName(input), (current) => alteredTable(current, input));
    return DONE;
  },

  async DropTable(input, { open }) {
    await dropHiveTable(await open(input.CatalogName), tableName(input));
    return DROPPED;
  },

  async RegisterTable(input, session) {
    const context = await session.open(input.CatalogName);
    const identifier = tableName(input);
    if (!input.Location) throw invalid("RegisterTable needs the Location of the table's files.");
    checkNoLifecycle(input);
    const files = { format: formatIn(input), location: input.Location };
    await registerHiveTable(context, identifier, files, () => newTable(input));
    const table = await describeTable(context, session, identifier);
    // This one reply spells TTL in capitals, and has empty texts where the others have nulls.
    const unset = { TTLEnabled: false, TTLDays: 0, TieredStorageStrategy: "", DatasetName: "" };
    return { ...table, ...unset, CompressFormat: table.CompressFormat ?? "" };
  },
} satisfies Handlers<"tables">;
