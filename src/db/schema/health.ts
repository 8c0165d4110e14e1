import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { HealthStatus } from "../../generated/types.ts";
import { int53 } from "../columns.ts";
import { objectReference } from "./objects.ts";
import { branches } from "./tables.ts";

/** The rank of a branch of which nothing is known: above the healthy ones, and below all that have a finding. */
export const UNKNOWN_RANK = 1;

/** What the last check of a live Paimon table's branch found. */
export const health = pgTable(
  "health",
  {
    branchId: uuid("branch_id")
      .primaryKey()
      .references(() => branches.id, { onDelete: "cascade" }),
    tableId: objectReference("table_id"),
    /** It follows a rename by way of its event, so it may lag. It serves an index, and decides no access. */
    databaseId: uuid("database_id").notNull(),
    catalogId: uuid("catalog_id").notNull(),
    status: text().$type<HealthStatus>().notNull().default("unknown"),
    /** Orders the list: the higher, the worse. 0 for a healthy table. */
    rank: integer().notNull().default(UNKNOWN_RANK),
    /** JSON list. */
    findings: text().notNull().default("[]"),
    /** JSON list of the findings' kinds, for counting. */
    kinds: text().notNull().default('["notChecked"]'),
    /** JSON list: the kinds and severities of the findings that events have told of, and none has cleared. */
    announced: text().notNull().default("[]"),
    /** JSON list of what maintenance would do now. */
    needs: text().notNull().default("[]"),
    /** JSON: the pauses between its commits, which outlast their snapshots. */
    rhythm: text(),
    /** When the last check began. Like `dueAt`, it is on the database's clock. */
    checkedAt: int53("checked_at"),
    /** When to check again. Null while only a change can alter the result, so an idle table costs nothing. */
    dueAt: int53("due_at"),
    /** It has changed since its last check began, and so goes before those that are only due. */
    changed: boolean().notNull().default(false),
    /** Files were found missing, so the next check looks for manifests and data files too. */
    suspect: boolean().notNull().default(false),
    /** Set once the branch is read: the first check from then on looks for manifests and data files too. */
    thoroughAt: int53("thorough_at"),
    /** How many checks in a row have found something that can pass without an event. */
    retries: integer().notNull().default(0),
    /** Set while a check is under way, on the database's clock. It fences that check's result. */
    claimedUntil: int53("claimed_until"),
    /** When the scheduler next reviews its needs, on the database's clock. A check that finds one due sets it. */
    queueAt: int53("queue_at"),
    /** Set while it waits for room under this object's policy. The lowest turn goes first. */
    policyId: uuid("policy_id"),
    turn: int53("turn"),
  },
  (t) => [
    index("health_table").on(t.tableId),
    index("health_worst").on(t.catalogId, t.rank, t.branchId).where(sql`${t.rank} > 0`),
    index("health_database").on(t.databaseId, t.rank, t.branchId),
    index("health_due").on(t.changed, t.dueAt).where(sql`${t.dueAt} is not null`),
    index("health_queue").on(t.queueAt).where(sql`${t.queueAt} is not null`),
    index("health_turn").on(t.policyId, t.turn, t.branchId).where(sql`${t.policyId} is not null`),
  ],
);

export type HealthRow = typeof health.$inferSelect;
