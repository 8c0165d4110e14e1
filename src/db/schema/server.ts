import { sql } from "drizzle-orm";
import { boolean, check, pgTable, uuid } from "drizzle-orm/pg-core";

/** One row. */
export const serverState = pgTable(
  "server_state",
  {
    only: boolean().primaryKey().default(true),
    /** Replaced in every transaction that changes what replicas cache: identities, grants and catalog settings. */
    epoch: uuid().notNull().defaultRandom(),
    /** Set by a restore, until `doctor` has compared the database with storage. */
    purgePaused: boolean("purge_paused").notNull().default(false),
  },
  (t) => [check("server_state_only", sql`${t.only}`)],
);
