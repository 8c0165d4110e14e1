import { sql } from "drizzle-orm";
import { bigserial, boolean, check, index, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { int53 } from "../columns.ts";

export const auditEntries = pgTable(
  "audit_entries",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    /**
     * The entry's place in the feed. Ids are not committed in order, so a reader who followed them would skip some.
     * Positions are given out afterwards, to committed entries, under a lock that writers never take.
     */
    position: int53("position"),
    time: int53("time").notNull(),
    actor: text().notNull(),
    operation: text().notNull(),
    outcome: text({ enum: ["changed", "issued", "refused"] }).notNull(),
    catalog: text(),
    resourceType: text("resource_type"),
    resourceName: text("resource_name"),
    requestId: text("request_id").notNull(),
    /** JSON object. */
    detail: text().notNull(),
  },
  (t) => [
    uniqueIndex("audit_position").on(t.position).where(sql`${t.position} is not null`),
    index("audit_unplaced").on(t.id).where(sql`${t.position} is null`),
    index("audit_refusals").on(t.position).where(sql`${t.outcome} = 'refused' and ${t.position} is not null`),
  ],
);

/** One row, which is the lock that sequencers and pruners take. */
export const auditState = pgTable(
  "audit_state",
  {
    only: boolean().primaryKey().default(true),
    /** The last position given out. Kept here, since the entry that had it may be pruned. */
    position: int53("position").notNull().default(0),
    /** How many entries with a position there are, so that the bounds are kept without counting. */
    changes: int53("changes").notNull().default(0),
    refusals: int53("refusals").notNull().default(0),
  },
  (t) => [check("audit_state_only", sql`${t.only}`)],
);
