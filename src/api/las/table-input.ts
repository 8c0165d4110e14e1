import { choose } from "../../catalog/hive/choose.ts";
import { delimiterIn, FORMATS, type Format, formatLabelled } from "../../catalog/hive/tables/formats.ts";
import type { HiveColumn, HiveTable } from "../../catalog/hive/tables/model.ts";
import type { ColumnInput, TableInput } from "../../generated/las/types.ts";
import { invalid, unsupported } from "../../paimon/errors.ts";
import { nameList, omit } from "../../paimon/schema/options.ts";

export const TABLE_FORMATS = ["Paimon", "Iceberg", "Lance"];
const FILE_FORMATS = [...new Set(Object.values(FORMATS).map(({ label }) => label)), "Hive"];

/** Hive's own separator for text files. */
const CONTROL_A = "\u0001";

/** Undefined if the request names none. `FileFormat` counts only if `TableFormat` is Hive. */
export function formatIn({ TableFormat = "Hive", FileFormat }: TableInput): Format | undefined {
  const tableFormat = choose("table format", TableFormat, ["Hive", ...TABLE_FORMATS]);
  if (tableFormat !== "Hive") return formatLabelled(tableFormat);
  return FileFormat === undefined ? undefined : formatLabelled(choose("file format", FileFormat, FILE_FORMATS));
}

export function checkNoLifecycle({ TTLEnabled, TieredStorageStrategy }: TableInput): void {
  if (TTLEnabled || TieredStorageStrategy)
    throw unsupported("This server neither expires nor tiers a table's files. Leave out TTL and tiering.");
}

function columnsOf(given: readonly ColumnInput[], current: readonly HiveColumn[] = []): HiveColumn[] {
  const kept = new Map(current.map(({ name, parameters }) => [name, parameters]));
  return given.map(({ ColumnName: name, ColumnType: type, ColumnDesc: comment }) => ({
    name,
    type,
    comment,
    parameters: kept.get(name),
  }));
}

function keysIn({ FieldColumns = [], PartitionColumns = [], TableProperties }: TableInput): string[] {
  const marked = [...FieldColumns, ...PartitionColumns].flatMap((column) =>
    column.IsPrimaryKey ? column.ColumnName : [],
  );
  return marked.length > 0 ? marked : nameList(TableProperties?.["primary-key"]);
}

function isExternal(tableType: string): boolean {
  return /^ext/i.test(choose("table type", tableType, ["MANAGED_TABLE", "EXTERNAL_TABLE", "Managed", "External"]));
}

export function checkPartitionType({ PartitionType, PartitionColumns = [] }: TableInput): void {
  if (PartitionType === undefined) return;
  const partitioned = choose("partition type", PartitionType, ["PARTITION", "NON_PARTITION"]) === "PARTITION";
  if (partitioned !== PartitionColumns.length > 0)
    throw invalid("A table has PartitionColumns if its PartitionType is PARTITION, and only then.");
}

export function newTable(input: TableInput): HiveTable {
  checkNoLifecycle(input);
  const { FieldColumns = [], PartitionColumns = [], TableProperties = {} } = input;
  if (FieldColumns.length === 0)
    throw invalid("The table needs FieldColumns: this server does not read them from files.");
  const format = formatIn(input) ?? "parquet";
  const asked = input.FileFormat?.toLowerCase() ?? "";
  const fileFormat = format === "paimon" && ["parquet", "orc", "avro"].includes(asked) && { "file.format": asked };
  return {
    format,
    columns: columnsOf(FieldColumns),
    partitionColumns: columnsOf(PartitionColumns),
    primaryKeys: keysIn(input),
    comment: input.TableComment ?? TableProperties.comment,
    parameters: { ...fileFormat, ...omit(TableProperties, ["primary-key"]) },
    location: input.Location,
    external: isExternal(input.TableType ?? "Managed"),
    delimiter: delimiterIn(TableProperties) ?? CONTROL_A,
    details: {},
  };
}

/** What the request leaves out stays as it is. */
export function alteredTable(current: HiveTable, input: TableInput): HiveTable {
  checkNoLifecycle(input);
  const { FieldColumns = [], PartitionColumns, TableProperties } = input;
  if (FieldColumns.length === 0) throw invalid("AlterTable needs FieldColumns, which replace all of the table's.");
  const format = formatIn(input) ?? current.format;
  const named = new Set([...FieldColumns, ...(PartitionColumns ?? [])].map(({ ColumnName }) => ColumnName));
  const unnamedKeys = current.partitionColumns
    .map(({ name }) => name)
    .filter((name) => !named.has(name) && current.primaryKeys.includes(name));
  const keys = keysIn(input);
  return {
    ...current,
    format: FORMATS[format].label === FORMATS[current.format].label ? current.format : format,
    columns: columnsOf(FieldColumns, current.columns),
    partitionColumns: PartitionColumns
      ? columnsOf(PartitionColumns, current.partitionColumns)
      : current.partitionColumns,
    primaryKeys: keys.length > 0 ? [...new Set([...keys, ...unnamedKeys])] : current.primaryKeys,
    comment: input.TableComment ?? current.comment,
    parameters: TableProperties ? omit(TableProperties, ["primary-key"]) : current.parameters,
    location: input.Location,
    delimiter: delimiterIn(TableProperties ?? {}) ?? current.delimiter,
  };
}
