import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { int53 } from "../columns.ts";
import { engines } from "./engines.ts";
import { objectReference } from "./objects.ts";

/** One row for each table that has protected copies turned on. */
export const copySettings = pgTable(
  "copy_settings",
  {
    tableId: objectReference("table_id").primaryKey(),
    /** In seconds. */
    maxAge: integer("max_age").notNull(),
    engineId: uuid("engine_id")
      .notNull()
      .references(() => engines.id),
    /** The epoch in which its copies were last matched with its readers. Null once anything else has changed. */
    surveyedIn: uuid("surveyed_in"),
    /** Like all times of copies, it is on the database's clock. */
    surveyedAt: int53("surveyed_at").notNull().default(0),
  },
  (t) => [index("copy_settings_surveyed").on(t.surveyedIn)],
);

export type CopySettingsRow = typeof copySettings.$inferSelect;

/**
 * A copy is no object, so nothing can list it, name it or grant on it. Its row is written before its first file, and
 * deleted after its last.
 */
export const copies = pgTable(
  "copies",
  {
    id: uuid().primaryKey(),
    tableId: objectReference("table_id"),
    /** The digest of `rules`. */
    key: text().notNull(),
    /** JSON: the set of rules. It never changes, so no refresh can race with a change of rules. */
    rules: text().notNull(),
    /** JSON: the table's columns and partition keys, which are what the names in the rules meant. */
    basis: text().notNull(),
    location: text().notNull(),
    /** JSON: what readers are given. Null until the first refresh has landed. */
    published: text(),
    /** JSON: the plan of the refresh under way. */
    plan: text(),
    /** That refresh's engine has asked for the rules. */
    hasAskedRules: boolean("has_asked_rules").notNull().default(false),
    /** The snapshot that it has committed, which no reader is given. */
    staged: text(),
    /** How many refreshes in a row have failed, and JSON text of why the last attempt did. */
    failures: integer().notNull().default(0),
    cause: text(),
    /** No refresh is queued before then. */
    restUntil: int53("rest_until").notNull().default(0),
    /** When its old snapshots and unused files are next deleted. */
    sweepAt: int53("sweep_at"),
    /** When it is next looked at. Null while only a change can give it work, so an idle table costs nothing. */
    dueAt: int53("due_at"),
    /** Set while a replica looks at it. It fences that replica's work. */
    claimedUntil: int53("claimed_until"),
    /** It is served no more, and its files are to be deleted. */
    isRetired: boolean("is_retired").notNull().default(false),
    createdAt: int53("created_at").notNull(),
  },
  (t) => [
    uniqueIndex("copies_key").on(t.tableId, t.key).where(sql`not ${t.isRetired}`),
    index("copies_table").on(t.tableId),
    index("copies_due").on(t.dueAt).where(sql`${t.dueAt} is not null`),
  ],
);

export type CopyRow = typeof copies.$inferSelect;
