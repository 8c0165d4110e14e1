import { groupBy } from "../expression/groups.ts";
import { Inexact, REWRITE } from "../paimon/exact/inexact.ts";
import { quote } from "../paimon/json-object.ts";
import type { StoredSchema } from "../paimon/schema/table-schema.ts";
import { type ColumnType, childrenOf, type Field, isRow } from "../paimon/types/column-type.ts";
import { membersOf } from "./schema.ts";

// pypaimon writes no field ids, so readers find its columns by name, in one mapping for all of a table's files.

export interface MappedField {
  readonly "field-id": number;
  readonly names: string[];
  readonly fields?: MappedField[] | undefined;
}

/** Paimon's own columns have ids from here on. */
export const FIRST_SYSTEM_ID = 1_073_741_823;

export function systemColumns({ primaryKeys }: StoredSchema): string[] {
  return ["_SEQUENCE_NUMBER", "_VALUE_KIND", "_ROW_ID", ...primaryKeys.map((key) => `_KEY_${key}`)];
}

/** @param versions The types that a field has had. */
function mapInside(versions: readonly ColumnType[], fieldId: number, depth: number): MappedField[] | undefined {
  const rows = versions.filter(isRow);
  if (rows.length > 0) return mapFields(rows.flatMap(({ fields }) => fields));
  const members = groupBy(
    versions.flatMap((type) => membersOf(type, fieldId, depth)),
    ({ id }) => id,
  );
  const mapped = [...members].map(([id, all]) => ({
    "field-id": id,
    names: [...new Set(all.map(({ name }) => name))],
    fields: mapInside(
      all.map(({ type }) => type),
      fieldId,
      depth + 1,
    ),
  }));
  return mapped.length > 0 ? mapped : undefined;
}

/** A name belongs to the field that had it last, in any letter case, since DuckDB ignores that. */
function mapFields(oldestFirst: readonly Field[]): MappedField[] {
  const owners = new Map(oldestFirst.map(({ id, name }) => [name.toLowerCase(), id]));
  const owned = oldestFirst.filter(({ id, name }) => owners.get(name.toLowerCase()) === id);
  const byId = groupBy(oldestFirst, ({ id }) => id);
  return [...groupBy(owned, ({ id }) => id)].map(([id, versions]) => ({
    "field-id": id,
    names: [...new Set(versions.map(({ name }) => name))],
    fields: mapInside(
      (byId.get(id) ?? []).map(({ type }) => type),
      id,
      1,
    ),
  }));
}

/** It has every former and dropped name, and Paimon's own columns: some readers fail on a column that has no id. */
export function nameMapping(oldestFirst: readonly StoredSchema[]): MappedField[] {
  const columns = mapFields(oldestFirst.flatMap(({ fields }) => fields));
  const taken = new Set(columns.flatMap(({ names }) => names));
  const system = [...new Set(oldestFirst.flatMap(systemColumns))].filter((name) => !taken.has(name));
  return [...columns, ...system.map((name, at) => ({ "field-id": FIRST_SYSTEM_ID + at, names: [name] }))];
}

function checkInside(type: ColumnType, path: string, mapped: readonly MappedField[] = []): void {
  if (isRow(type)) checkNames(type.fields, mapped, `${path}.`);
  else for (const [at, child] of childrenOf(type).entries()) checkInside(child, path, mapped[at]?.fields);
}

/** Throws unless the mapping gives each field of a file without ids its own id. */
export function checkNames(fields: readonly Field[], mapping: readonly MappedField[], prefix = ""): void {
  const byId = new Map(mapping.map((mapped) => [mapped["field-id"], mapped]));
  for (const { id, name, type } of fields) {
    const mapped = byId.get(id);
    if (!mapped?.names.includes(name)) {
      throw new Inexact(
        "ambiguousName",
        `The name ${quote(prefix + name)} belongs or has belonged to two columns, in any letter case, and files from pypaimon, which have no field ` +
          `ids, hold the earlier one. Readers would take it for the later. ${REWRITE}`,
      );
    }
    checkInside(type, prefix + name, mapped.fields);
  }
}
