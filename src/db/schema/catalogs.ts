import { boolean, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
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

/** Each directory that holds a catalog's managed tables: its warehouse, its former ones, and those it has imported. */
export const warehouses = pgTable(
  "warehouses",
  {
    catalogId: objectReference("catalog_id"),
    location: text().notNull(),
    /**
     * The owner's mark, as last seen. `due`: this deployment is yet to write it. `unclaimed`: only a take-over may.
     * Once it has been `ours` or `theirs`, its absence means that the storage is missing.
     */
    mark: text({ enum: ["due", "unclaimed", "ours", "theirs"] })
      .notNull()
      .default("due"),
    /** An administrator has taken it over, so the database may be older than its files. */
    takenOver: boolean("taken_over").notNull().default(false),
    /** Set while it was not there when last looked for. It only tells health of a change, and guards nothing. */
    outage: text({ enum: ["missing", "unreachable"] }),
  },
  (t) => [primaryKey({ name: "warehouses_key", columns: [t.catalogId, t.location] })],
);
