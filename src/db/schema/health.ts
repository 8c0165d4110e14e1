import { sql } from "drizzle-orm";
import { index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { HealthStatus } from "../../generated/types.ts";
import { int53 } from "../columns.ts";
import { objectReference } from "./objects.ts";
import { branches } from "./tables.ts";

/** What the last check of a Paimon table's branch found. All of it can be computed again. */
export const health = pgTable(
  "health",
  {
    branchId: uuid("branch_id")
      .primaryKey()
      .references(() => branches.id, { onDelete: "cascade" }),
    tableId: objectReference("table_id"),
    catalogId: uuid("catalog_id").notNull(),
    status: text().$type<HealthStatus>().notNull().default("unknown"),
    /** Orders the list: the higher, the worse. 0 for a healthy table. */
    rank: integer().notNull(),
    /** JSON list. */
    findings: text().notNull().default("[]"),
    /** JSON list of what maintenance would do now. */
    needs: text().notNull().default("[]"),
    checkedAt: int53("checked_at"),
    /** When to check again. Null while only a change can alter the result, so an idle table costs nothing. */
    dueAt: int53("due_at"),
  },
  (t) => [
    index("health_table").on(t.tableId),
    index("health_worst").on(t.catalogId, t.rank, t.branchId).where(sql`${t.rank} > 0`),
    index("health_due").on(t.dueAt).where(sql`${t.dueAt} is not null`),
  ],
);
