import { sql } from "drizzle-orm";
import { type AnyPgColumn, boolean, index, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { int53, sortableText } from "../columns.ts";
import { principals } from "./principals.ts";

export const OBJECT_KINDS = ["CATALOG", "DATABASE", "TABLE", "VIEW", "FUNCTION"] as const;
export type ObjectKind = (typeof OBJECT_KINDS)[number];

/** Everything that has a name, an owner and grants. Each kind is a namespace within its parent. */
export const objects = pgTable(
  "objects",
  {
    id: uuid().primaryKey(),
    /** A catalog's own id, for a catalog. */
    catalogId: uuid("catalog_id").notNull(),
    parentId: uuid("parent_id").references((): AnyPgColumn => objects.id),
    kind: text({ enum: OBJECT_KINDS }).notNull(),
    /** A table's `type` option; `sql` or `semantic` for a view; otherwise empty. */
    subtype: text().notNull().default(""),
    name: sortableText().notNull(),
    /** JSON, by kind. A table's definition is in its branches. */
    definition: text().notNull().default("{}"),
    owner: sortableText()
      .notNull()
      .references(() => principals.name),
    protected: boolean().notNull().default(false),
    createdAt: int53("created_at").notNull(),
    createdBy: text("created_by").notNull(),
    updatedAt: int53("updated_at").notNull(),
    updatedBy: text("updated_by").notNull(),
    /** Set while it is in the trash. What a dropped database holds is not marked, only out of reach. */
    droppedAt: int53("dropped_at"),
    droppedBy: text("dropped_by"),
    purgeAt: int53("purge_at"),
    /** Purging has begun, so it can no longer be restored. */
    purging: boolean().notNull().default(false),
    /** Why the last attempt to purge it was refused. */
    purgeBlocker: text("purge_blocker"),
  },
  (t) => [
    uniqueIndex("objects_name").on(t.parentId, t.kind, t.name).where(sql`${t.droppedAt} is null`),
    uniqueIndex("objects_catalog_name").on(t.name).where(sql`${t.parentId} is null`),
    // With stale statistics the planner cannot tell this from objects_name, so it must serve a name as well.
    index("objects_parent").on(t.parentId, t.kind, t.name),
    index("objects_owner").on(t.owner, t.parentId),
    index("objects_trash").on(t.purgeAt).where(sql`${t.droppedAt} is not null`),
  ],
);

export type ObjectRow = typeof objects.$inferSelect;

/** A column that names an object, in a row that goes when the object is purged. */
export const objectReference = (name: string) =>
  uuid(name)
    .notNull()
    .references(() => objects.id, { onDelete: "cascade" });

/** Every table location and custom partition location on the server. No two nest. */
export const locations = pgTable(
  "locations",
  {
    /** Normalised, with links resolved, ending in a slash. */
    key: sortableText().primaryKey(),
    tableId: objectReference("table_id"),
    /** The partition's name, or empty for the table's own location. */
    partition: sortableText().notNull().default(""),
  },
  (t) => [uniqueIndex("locations_table").on(t.tableId, t.partition)],
);
