import { type CatalogError, invalid } from "../errors.ts";
import { parseJson } from "../json.ts";
import { isJsonObject } from "../json-object.ts";
import { asInteger, asText } from "../types/coerce.ts";
import { type Field, typesWithin } from "../types/column-type.ts";
import { parseFields } from "../types/parse-type.ts";

export const SCHEMA_VERSION = 3;

/** What a user defines, and what clients are given as a table's schema. */
export interface TableDefinition {
  readonly fields: Field[];
  readonly partitionKeys: string[];
  readonly primaryKeys: string[];
  readonly options: Record<string, string>;
  readonly comment?: string;
}

/** The content of a `schema-N` file. */
export interface StoredSchema extends TableDefinition {
  readonly version: number;
  readonly id: number;
  readonly highestFieldId: number;
  readonly timeMillis: number;
}

/** Defaults that have changed since: a file up to that version, without the option, means the old value. */
const FORMER_DEFAULTS = [
  { upToVersion: 1, key: "bucket", value: "1" },
  { upToVersion: 2, key: "file.format", value: "orc" },
] as const;

/** Indenting makes deep types ten times as long, and nobody reads such a file by eye. */
const LONGEST_INDENTED = 256 * 1024;

/** Of going through the columns and options once, as `Work` counts. */
export function costOfPass({ fields, options }: Pick<TableDefinition, "fields" | "options">): number {
  return fields.reduce((sum, { type }) => sum + typesWithin(type).length, Object.keys(options).length);
}

/** Equal schemas give equal bytes, so anyone may repeat the write. */
export function serializeSchema(schema: StoredSchema): string {
  const { version, id, fields, highestFieldId, partitionKeys, primaryKeys, options, comment, timeMillis } = schema;
  const file = { version, id, fields, highestFieldId, partitionKeys, primaryKeys, options, comment, timeMillis };
  const compact = JSON.stringify(file);
  return compact.length > LONGEST_INDENTED ? compact : JSON.stringify(file, null, 2);
}

export function definitionOf(schema: StoredSchema): TableDefinition {
  const { fields, partitionKeys, primaryKeys, options, comment } = schema;
  return { fields, partitionKeys, primaryKeys, options, ...(comment !== undefined && { comment }) };
}

function notASchema(cause: string): CatalogError {
  return invalid(`The schema file is not one that Paimon wrote: ${cause}.`);
}

function integer(given: unknown, key: string, min: number): number {
  const value = asInteger(given);
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= min) return value;
  throw notASchema(`"${key}" must be an integer of at least ${min}`);
}

function names(value: unknown, key: string): string[] {
  const list = Array.isArray(value) ? value.map(asText) : value === null ? [] : undefined;
  if (list?.every((name) => typeof name === "string")) return list;
  throw notASchema(`"${key}" must be a list of column names`);
}

function readOptions(value: unknown, version: number): Record<string, string> {
  if (value !== null && !isJsonObject(value)) throw notASchema('"options" must be an object');
  const options = new Map<string, string>();
  for (const [key, given] of Object.entries(value ?? {})) {
    const text = asText(given);
    if (text === null) continue;
    if (typeof text !== "string") throw notASchema(`the option '${key}' must be text`);
    options.set(key, text);
  }
  for (const former of FORMER_DEFAULTS) {
    if (version <= former.upToVersion && !options.has(former.key)) options.set(former.key, former.value);
  }
  return Object.fromEntries(options);
}

/**
 * Reads a `schema-N` file of any release. Only its shape is checked, since the table exists already. A null comment or
 * option is left out, where Java would make the text "null" of it.
 */
export function parseSchemaFile(text: string): StoredSchema {
  const file = parseJson(text, "The schema file");
  if (!isJsonObject(file) || !Array.isArray(file.fields))
    throw notASchema('it must be an object with a list of "fields"');
  const version = integer(file.version ?? 1, "version", 0);
  const comment = asText(file.comment);
  return {
    version,
    id: integer(file.id, "id", 0),
    fields: parseFields(file.fields),
    highestFieldId: integer(file.highestFieldId, "highestFieldId", -1),
    partitionKeys: names(file.partitionKeys, "partitionKeys"),
    primaryKeys: names(file.primaryKeys, "primaryKeys"),
    options: readOptions(file.options, version),
    ...(typeof comment === "string" && { comment }),
    timeMillis: integer(file.timeMillis ?? 0, "timeMillis", 0),
  };
}
