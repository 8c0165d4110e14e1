import { boolean, integer, pgTable, text } from "drizzle-orm/pg-core";
import { objectReference } from "./objects.ts";

export const catalogs = pgTable("catalogs", {
  id: objectReference("id").primaryKey(),
  /** JSON text of a string, like all free text: a `text` column cannot hold U+0000. */
  description: text().notNull().default('""'),
  warehouse: text().notNull(),
  /** JSON array. */
  allowedLocations: text("allowed_locations").notNull().default("[]"),
  /** JSON object. */
  defaultTableOptions: text("default_table_options").notNull().default("{}"),
  trashRetentionSeconds: integer("trash_retention_seconds")
    .notNull()
    .default(7 * 24 * 3600),
  allowMetadataWrites: boolean("allow_metadata_writes").notNull().default(false),
  /** The storage settings as JSON, encrypted. */
  storage: text(),
});
