import { sql } from "drizzle-orm";
import { boolean, check, pgTable, text, uuid } from "drizzle-orm/pg-core";

/** One row. */
export const serverState = pgTable(
  "server_state",
  {
    only: boolean().primaryKey().default(true),
    /** Replaced in every transaction that changes what replicas cache: identities, grants and catalog settings. */
    epoch: uuid().notNull().defaultRandom(),
    /** Which database these rows were in when they were last known to match storage. A restored copy differs. */
    checkedIn: text("checked_in").notNull().default(""),
  },
  (t) => [check("server_state_only", sql`${t.only}`)],
);
