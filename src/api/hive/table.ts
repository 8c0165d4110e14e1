import type { CatalogContext } from "../../catalog/core/context.ts";
import { databaseToCreateIn } from "../../catalog/core/objects/write.ts";
import { attributesOf } from "../../catalog/hive/attributes.ts";
import { kindNamed, type TableRecord } from "../../catalog/hive/tables.ts";
import { createTable, TABLE } from "../../catalog/tables/create.ts";
import type { TableInput } from "../../generated/dlf/types.ts";
import type { DataField, Identifier, Schema } from "../../generated/types.ts";
import { alreadyExists, invalid } from "../../paimon/errors.ts";
import type { Options } from "../../paimon/schema/options.ts";
import { makeField } from "../../paimon/types/column-type.ts";
import type { Field } from "../../paimon/types/data-type.ts";
import { renumberFields } from "../../paimon/types/field-ids.ts";
import { FORMATS, type Format, formatOf } from "./formats.ts";
import { omit, pick, unsupported } from "./input.ts";
import { denotes, fromHiveType, toHiveType } from "./types.ts";

export const NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

export interface HiveColumn {
  readonly name: string;
  readonly type: string;
  readonly comment?: string | undefined;
  readonly parameters?: Options | undefined;
}

/** A table as both vendors think of it. */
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
  /** The rest of Hive's table, its storage descriptor included, which only DLF speaks of. */
  readonly details: Partial<TableInput>;
}

/** What is kept beside the schema, so that a client reads back what it wrote. */
interface Attributes extends Pick<HiveTable, "format" | "external" | "primaryKeys" | "details"> {
  /** Those whose type was not spelled as it would be shown, or which have parameters. */
  readonly columns: readonly HiveColumn[];
  /** Parameters whose names have another meaning as options. */
  readonly displaced: Options;
}

const DELIMITER = "csv.field-delimiter";

/** The options that say what and where a table is. They are never taken from its parameters. */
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
  return {
    format,
    columns: columns.filter(({ name }) => !partitionKeys.includes(name)),
    partitionColumns: partitionKeys.flatMap((key) => columns.filter(({ name }) => name === key)),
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

/** @param layout Its layout options. */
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

export function checkPaimonLayout({ format, details: { Sd } }: HiveTable): void {
  if (
    format !== "paimon" ||
    ![Sd?.BucketCols, Sd?.SortCols, Sd?.SkewedInfo?.SkewedColNames].some((list) => list?.length)
  )
    return;
  throw unsupported("A Paimon table takes no Hive buckets, sort or skew. Set its parameters bucket and bucket-key.");
}

/** A location makes the table external to the catalog, which then never deletes its files. */
export async function createHiveTable(context: CatalogContext, name: Identifier, table: HiveTable): Promise<void> {
  await databaseToCreateIn(context, name.database, TABLE);
  if (await kindNamed(context, name)) throw alreadyExists("TABLE", `${name.database}.${name.object}`);
  checkPaimonLayout(table);
  const { options } = FORMATS[table.format];
  const layout: Record<string, string> = { ...(options ?? { type: "format-table" }) };
  if (layout.type === "format-table" && table.partitionColumns.length > 0) {
    layout["partition.default-name"] = NULL_PARTITION;
    if (!table.location) layout["metastore.partitioned-table"] = "true";
  }
  if (table.location) layout.path = table.location;
  const traits = { attributes: attributesFor(table), hiveOnly: !options };
  await createTable(context, name.database, { identifier: name, schema: schemaFor(table, layout) }, traits);
}
