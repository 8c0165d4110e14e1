import { type SQL, sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { JobState, JobTask } from "../../generated/types.ts";
import { int53 } from "../columns.ts";
import { engines } from "./engines.ts";
import { objectReference } from "./objects.ts";

export const jobs = pgTable(
  "jobs",
  {
    id: uuid().primaryKey(),
    catalogId: uuid("catalog_id").notNull(),
    tableId: objectReference("table_id"),
    /** No foreign key: a job must still be stopped on its engine after its branch has gone. */
    branchId: uuid("branch_id").notNull(),
    branch: text().notNull(),
    task: text().$type<JobTask>().notNull(),
    /** The protected copy that it refreshes. No foreign key, for the same reason. */
    copyId: uuid("copy_id"),
    engineId: uuid("engine_id").references(() => engines.id, { onDelete: "set null" }),
    /** The object whose policy asked for it. Null if a user did. */
    policyId: uuid("policy_id"),
    requestedBy: text("requested_by").notNull(),
    state: text().$type<JobState>().notNull().default("queued"),
    attempts: integer().notNull().default(0),
    /** When the runner next looks at it, on the database's clock. Null once it has ended and its run has stopped. */
    nextAt: int53("next_at"),
    /** Set while a replica works on it, until `nextAt`. It fences that replica's statements. */
    holder: uuid(),
    /** The deployment that made the latest attempt. A copy of its database leaves that run alone. */
    deployment: uuid(),
    /** JSON: what names the run on its engine, until the engine has freed it. */
    handle: text(),
    /** Set while a run that deletes files has been given up, and its engine has not confirmed that it stopped. */
    mayRunUntil: int53("may_run_until"),
    /** JSON: the attempt under way, and how far it has come. */
    run: text(),
    /** Its engine shares procedures, and has yet to load the table. The request that loads it clears this. */
    isOpening: boolean("is_opening").notNull().default(false),
    /** The user who asked to cancel it. Besides `isOpening`, only this is written by others than a running job's holder. */
    cancelledBy: text("cancelled_by"),
    /** It may delete the snapshots below this id. It is kept afterwards, since one that is left may lack files. */
    expiresBelow: int53("expires_below"),
    /** JSON text of why it waits, failed or was cancelled. */
    cause: text(),
    /** JSON text of what it is doing, or did. */
    summary: text(),
    /** JSON: the table's figures. */
    before: text(),
    after: text(),
    createdAt: int53("created_at").notNull(),
    startedAt: int53("started_at"),
    endedAt: int53("ended_at"),
  },
  (t) => [
    // Refreshes only read their table, so each copy has its own turn.
    uniqueIndex("jobs_running")
      .on(t.tableId, sql`coalesce(${t.copyId}, ${t.tableId})`)
      .where(sql`${t.state} = 'running'`),
    uniqueIndex("jobs_open")
      .on(t.branchId, t.task, sql`coalesce(${t.copyId}, ${t.branchId})`)
      .where(sql`${t.state} in ('queued', 'running')`),
    index("jobs_next").on(t.nextAt).where(sql`${t.nextAt} is not null`),
    index("jobs_table").on(t.tableId, t.createdAt),
    index("jobs_catalog").on(t.catalogId, t.createdAt, t.id),
    index("jobs_ended").on(t.endedAt).where(sql`${t.endedAt} is not null`),
    index("jobs_ageing").on(t.endedAt).where(sql`${t.task} <> 'removeOrphans' or ${t.state} <> 'succeeded'`),
  ],
);

export type JobRow = typeof jobs.$inferSelect;

/** Queued or running. With constants, so that the planner can use `jobs_open`. */
export const isOpenJob: SQL = sql`${jobs.state} in ('queued', 'running')`;

/** All but the record of an orphan clean-up, without which an idle table would be cleaned up again. */
export const isAgeingJob: SQL = sql`(${jobs.task} <> 'removeOrphans' or ${jobs.state} <> 'succeeded')`;
