import { sql } from "drizzle-orm";
import { boolean, check, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { int53 } from "../columns.ts";

/** One row. */
export const serverState = pgTable(
  "server_state",
  {
    only: boolean().primaryKey().default(true),
    /** Replaced in every transaction that changes what replicas cache: identities, grants and catalog settings. */
    epoch: uuid().notNull().defaultRandom(),
    /** The users who have lost a credential in this epoch, in the form that `revocations.ts` gives. */
    revocations: text().notNull().default(""),

    /** The id by which warehouses name their owner. A database that finds itself to be a copy takes a new one. */
    deployment: uuid().notNull().defaultRandom(),
    /** The database in which `deployment` was given out. A restored copy differs. */
    checkedIn: text("checked_in").notNull().default(""),
    /** For the embedded database: what tells its files from a copy of them. Null until it is first opened. */
    databaseFiles: text("database_files"),
    /** Where the embedded database's data directory was at the last start, and what tells it from a copy. */
    dataDirectory: text("data_directory"),
    dataDirectoryId: text("data_directory_id"),

    /** The last heartbeat that was written to the warehouses, and the token that the next one will carry. */
    heartbeat: int53("heartbeat").notNull().default(0),
    heartbeatToken: uuid("heartbeat_token").notNull().defaultRandom(),
    nextHeartbeatToken: uuid("next_heartbeat_token").notNull().defaultRandom(),
    heartbeatDue: int53("heartbeat_due").notNull().default(0),
    /** When the database server that scheduled that heartbeat had started. */
    heartbeatServer: text("heartbeat_server"),
  },
  (t) => [check("server_state_only", sql`${t.only}`)],
);
