import { fieldsNamed } from "../expression/columns.ts";
import { invalid } from "./errors.ts";
import { quote } from "./json-object.ts";
import { isTrue } from "./schema/options.ts";
import { tableKind } from "./schema/table-kind.ts";
import type { StoredSchema } from "./schema/table-schema.ts";
import { describeType, type Field } from "./types/data-type.ts";
import { isBlank } from "./types/java-text.ts";
import { codecOf, isText } from "./value/codec.ts";

/** A spec as a client sends it. */
export type GivenSpec = Readonly<Record<string, string | null>>;

export interface NamedPartition {
  /** Escaped `key=value` pairs in key order, joined by `/`. Empty for an unpartitioned table. */
  readonly name: string;
  readonly spec: Record<string, string>;
}

/** What a schema says about how its partitions are spelled. */
export interface PartitionLayout {
  readonly fields: readonly Field[];
  /** Stands for null. */
  readonly defaultName: string;
  readonly legacy: boolean;
  readonly formatTable: boolean;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that Paimon escapes.
const ESCAPED = /[\x00-\x1f\x7f"#%'*/:=?\\{}[\]^]/g;

function escapePathName(text: string): string {
  return text.replace(ESCAPED, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`);
}

export function partitionLayout({ fields, partitionKeys, options }: StoredSchema): PartitionLayout {
  const keyFields = fieldsNamed(fields, partitionKeys);
  return {
    fields: partitionKeys.map((key) => {
      const field = keyFields.get(key);
      if (!field) throw invalid(`The partition key ${quote(key)} is not a column. Repair the table's schema file.`);
      return field;
    }),
    defaultName: options["partition.default-name"] ?? "__DEFAULT_PARTITION__",
    legacy: options["partition.legacy-name"]?.toLowerCase() !== "false",
    formatTable: tableKind(options) === "format-table",
  };
}

function speller({ type }: Field, { defaultName, legacy, formatTable }: PartitionLayout): (given: string) => string {
  // A format table's values are its directory names, so two spellings are two partitions.
  if (formatTable) return (given) => given;
  const codec = codecOf(type, legacy);
  // pypaimon spells null "None", which in a text column may as well be a real value.
  const noneIsNull = !isText(describeType(type).root);
  return (given) => {
    if (given === defaultName || (noneIsNull && given === "None")) return defaultName;
    const value = codec?.parse(given);
    const spelled = codec && value !== undefined ? codec.print(value) : given;
    return isBlank(spelled) ? defaultName : spelled;
  };
}

function checkKeys(spec: GivenSpec, keys: readonly string[]): void {
  const missing = keys.find((key) => !Object.hasOwn(spec, key));
  if (missing === undefined && Object.keys(spec).length === keys.length) return;
  const known = new Set(keys);
  const cause =
    missing === undefined
      ? `has the unknown key ${quote(Object.keys(spec).find((key) => !known.has(key)) ?? "")}`
      : `lacks the key ${quote(missing)}`;
  const remedy = keys.length > 0 ? `Give exactly these keys: ${keys.join(", ")}.` : "The table is not partitioned.";
  throw invalid(`A partition spec ${cause}. ${remedy}`);
}

/**
 * Gives every client's spelling of a partition the one spec and name that Java would use. Wrong keys are refused;
 * a value that is not of its column's type is kept as it is, so that it never fails a commit.
 */
export function partitionNamer(schema: StoredSchema): (spec: GivenSpec) => NamedPartition {
  const layout = partitionLayout(schema);
  const columns = layout.fields.map((field) => ({ key: field.name, spell: speller(field, layout) }));
  return (spec) => {
    checkKeys(spec, schema.partitionKeys);
    const entries = columns.map(({ key, spell }) => [key, spell(spec[key] ?? layout.defaultName)] as const);
    return {
      name: entries.map(([key, value]) => `${escapePathName(key)}=${escapePathName(value)}`).join("/"),
      spec: Object.fromEntries(entries),
    };
  };
}

/** Where clients put a partition that has no custom location, relative to the table's directory. */
export function defaultPartitionDirectory(schema: StoredSchema, given: GivenSpec): string {
  const { name, spec } = partitionNamer(schema)(given);
  const onlyValue =
    partitionLayout(schema).formatTable && isTrue(schema.options, "format-table.partition-path-only-value");
  const values = schema.partitionKeys.map((key) => spec[key] ?? "");
  const unusable = values.find((value) => value === "" || (onlyValue && (value === "." || value === "..")));
  if (unusable !== undefined) {
    throw invalid(`The partition value ${quote(unusable)} cannot name a directory. Choose another value.`);
  }
  return onlyValue ? values.map(escapePathName).join("/") : name;
}
