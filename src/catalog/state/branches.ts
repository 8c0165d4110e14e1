import { eq } from "drizzle-orm";
import { branches } from "../../db/schema/tables.ts";
import type { CatalogScope } from "../core/context.ts";
import type { TableState } from "./table.ts";

/** With `main`. */
export async function branchIds({ services }: CatalogScope, { table }: TableState): Promise<Map<string, string>> {
  const { name, id } = branches;
  const rows = await services.db
    .select({ name, id })
    .from(branches)
    .where(eq(branches.tableId, table.id))
    .orderBy(name);
  return new Map(rows.map((row) => [row.name, row.id]));
}
