import { pgTable, text, uuid } from "drizzle-orm/pg-core";
import { int53 } from "../columns.ts";
import { jobs } from "./jobs.ts";

/** What an engine signs in with: for one attempt of one job, or, with no job, for the test of an engine. */
export const jobTokens = pgTable("job_tokens", {
  /** SHA-256 of the token, in hex. */
  hash: text().primaryKey(),
  jobId: uuid("job_id")
    .unique()
    .references(() => jobs.id, { onDelete: "cascade" }),
  /** The deployment, and the names, location, schema and rollbacks of the table. The token works while they stay. */
  binding: text(),
  /** On the database's clock. */
  expiresAt: int53("expires_at").notNull(),
});
