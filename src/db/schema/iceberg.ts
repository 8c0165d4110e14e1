import { index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { int53 } from "../columns.ts";
import { objectReference } from "./objects.ts";

/**
 * One row for each branch that has been read as an Iceberg table. It outlasts the branch, until its files are swept. That of
 * a protected copy has the copy's id for a branch's, and goes with the copy.
 */
export const icebergViews = pgTable(
  "iceberg_views",
  {
    branchId: uuid("branch_id").primaryKey(),
    tableId: objectReference("table_id"),
    /** The name of the file that lists what has been derived. It is replaced only by compare-and-set. */
    checkpoint: text(),
    /** To the hour. Like `sweepAt`, it is on the database's clock. */
    readAt: int53("read_at").notNull(),
    sweepAt: int53("sweep_at").notNull(),
  },
  (t) => [index("iceberg_views_table").on(t.tableId), index("iceberg_views_sweep").on(t.sweepAt)],
);

export type IcebergViewRow = typeof icebergViews.$inferSelect;
