import { sql } from "drizzle-orm";
import { bigserial, boolean, check, index, jsonb, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { EventType } from "../../generated/types.ts";
import { int53 } from "../columns.ts";
import type { ChangeType } from "./events.ts";

export const auditEntries = pgTable(
  "audit_entries",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    /**
     * The entry's place in the feed. Ids are not committed in order, so a reader who followed them would skip some.
     * Positions are given out afterwards, to committed entries, under a lock that writers never take.
     */
    position: int53("position"),
    /** The part of the log's room that it counts against, and its place there. Given out with the position. */
    share: text({ enum: ["changes", "refusals", "anonymous", "events"] }),
    ordinal: int53("ordinal"),
    time: int53("time").notNull(),
    /** Empty if the request was not authenticated. */
    actor: text().notNull(),
    operation: text().notNull(),
    /** `observed`: the entry only carries the event of a change that is not audited. It is never listed. */
    outcome: text({ enum: ["changed", "issued", "refused", "observed"] }).notNull(),
    catalog: text(),
    resourceType: text("resource_type"),
    resourceName: text("resource_name"),
    /** The object that bore `resourceName` then. The entry outlasts it, so this is no foreign key. */
    objectId: uuid("object_id"),
    /** When a database is dropped, restored or purged: the full name of all that went with it, by id. */
    members: jsonb().$type<Record<string, string>>(),
    requestId: text("request_id").notNull(),
    /** JSON object. */
    detail: text().notNull(),
    /** The change event: what happened to `objectId`. Without a branch, it may concern any of a table's. */
    event: text().$type<ChangeType>(),
    branchId: uuid("branch_id"),
    /** Set if it is an event of the public feed, with the names that its object and that one's database had then. */
    feedType: text("feed_type").$type<EventType>(),
    feedDatabase: text("feed_database"),
    feedName: text("feed_name"),
    /** JSON object. */
    feedData: text("feed_data"),
    /** Of a drop or a rename: the principals that could read the object. They are told even if they no longer can. */
    feedReaders: text("feed_readers").array(),
  },
  (t) => [
    uniqueIndex("audit_position").on(t.position).where(sql`${t.position} is not null`),
    index("audit_unplaced").on(t.id).where(sql`${t.position} is null`),
    index("audit_share").on(t.share, t.ordinal).where(sql`${t.share} is not null`),
    // None of these takes an entry as a commit writes it, so none slows a commit.
    index("audit_names").on(t.resourceName).where(sql`${t.objectId} is not null and ${t.operation} <> 'commitTable'`),
    index("audit_members").on(t.id).where(sql`${t.members} is not null`),
    index("audit_feed").on(t.objectId, t.position).where(sql`${t.feedType} is not null and ${t.position} is not null`),
  ],
);

/** One row, which is the lock that sequencers and pruners take. */
export const auditState = pgTable(
  "audit_state",
  {
    only: boolean().primaryKey().default(true),
    /** The last position given out. Kept here, since the entry that had it may be pruned. */
    position: int53("position").notNull().default(0),
    /** The highest position of a pruned event. A reader whose cursor is below it has missed some. */
    prunedThrough: int53("pruned_through").notNull().default(0),
  },
  (t) => [check("audit_state_only", sql`${t.only}`)],
);
