import { holds, holdsColumnGrant } from "../../access/rights.ts";
import type { CatalogContext } from "../../catalog/core/context.ts";
import { bindingsOn } from "../../catalog/hive/function-masks.ts";
import { ANY_TABLE } from "../../catalog/hive/lookup.ts";
import { openPartitioned, scanPartitions, totalsOf } from "../../catalog/hive/partitions.ts";
import { browseTables, openMain, recordOf, redefineTable, type TableRecord } from "../../catalog/hive/tables.ts";
import { isPaimonTable, schemaOf } from "../../catalog/state/table.ts";
import { dropTable } from "../../catalog/tables/alter.ts";
import { registerTable } from "../../catalog/tables/create.ts";
import type { Column, TableDetail, TableRow } from "../../generated/las/types.ts";
import type { Identifier } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { FORMATS } from "../hive/formats.ts";
import { unsupported } from "../hive/input.ts";
import { partitionSpelling } from "../hive/partitions.ts";
import { revisionOf } from "../hive/revision.ts";
import { createHiveTable, type HiveColumn, type HiveTable, toHiveTable } from "../hive/table.ts";
import type { Handlers, Session } from "./handler.ts";
import {
  alteredTable,
  checkNoLifecycle,
  checkPartitionType,
  formatIn,
  newTable,
  TABLE_FORMATS,
} from "./table-input.ts";
import { count, DONE, DROPPED, page, size, stamps, time, UNKNOWN, windowOf } from "./wire-format.ts";

export function tableName({ SchemaName, TableName }: { SchemaName: string; TableName: string }): Identifier {
  return { database: SchemaName, object: TableName };
}

function summary(
  context: CatalogContext,
  { label }: Session,
  record: TableRecord,
  table: HiveTable,
): Pick<TableRow, keyof TableRow & keyof TableDetail> {
  const { database, object, location } = record;
  const format = FORMATS[table.format].label;
  return {
    CatalogName: label(context.catalog.name),
    SchemaName: database.name,
    TableName: object.name,
    Location: location,
    TableFormat: TABLE_FORMATS.includes(format) ? format : "Hive",
    PartitionType: table.partitionColumns.length > 0 ? "PARTITION" : "NON_PARTITION",
    ...stamps(context, object),
    AllowView: holds(context, object, "SELECT") || holdsColumnGrant(context, object),
  };
}

async function detail(context: CatalogContext, session: Session, name: Identifier): Promise<TableDetail> {
  const record = recordOf(await openMain(context, name, "read"));
  const table = toHiveTable(record);
  const masks = new Map((await bindingsOn(context, record.object.id)).map(({ column, mask }) => [column, mask]));
  const column = ({ name, type, comment }: HiveColumn): Column => {
    const mask = masks.get(name);
    return {
      ColumnName: name,
      ColumnType: type,
      ColumnDesc: comment ?? "",
      IsPrimaryKey: table.primaryKeys.includes(name),
      MaskFunctionName: mask?.object ?? null,
      MaskFunctionCatalogName: mask ? session.label(mask.catalog) : null,
      MaskFunctionSchemaName: mask?.database ?? null,
    };
  };
  const { label, input, output } = FORMATS[table.format];
  return {
    ...summary(context, session, record, table),
    TableComment: table.comment ?? null,
    TableType: table.external ? "EXTERNAL_TABLE" : "MANAGED_TABLE",
    FileFormat: label,
    InputFormat: table.details.Sd?.InputFormat ?? input,
    OutputFormat: table.details.Sd?.OutputFormat ?? output,
    CompressFormat: table.parameters["file.compression"] ?? null,
    FieldColumns: table.columns.map(column),
    PartitionColumns: table.partitionColumns.map(column),
    TableProperties: table.parameters,
    TtlEnabled: false,
    TtlDays: null,
    TieredStorageStrategy: null,
  };
}

export const tableHandlers = {
  async ShowTables(input, session) {
    const context = await session.open(input.CatalogName);
    const { items, total } = await browseTables(context, input.SchemaName, false, windowOf(input, input.TableName));
    const rows = items
      .filter((item) => "schema" in item)
      .map((record) => ({
        ...summary(context, session, record, toHiveTable(record)),
        ...{ Storage: UNKNOWN, IsMetadata: false, AllowRefresh: false, AllowImport: false },
      }));
    return page(input, rows, await total());
  },

  GetTableDetail: async (input, session) => detail(await session.open(input.CatalogName), session, tableName(input)),

  async GetTableStats(input, { open }) {
    const context = await open(input.CatalogName);
    const state = await openPartitioned(context, tableName(input));
    const { partitions, files, bytes } = await totalsOf(context, state);
    const written = isPaimonTable(state) ? Number(state.branch.lastFileCreationTime) : 0;
    // A writer reports that time, and its clock may be anywhere.
    const updated = Math.max(state.object.updatedAt, Math.min(written, context.time));
    return {
      NumFiles: count(files),
      NumPartitions: String(partitions),
      Storage: size(bytes),
      UpdateTime: time(updated),
    };
  },

  async ShowPartitions(input, { open }) {
    const context = await open(input.CatalogName);
    const state = await openPartitioned(context, tableName(input));
    const { nameOf } = partitionSpelling(schemaOf(state.branch));
    const rows = (await scanPartitions(context, state, windowOf(input))).items.map((row) => ({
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
    if (table.format !== "paimon" && table.primaryKeys.length > 0) {
      throw unsupported("Only a Paimon table has a primary key. Set TableFormat to Paimon, or leave the key out.");
    }
    await createHiveTable(await open(input.CatalogName), tableName(input), table);
    return DONE;
  },

  async AlterTable(input, { open }) {
    const context = await open(input.CatalogName);
    await redefineTable(
      context,
      tableName(input),
      (record) => revisionOf(record, alteredTable(toHiveTable(record), input)),
      true,
    );
    return DONE;
  },

  async DropTable(input, { open }) {
    await dropTable(await open(input.CatalogName), tableName(input), ANY_TABLE);
    return DROPPED;
  },

  async RegisterTable(input, session) {
    const context = await session.open(input.CatalogName);
    const identifier = tableName(input);
    if (!input.Location) throw invalid("RegisterTable needs the Location of the table's files.");
    checkNoLifecycle(input);
    if (formatIn(input) === "paimon")
      await registerTable(context, input.SchemaName, { identifier, path: input.Location });
    else await createHiveTable(context, identifier, { ...newTable(input), external: true });
    const table = await detail(context, session, identifier);
    // This one reply spells TTL in capitals, and has empty texts where the others have nulls.
    const unset = { TTLEnabled: false, TTLDays: 0, TieredStorageStrategy: "", DatasetName: "" };
    return { ...table, ...unset, CompressFormat: table.CompressFormat ?? "" };
  },
} satisfies Handlers<"tables">;
