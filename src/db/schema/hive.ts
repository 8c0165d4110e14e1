import { bigserial, boolean, foreignKey, index, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { int53, sortableText } from "../columns.ts";
import { objectReference, objects } from "./objects.ts";
import { principals } from "./principals.ts";
import { branches, partitions } from "./tables.ts";

// What Hive-style catalogs keep and Paimon's protocol has no word for.

const principalReference = (name: string) =>
  sortableText(name)
    .notNull()
    .references(() => principals.name, { onDelete: "cascade" });

/** A table's former definitions. */
export const tableVersions = pgTable(
  "table_versions",
  {
    tableId: objectReference("table_id"),
    /** The id of the schema that the table had. */
    versionId: int53("version_id").notNull(),
    /** JSON. */
    content: text().notNull(),
  },
  (t) => [primaryKey({ name: "table_versions_key", columns: [t.tableId, t.versionId] })],
);

export const partitionAttributes = pgTable(
  "partition_attributes",
  {
    branchId: uuid("branch_id").notNull(),
    name: sortableText().notNull(),
    /** JSON object. */
    attributes: text().notNull(),
  },
  (t) => [
    primaryKey({ name: "partition_attributes_key", columns: [t.branchId, t.name] }),
    foreignKey({
      name: "partition_attributes_partition",
      columns: [t.branchId, t.name],
      foreignColumns: [partitions.branchId, partitions.name],
    }).onDelete("cascade"),
  ],
);

export const columnStatistics = pgTable(
  "column_statistics",
  {
    branchId: uuid("branch_id")
      .notNull()
      .references(() => branches.id, { onDelete: "cascade" }),
    /** Null for the whole table. */
    partition: sortableText(),
    /** JSON text of the column's name. */
    onColumn: sortableText("on_column").notNull(),
    /** JSON, as the engine reported it. */
    content: text().notNull(),
  },
  (t) => [
    unique("column_statistics_key").on(t.branchId, t.partition, t.onColumn),
    foreignKey({
      name: "column_statistics_partition",
      columns: [t.branchId, t.partition],
      foreignColumns: [partitions.branchId, partitions.name],
    }).onDelete("cascade"),
  ],
);

/** Columns masked by a function. A binding outlives its function, so that no purge uncovers a column. */
export const maskBindings = pgTable(
  "mask_bindings",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    tableId: objectReference("table_id"),
    /** JSON text of the column's name. */
    onColumn: sortableText("on_column").notNull(),
    functionId: uuid("function_id").references(() => objects.id, { onDelete: "set null" }),
  },
  (t) => [unique("mask_bindings_column").on(t.tableId, t.onColumn), index("mask_bindings_function").on(t.functionId)],
);

/** Which named sets of accesses were granted, so that taking one back leaves the others. Only `grants` gives access. */
export const grantedBundles = pgTable(
  "granted_bundles",
  {
    objectId: objectReference("object_id"),
    principal: principalReference("principal"),
    bundle: text().notNull(),
    expiresAt: int53("expires_at"),
    grantedAt: int53("granted_at").notNull(),
    grantedBy: text("granted_by").notNull(),
  },
  (t) => [primaryKey({ name: "granted_bundles_key", columns: [t.objectId, t.principal, t.bundle] })],
);

export const roleDescriptions = pgTable("role_descriptions", {
  role: principalReference("role").primaryKey(),
  /** JSON object. */
  content: text().notNull(),
  updatedAt: int53("updated_at").notNull(),
});

/** Advisory leases on names, which need not be taken yet. */
export const nameLocks = pgTable("name_locks", {
  id: bigserial({ mode: "number" }).primaryKey(),
  holder: principalReference("holder"),
  acquired: boolean().notNull(),
  /** By the database's clock. */
  expiresAt: int53("expires_at").notNull(),
});

export const lockedNames = pgTable(
  "locked_names",
  {
    lockId: int53("lock_id")
      .notNull()
      .references(() => nameLocks.id, { onDelete: "cascade" }),
    /** A digest of the database's id, the table's name and the partition's, each ending in a slash, as far as given. */
    path: sortableText().notNull(),
  },
  (t) => [primaryKey({ name: "locked_names_key", columns: [t.lockId, t.path] }), index("locked_names_path").on(t.path)],
);

/** Work that a client asked to have done in the background. It is done at once, and remembered for a day. */
export const finishedTasks = pgTable(
  "finished_tasks",
  { id: uuid().primaryKey(), requester: principalReference("requester"), finishedAt: int53("finished_at").notNull() },
  (t) => [index("finished_tasks_age").on(t.finishedAt)],
);
