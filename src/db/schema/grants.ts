import { index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { Access } from "../../generated/types.ts";
import { int53, sortableText } from "../columns.ts";
import { objectReference } from "./objects.ts";
import { principals } from "./principals.ts";

export const grants = pgTable(
  "grants",
  {
    objectId: objectReference("object_id"),
    /** The object itself, everything below it (the `_ALL` scopes), or some of a table's columns. */
    scope: text({ enum: ["self", "below", "columns"] }).notNull(),
    principal: sortableText()
      .notNull()
      .references(() => principals.name, { onDelete: "cascade" }),
    access: text().$type<Access>().notNull(),
    /** JSON, for the scope `columns`. */
    columns: text(),
    expiresAt: int53("expires_at"),
  },
  (t) => [
    primaryKey({ name: "grants_key", columns: [t.objectId, t.scope, t.principal, t.access] }),
    index("grants_principal").on(t.principal, t.objectId),
  ],
);

/** Row filters and column masks. Every change to them holds the table, so they always fit its branches' schemas. */
export const policies = pgTable(
  "policies",
  {
    tableId: objectReference("table_id"),
    principal: sortableText()
      .notNull()
      .references(() => principals.name, { onDelete: "cascade" }),
    /** JSON: the masked column's name, or `null` for a row filter. */
    onColumn: sortableText("on_column").notNull(),
    /** JSON: the predicate or transform. */
    rule: text().notNull(),
  },
  (t) => [
    primaryKey({ name: "policies_key", columns: [t.tableId, t.principal, t.onColumn] }),
    index("policies_principal").on(t.principal),
  ],
);
