import { and, eq, inArray, type SQL } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { grants } from "../../../db/schema/grants.ts";
import type { PermissionColumns } from "../../../generated/types.ts";
import { invalid, notFound } from "../../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../../paimon/json.ts";
import { quote } from "../../../paimon/json-object.ts";
import { MAIN } from "../../core/names.ts";
import type { BranchSchemas } from "./branch-schemas.ts";

/** The only columns that may be read, or the only ones that may not. The names hold on every branch. */
export interface ColumnList {
  readonly excludes: boolean;
  readonly names: readonly string[];
}

/** One principal's column grant on a table. */
export interface ColumnLimit extends ColumnList {
  readonly principal: string;
}

export function readColumns({ columnNames, excludedColumnNames }: PermissionColumns): ColumnList {
  const names = columnNames ?? excludedColumnNames;
  if (!names?.length || (columnNames && excludedColumnNames)) {
    throw invalid('A column grant needs exactly one of "columnNames" and "excludedColumnNames".');
  }
  if (new Set(names).size < names.length) throw invalid("A column grant names a column twice. Name each once.");
  return { excludes: !columnNames, names };
}

export function permits({ excludes, names }: ColumnList): (column: string) => boolean {
  const listed = new Set(names);
  return (column) => listed.has(column) !== excludes;
}

/** Each name must be a column of some branch, and an excluded column must not be open on a branch that renamed it. */
export function checkColumnsExist(list: ColumnList, schemas: BranchSchemas): void {
  const known = new Set([...schemas.values()].flatMap(({ fields }) => fields.map(({ name }) => name)));
  const unknown = list.names.find((name) => !known.has(name));
  if (unknown !== undefined) throw notFound("COLUMN", unknown, `The table has no column ${quote(unknown)}.`);
  if (!list.excludes) return;

  const permitted = permits(list);
  const excluded = new Map(schemas.get(MAIN)?.fields.flatMap(({ id, name }) => (permitted(name) ? [] : [[id, name]])));
  for (const [branch, { fields }] of schemas) {
    for (const { id, name } of fields) {
      const onMain = excluded.get(id);
      if (onMain === undefined || !permitted(name)) continue;
      throw invalid(`Branch ${branch} has ${quote(name)} in place of column ${quote(onMain)}. Exclude both names.`);
    }
  }
}

function onColumnsOf(tableId: string): SQL | undefined {
  return and(eq(grants.objectId, tableId), eq(grants.scope, "columns"));
}

export function limitFromRow(row: typeof grants.$inferSelect): ColumnLimit & { expiresAt: number | null } {
  return { principal: row.principal, expiresAt: row.expiresAt, ...readColumns(parseStored(row.columns ?? "{}")) };
}

/** Those of the given principals, or else everybody's. Expired ones are included. */
export async function columnLimitsOn(
  db: Database,
  tableId: string,
  principals?: readonly string[],
): Promise<(ColumnLimit & { expiresAt: number | null })[]> {
  const rows = await db
    .select()
    .from(grants)
    .where(and(onColumnsOf(tableId), principals && inArray(grants.principal, [...principals])));
  return rows.map(limitFromRow);
}

/** A grant that was revoked meanwhile stays revoked. None can have been made, since that takes holding the table. */
export async function storeColumnLimits(tx: Database, tableId: string, limits: readonly ColumnLimit[]): Promise<void> {
  for (const { principal, excludes, names } of limits) {
    const columns = stringifyJson(excludes ? { excludedColumnNames: names } : { columnNames: names });
    await tx
      .update(grants)
      .set({ columns })
      .where(and(onColumnsOf(tableId), eq(grants.principal, principal)));
  }
}
