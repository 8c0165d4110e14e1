import { invalid } from "../errors.ts";
import { withNullability } from "../types/column-type.ts";
import { isTrue, nameList, omit } from "./options.ts";
import { repeated } from "./rules/rule.ts";
import { tableKind } from "./table-kind.ts";
import type { TableDefinition } from "./table-schema.ts";

function keysOf(what: string, declared: string[], option: string | undefined, columns: ReadonlySet<string>): string[] {
  if (option !== undefined && declared.length > 0) {
    throw invalid(`Cannot define ${what} on DDL and table options at the same time. Keep one of the two.`);
  }
  const keys = option === undefined ? declared : nameList(option);
  const twice = repeated(keys);
  if (twice !== undefined) throw invalid(`The ${what} names the column '${twice}' twice.`);
  const unknown = keys.find((name) => !columns.has(name));
  if (unknown !== undefined) throw invalid(`The ${what} names '${unknown}', which is not a column of the table.`);
  return keys;
}

/** Turns the options `primary-key` and `partition` into key lists, and settles the nullability of key columns. */
export function normalizeKeys(definition: TableDefinition): TableDefinition {
  const { "primary-key": primaryKey, partition } = definition.options;
  const options = omit(definition.options, ["primary-key", "partition"]);
  if (primaryKey !== undefined && tableKind(options) === "format-table") {
    throw invalid("Cannot define primary-key for format table.");
  }
  const columns = new Set(definition.fields.map((field) => field.name));
  const partitionKeys = keysOf("partition key", definition.partitionKeys, partition, columns);
  const primaryKeys = keysOf("primary key", definition.primaryKeys, primaryKey, columns);
  const keys = new Set(primaryKeys);
  const nullable = isTrue(options, "primary-key.nullable");
  const fields = definition.fields.map((field) =>
    keys.has(field.name) ? { ...field, type: withNullability(field.type, nullable) } : field,
  );
  return { ...definition, fields, partitionKeys, primaryKeys, options };
}
