import { eq } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { branches } from "../../../db/schema/tables.ts";
import { parseStored } from "../../../paimon/json.ts";
import { isTrue } from "../../../paimon/schema/options.ts";
import type { TableDefinition } from "../../../paimon/schema/table-schema.ts";

/**
 * Engines ask for a table's policies and column grants only if the schema of the branch that they read has this option.
 */
export const QUERY_AUTH = "query-auth.enabled";

export function hasQueryAuth({ options }: TableDefinition): boolean {
  return isTrue(options, QUERY_AUTH);
}

/** The current schema of each branch, by its name. */
export type BranchSchemas = ReadonlyMap<string, TableDefinition>;

export async function branchSchemas(db: Database, tableId: string): Promise<BranchSchemas> {
  const { name, definition } = branches;
  const rows = await db.select({ name, definition }).from(branches).where(eq(branches.tableId, tableId)).orderBy(name);
  return new Map(rows.map((row) => [row.name, parseStored<TableDefinition>(row.definition)]));
}
