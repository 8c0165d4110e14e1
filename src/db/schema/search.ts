import { customType, index, pgTable } from "drizzle-orm/pg-core";
import { sortableText } from "../columns.ts";
import { objectReference } from "./objects.ts";

const tsvector = customType<{ data: string }>({ dataType: () => "tsvector" });

/**
 * The folded texts of each database, table, view and function, one to a line. It follows change events. Rows stay
 * while their objects are in the trash, and decide no access.
 */
export const searchEntries = pgTable(
  "search_entries",
  {
    objectId: objectReference("object_id").primaryKey(),
    name: sortableText().notNull(),
    /** Paths, such as `address.city`. */
    columns: sortableText().notNull(),
    /** As `key=value`. */
    labels: sortableText().notNull(),
    comments: sortableText().notNull(),
    /** The n-grams of all these, which Lakeward computes, so that no extension or dictionary is needed. */
    grams: tsvector().notNull(),
  },
  // Each search reads the whole list of pending entries, so that is kept at its least size, in kB.
  (t) => [index("search_grams").using("gin", t.grams).with({ gin_pending_list_limit: 64 })],
);
