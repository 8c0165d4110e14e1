import type { SimulatedDatabase } from "./database.ts";

/** Those that a schedule writes to, each after the ones that it refers to. */
export const TABLES = [
  "server_state",
  "objects",
  "catalogs",
  "warehouses",
  "locations",
  "tables",
  "drops",
  "branches",
  "receipts",
  "partitions",
] as const;

/** The rows of each table, as JSON. */
export type Backup = ReadonlyMap<string, string>;

export function backUp(database: SimulatedDatabase, tables: readonly string[] = TABLES): Backup {
  const rowsOf = (table: string): string =>
    database.rows<{ json: string }>(`select json_agg(t)::text as json from ${table} t`)[0]?.json ?? "[]";
  return new Map(tables.map((table) => [table, rowsOf(table)]));
}

export function load(database: SimulatedDatabase, backup: Backup): void {
  for (const table of [...backup.keys()].reverse()) database.rows(`delete from ${table}`);
  for (const [table, json] of backup)
    database.rows(`insert into ${table} select * from json_populate_recordset(null::${table}, $1::text::json)`, json);
}
