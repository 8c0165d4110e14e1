import type { Member } from "../../catalog/core/objects/guard.ts";
import { choose } from "../../catalog/hive/choose.ts";
import { delimiterIn, FORMATS, recognize } from "../../catalog/hive/tables/formats.ts";
import {
  checkPrimaryKey,
  columnOf,
  fieldsOf,
  type HiveColumn,
  type HiveTable,
  toHiveTable,
} from "../../catalog/hive/tables/model.ts";
import type { TableRecord } from "../../catalog/hive/tables/record.ts";
import type { ViewDefinition } from "../../catalog/views.ts";
import type { FieldSchema, StorageDescriptor, Table, TableInput } from "../../generated/dlf/types.ts";
import { invalid, unsupported } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { nameList, omit } from "../../paimon/schema/options.ts";
import { parseFields } from "../../paimon/types/data-type.ts";
import { stamps } from "./wire-format.ts";

const TABLE_TYPES = ["MANAGED_TABLE", "EXTERNAL_TABLE", "VIRTUAL_VIEW", "INDEX_TABLE", "MATERIALIZED_VIEW"] as const;

export function tableTypeOf(text: string | undefined): (typeof TABLE_TYPES)[number] {
  return choose("table type", text || "MANAGED_TABLE", TABLE_TYPES);
}

function toColumn({ Name, Type, Comment, Parameters }: FieldSchema): HiveColumn {
  return { name: Name, type: Type, comment: Comment, parameters: Parameters };
}

function toField({ name, type, comment, parameters }: HiveColumn): FieldSchema {
  return { Name: name, Type: type, Comment: comment, Parameters: parameters };
}

function checkNamedColumns({
  Cols = [],
  BucketCols = [],
  SortCols = [],
  SkewedInfo,
  NumBuckets = 0,
}: StorageDescriptor): void {
  const known = new Set(Cols.map(({ Name }) => Name.toLowerCase()));
  const named = [...BucketCols, ...SortCols.map(({ Col }) => Col), ...(SkewedInfo?.SkewedColNames ?? [])];
  const unknown = named.find((name) => !known.has(name.toLowerCase()));
  if (unknown !== undefined)
    throw invalid(`The table is bucketed, sorted or skewed by ${unknown}, which is not in its Cols.`);
  if (BucketCols.length > 0 && NumBuckets < 1) throw invalid("BucketCols needs NumBuckets.");
}

function delimiterOf({ SerDeInfo: { Parameters = {}, SerializationLib = "" } = {} }: StorageDescriptor): string {
  const quoted = /opencsv/i.test(SerializationLib);
  return (quoted ? Parameters.separatorChar : delimiterIn(Parameters)) ?? (quoted ? "," : "\u0001");
}

/** @param current The table that the input replaces. Its format and key stay where the input says nothing of them. */
export function readTable(input: TableInput, current?: HiveTable): HiveTable {
  const {
    Sd,
    Parameters = {},
    PartitionKeys = [],
    Privileges,
    Retention,
    RewriteEnabled,
    LastAccessTime,
    LastAnalyzedTime,
  } = input;
  const type = tableTypeOf(input.TableType);
  if (input.Temporary || !["MANAGED_TABLE", "EXTERNAL_TABLE"].includes(type)) {
    throw unsupported(`This server keeps no ${input.Temporary ? "temporary table" : `${type} as a table`}.`);
  }
  if (!Sd?.Cols?.length) throw invalid(`Table ${input.TableName} needs an Sd with Cols.`);
  checkNamedColumns(Sd);
  const { Cols, Location, ...storage } = Sd;
  const serde = Sd.SerDeInfo?.SerializationLib;
  const silent = !Parameters.table_type && !Sd.InputFormat && !serde;
  const format = silent && current ? current.format : recognize(Parameters.table_type, Sd.InputFormat, serde);
  const keys = nameList(Parameters["primary-key"]);
  checkPrimaryKey(format, keys);
  return {
    format,
    columns: Cols.map(toColumn),
    partitionColumns: PartitionKeys.map(toColumn),
    primaryKeys: keys.length > 0 ? keys : (current?.primaryKeys ?? []),
    comment: Parameters.comment,
    parameters: omit(Parameters, ["comment", "primary-key", ...(format === "paimon" ? ["table_type"] : [])]),
    location: Location || undefined,
    external: type === "EXTERNAL_TABLE",
    delimiter: silent && current ? current.delimiter : delimiterOf(Sd),
    details: { Sd: storage, Privileges, Retention, RewriteEnabled, LastAccessTime, LastAnalyzedTime },
  };
}

export function storageOf({ format, columns, location, delimiter, details: { Sd } }: HiveTable): StorageDescriptor {
  const { input, output, serde } = FORMATS[format];
  const SerDeInfo = { SerializationLib: serde, Parameters: {}, ...Sd?.SerDeInfo };
  if (delimiter !== undefined && delimiter !== delimiterOf({ SerDeInfo })) {
    const key = /opencsv/i.test(SerDeInfo.SerializationLib) ? "separatorChar" : "field.delim";
    SerDeInfo.Parameters = { ...SerDeInfo.Parameters, [key]: delimiter };
  }
  const unset = { InputFormat: input, OutputFormat: output, BucketCols: [], SortCols: [], Parameters: {} };
  return { ...unset, ...Sd, SerDeInfo, Cols: columns.map(toField), Location: location };
}

/** Engines run the expanded text. The original one is kept as the dialect `hive`. */
export function readView({
  Sd,
  Parameters = {},
  ViewOriginalText,
  ViewExpandedText,
  PartitionKeys,
}: TableInput): ViewDefinition {
  const query = ViewExpandedText || ViewOriginalText;
  if (!query) throw invalid("A view needs its ViewOriginalText.");
  if (PartitionKeys?.length) throw unsupported("This server keeps no partitioned view.");
  return {
    fields: parseFields(fieldsOf((Sd?.Cols ?? []).map(toColumn))),
    query,
    dialects: { hive: ViewOriginalText || query },
    options: omit(Parameters, ["comment"]),
    comment: Parameters.comment ?? null,
  };
}

type Content = Pick<Table, "TableType" | "TableVersion"> & Partial<Table>;

function viewContent({ object }: Member): Content {
  const { fields, query, dialects, options, comment } = parseStored<ViewDefinition>(object.definition);
  return {
    TableType: "VIRTUAL_VIEW",
    TableVersion: "0",
    Sd: { Cols: fields.map(columnOf).map(toField) },
    PartitionKeys: [],
    Parameters: { ...options, ...(comment !== null && { comment }) },
    ViewOriginalText: dialects.hive ?? query,
    ViewExpandedText: query,
  };
}

function tableContent(record: TableRecord): Content {
  const table = toHiveTable(record);
  const { format, primaryKeys, comment } = table;
  const declared = ["paimon", "lance", "iceberg", "text"].includes(format) && { table_type: format.toUpperCase() };
  const keyed = format === "paimon" && primaryKeys.length > 0 && { "primary-key": primaryKeys.join(",") };
  return {
    ...table.details,
    TableType: table.external ? "EXTERNAL_TABLE" : "MANAGED_TABLE",
    TableVersion: String(record.schema.id),
    Sd: storageOf(table),
    PartitionKeys: table.partitionColumns.map(toField),
    Parameters: { ...declared, ...table.parameters, ...keyed, ...(comment !== undefined && { comment }) },
  };
}

export function describeTable(found: TableRecord | Member): Table {
  const { database, object } = found;
  const { OwnerName: Owner, ...times } = stamps(object);
  const content = "schema" in found ? tableContent(found) : viewContent(found);
  return {
    ...content,
    DatabaseName: database.name,
    TableName: object.name,
    TableId: object.id,
    Temporary: false,
    Owner,
    ...times,
  };
}
