import type { Database } from "../../db/database.ts";

export interface Connection {
  readonly db: Database;
  /** Lets running statements finish first. */
  close(): Promise<void>;
}
