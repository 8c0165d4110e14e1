import { fieldsNamed } from "../../../expression/columns.ts";
import type { TableInput } from "../../../generated/dlf/types.ts";
import type { DataField, Schema } from "../../../generated/types.ts";
import { invalid, unsupported } from "../../../paimon/errors.ts";
import { type Options, omit, pick } from "../../../paimon/schema/options.ts";
import { makeField } from "../../../paimon/types/column-type.ts";
import type { Field } from "../../../paimon/types/data-type.ts";
import { renumberFields } from "../../../paimon/types/field-ids.ts";
import { attributesOf } from "../attributes.ts";
import { type Format, formatOf } from "./formats.ts";
import type { TableRecord } from "./record.ts";
import { denotes, fromHiveType, toHiveType } from "./types.ts";

export const NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

export interface HiveColumn {
  readonly name: string;
  readonly type: string;
  readonly comment?: string | undefined;
  readonly parameters?: Options | undefined;
}

/** A table in Hive's model, which LAS and DLF share. */
export interface HiveTable {
  readonly format: Format;
  readonly columns: readonly HiveColumn[];
  readonly partitionColumns: readonly HiveColumn[];
  readonly primaryKeys: readonly string[];
  readonly comment: string | undefined;
  readonly parameters: Options;
  readonly location: string | undefined;
  readonly external: boolean;
  /** Separates the fields of a text file. */
  readonly delimiter?: string | undefined;
  /** The rest of Hive's table, its storage descriptor included, which only DLF has fields for. */
  readonly details: Partial<TableInput>;
}

/** What is kept beside the schema, so that a client reads back what it wrote. */
interface Attributes extends Pick<HiveTable, "format" | "external" | "primaryKeys" | "details"> {
  /** The columns that have parameters, or whose type was sent in another spelling than `toHiveType` gives. */
  readonly columns: readonly HiveColumn[];
  /** Parameters that are named like a layout option, and so cannot be stored as options. */
  readonly displaced: Options;
}

const DELIMITER = "csv.field-delimiter";

/** The options that fix a table's type, location and file layout. A request's parameters cannot set them. */
export function layoutOptions(format: Format): string[] {
  const forFiles = [
    "file.format",
    DELIMITER,
    "metastore.partitioned-table",
    "partition.default-name",
    "primary-key",
    "partition",
  ];
  return ["type", "path", ...(format === "paimon" ? [] : forFiles)];
}

export function columnOf({ name, type, description }: Field): HiveColumn {
  return { name, type: toHiveType(type), comment: description };
}

export function toHiveTable(record: TableRecord): HiveTable {
  const kept = attributesOf<Attributes>(record.object);
  const { fields, partitionKeys, primaryKeys, options, comment } = record.schema;
  const format = formatOf(record, kept.format);
  const spelled = new Map(kept.columns?.map((column) => [column.name, column]));
  const columns = fields.map((field) => {
    const sent = spelled.get(field.name);
    const current = sent && denotes(sent.type, field.type);
    return { ...columnOf(field), ...(current && { type: sent.type, parameters: sent.parameters }) };
  });
  const keyColumns = fieldsNamed(columns, partitionKeys);
  return {
    format,
    columns: columns.filter(({ name }) => !keyColumns.has(name)),
    partitionColumns: partitionKeys.flatMap((key) => keyColumns.get(key) ?? []),
    primaryKeys: format === "paimon" ? primaryKeys : (kept.primaryKeys ?? []),
    comment,
    parameters: { ...omit(options, layoutOptions(format)), ...kept.displaced },
    location: record.location,
    external: kept.external ?? record.external,
    delimiter: format === "csv" ? (options[DELIMITER] ?? ",") : undefined,
    // A Paimon client may have changed the format since.
    details: { ...kept.details, ...(kept.format !== format && { Sd: undefined }) },
  };
}

export function attributesFor(table: HiveTable): Attributes {
  const { format, external, primaryKeys, details } = table;
  const columns = [...table.columns, ...table.partitionColumns]
    .filter(({ type, parameters }) => parameters !== undefined || type !== toHiveType(fromHiveType(type)))
    .map(({ name, type, parameters }) => ({ name, type, parameters }));
  return { format, external, primaryKeys, details, columns, displaced: pick(table.parameters, layoutOptions(format)) };
}

export function fieldsOf(columns: readonly HiveColumn[]): DataField[] {
  return renumberFields(
    columns.map(({ name, type, comment }) => makeField(0, name, fromHiveType(type), comment || undefined)),
  );
}

/** @param layout The values of its `layoutOptions`. */
export function schemaFor(table: HiveTable, layout: Options): Schema {
  const nested = table.partitionColumns.find(({ type }) => typeof fromHiveType(type) !== "string");
  if (nested) throw invalid(`The partition column ${nested.name} must be of a primitive type.`);
  const delimiter = table.format === "csv" && table.delimiter !== undefined && { [DELIMITER]: table.delimiter };
  return {
    fields: fieldsOf([...table.columns, ...table.partitionColumns]),
    partitionKeys: table.partitionColumns.map(({ name }) => name),
    primaryKeys: table.format === "paimon" ? [...table.primaryKeys] : [],
    options: { ...omit(table.parameters, layoutOptions(table.format)), ...layout, ...delimiter },
    comment: table.comment,
  };
}

export function checkPrimaryKey(format: Format, primaryKeys: readonly string[]): void {
  if (format === "paimon" || primaryKeys.length === 0) return;
  throw unsupported("Only a Paimon table has a primary key. Choose that format, or leave the key out.");
}

export function checkPaimonLayout({ format, details: { Sd } }: HiveTable): void {
  if (
    format !== "paimon" ||
    ![Sd?.BucketCols, Sd?.SortCols, Sd?.SkewedInfo?.SkewedColNames].some((list) => list?.length)
  )
    return;
  throw unsupported("A Paimon table takes no Hive buckets, sort or skew. Set its parameters bucket and bucket-key.");
}
