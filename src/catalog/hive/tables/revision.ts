import type { Schema, SchemaChange } from "../../../generated/types.ts";
import { CatalogError, invalid, unsupported } from "../../../paimon/errors.ts";
import { omit, pick } from "../../../paimon/schema/options.ts";
import type { StoredSchema } from "../../../paimon/schema/table-schema.ts";
import { sameLocation } from "../location.ts";
import {
  attributesFor,
  checkPaimonLayout,
  type HiveColumn,
  type HiveTable,
  layoutOptions,
  schemaFor,
  toHiveTable,
} from "./model.ts";
import type { TableRecord } from "./record.ts";
import { denotes, fromHiveType, toHiveType } from "./types.ts";

// An alter in Hive sends the table's whole definition. This works out what changed, matching columns by name.

/** What an alter cannot change, and how to compare it. */
const FIXED: Record<string, (table: HiveTable) => unknown> = {
  format: ({ format }) => format,
  "partition keys": (table) => table.partitionColumns.map(({ name, type }) => [name, toHiveType(fromHiveType(type))]),
  "primary key": ({ primaryKeys }) => primaryKeys.toSorted(),
};

function moves(order: readonly string[], wanted: readonly string[]): SchemaChange[] {
  const start = wanted.findIndex((name, at) => name !== order[at]);
  if (start < 0) return [];
  return wanted.slice(start).map((fieldName, at) => {
    const referenceFieldName = wanted[start + at - 1];
    return {
      action: "updateColumnPosition",
      move: { fieldName, referenceFieldName, type: referenceFieldName ? "AFTER" : "FIRST" },
    };
  });
}

function columnChanges({ fields, partitionKeys }: StoredSchema, next: HiveTable): SchemaChange[] {
  const stored = new Map(fields.map((field) => [field.name, field]));
  const wanted = next.columns.map(({ name }) => name);
  const staying = new Set([...wanted, ...partitionKeys]);
  if (staying.size < wanted.length + partitionKeys.length) throw invalid("A column is named twice. Name each once.");
  const dropped = [...stored.keys()].filter((name) => !staying.has(name));
  const added = wanted.filter((name) => !stored.has(name));
  if (dropped.length > 0 && added.length > 0) {
    throw unsupported(
      `Dropping ${dropped[0]} and adding ${added[0]} at once may be a rename, and would lose its data. Rename it from an engine, or alter twice.`,
    );
  }

  const changesTo = ({ name, type, comment }: HiveColumn): SchemaChange[] => {
    const field = stored.get(name);
    const fieldNames = [name];
    if (!field) return [{ action: "addColumn", fieldNames, dataType: fromHiveType(type), comment: comment || null }];
    const changes: SchemaChange[] = [];
    if (!denotes(type, field.type))
      changes.push({ action: "updateColumnType", fieldNames, newDataType: fromHiveType(type), keepNullability: true });
    if ((comment ?? "") !== (field.description ?? ""))
      changes.push({ action: "updateColumnComment", fieldNames, newComment: comment });
    return changes;
  };
  const named = new Set(wanted);
  const order = [...[...stored.keys()].filter((name) => named.has(name)), ...added];
  return [
    ...dropped.map((name): SchemaChange => ({ action: "dropColumn", fieldNames: [name] })),
    ...[...next.columns, ...next.partitionColumns].flatMap(changesTo),
    ...moves(order, wanted),
  ];
}

function optionChanges({ options, comment }: StoredSchema, next: HiveTable): SchemaChange[] {
  const before = new Map(Object.entries(omit(options, layoutOptions("paimon"))));
  const after = new Map(Object.entries(omit(next.parameters, layoutOptions("paimon"))));
  const changes: SchemaChange[] = [];
  for (const key of before.keys()) if (!after.has(key)) changes.push({ action: "removeOption", key });
  for (const [key, value] of after) if (before.get(key) !== value) changes.push({ action: "setOption", key, value });
  if (comment !== next.comment) changes.push({ action: "updateComment", comment: next.comment });
  return changes;
}

export function revisionOf(record: TableRecord, next: HiveTable): Revision {
  const current = toHiveTable(record);
  const [fixed] =
    Object.entries(FIXED).find(([, of]) => JSON.stringify(of(current)) !== JSON.stringify(of(next))) ?? [];
  const changed = sameLocation(next.location, record.location) ? fixed : "location";
  if (changed) {
    throw new CatalogError(
      "illegalState",
      `The ${changed} of table ${record.object.name} cannot change. Create another table.`,
    );
  }
  checkPaimonLayout(next);
  const attributes = attributesFor(next);
  const { schema } = record;
  if (next.format === "paimon")
    return { attributes, changes: [...optionChanges(schema, next), ...columnChanges(schema, next)] };

  const replacement = schemaFor(next, pick(schema.options, layoutOptions(next.format)));
  const stored = new Map(schema.fields.map((field) => [field.name, field]));
  const sent = new Map([...next.columns, ...next.partitionColumns].map(({ name, type }) => [name, type]));
  const fields = replacement.fields.map((field) => {
    const before = stored.get(field.name);
    const stays = before && denotes(sent.get(field.name) ?? "", before.type);
    return stays ? { ...field, type: before.type, defaultValue: before.defaultValue } : field;
  });
  return { attributes, schema: { ...replacement, fields } };
}

/** A Paimon table's schema evolves by changes. Any other table's is replaced, as in Hive. */
export type Revision = { readonly attributes: object } & (
  | { readonly changes: readonly SchemaChange[] }
  | { readonly schema: Schema }
);
