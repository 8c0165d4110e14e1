import { columnValue, joined, leaf } from "../../expression/tree.ts";
import { parseStored, stringifyJson } from "../json.ts";
import { binaryRowReader, type RowValue } from "../manifest/binary-row.ts";
import { partitionLayout } from "../partition.ts";
import type { StoredSchema } from "../schema/table-schema.ts";
import { rootOf } from "../types/column-type.ts";
import type { TypeRoot } from "../types/data-type.ts";
import { decodeText } from "../value/codec.ts";
import { compileTransform, type Outcome } from "./evaluate.ts";
import { literalJson } from "./literal.ts";
import { isFieldRef, readTransform, resolverOf } from "./transform.ts";

/**
 * Some partitions of a masked copy of a table: all that have one of some lists of values in some of its partition keys.
 * The engine decides which rows belong there, so a partition that it rewrites is whole whatever was worked out here.
 */
export interface PartitionScope {
  readonly keys: readonly string[];
  /** Each list, as `spelled` has it. */
  readonly values: readonly string[];
  /** A predicate on the table's unmasked rows, as JSON. It holds for those that land in these partitions. */
  readonly filter: string;
}

/** No literal is sure to equal one of these as it is stored. */
const INEXACT: readonly TypeRoot[] = ["FLOAT", "DOUBLE", "BINARY", "VARBINARY"];

function outcomeOf(stored: RowValue | null): Outcome {
  if (!(stored instanceof Uint8Array)) return stored;
  const text = decodeText(stored);
  return text.includes("\ufffd") ? undefined : text;
}

/** Reads a partition's binary row as a row of the table, of which only the partition keys are known. */
function rowReader(schema: StoredSchema): (partition: Uint8Array) => Outcome[] {
  const read = binaryRowReader(partitionLayout(schema).fields.map(({ type }) => type));
  const keys = new Map(schema.partitionKeys.map((key, at) => [key, at]));
  const positions = schema.fields.map(({ name }) => keys.get(name) ?? -1);
  return (partition) => {
    const values = read(partition).map(outcomeOf);
    return positions.map((at) => values[at]);
  };
}

function spelled(values: readonly Outcome[]): string {
  return stringifyJson(values.map((value) => (value === undefined ? [] : value)));
}

/**
 * Where the rows of some of a table's partitions land in its copy. A key whose value cannot be told is left out, which
 * selects more. Undefined stands for the whole copy.
 * @param keys The copy's partition keys.
 * @param masks Transforms as JSON, by column.
 * @param partitions Binary rows.
 */
export function scopeOf(
  table: StoredSchema,
  keys: readonly string[],
  masks: ReadonlyMap<string, string>,
  partitions: readonly Uint8Array[],
): PartitionScope | undefined {
  const rows = partitions.map(rowReader(table));
  const resolve = resolverOf(table.fields);
  const known = keys.flatMap((name) => {
    const mask = masks.get(name);
    const transform = readTransform(mask === undefined ? columnValue(name) : parseStored(mask), resolve);
    const values = rows.map(compileTransform(transform));
    const varies = transform.inputs.some(isFieldRef);
    const isExact = !INEXACT.includes(rootOf(transform.type)) && !values.includes(undefined);
    return varies && isExact ? [{ name, transform, values }] : [];
  });
  if (known.length === 0) return undefined;
  const distinct = new Map(rows.map((_, at) => [spelled(known.map(({ values }) => values[at])), at]));
  const alternatives = [...distinct.values()].map((at) =>
    joined(
      "AND",
      known.map(({ transform: { json, type }, values }) => {
        const value = values[at] ?? null;
        return value === null ? leaf(json, "IS_NULL", []) : leaf(json, "EQUAL", [literalJson(type, value)]);
      }),
    ),
  );
  return {
    keys: known.map(({ name }) => name),
    values: [...distinct.keys()],
    filter: stringifyJson(joined("OR", alternatives)),
  };
}

/** Tests the binary row of one of the copy's partitions. */
export function scopeTest(copy: StoredSchema, scope: PartitionScope): (partition: Uint8Array) => boolean {
  const read = rowReader(copy);
  const positions = scope.keys.map((key) => copy.fields.findIndex(({ name }) => name === key));
  const values = new Set(scope.values);
  return (partition) => {
    const row = read(partition);
    return values.has(spelled(positions.map((at) => row[at])));
  };
}
