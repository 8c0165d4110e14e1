import type { DataFiles } from "../../catalog/core/services.ts";
import type { Database } from "../../db/database.ts";

export interface Connection {
  readonly db: Database;
  /** Only for the embedded database on disk. */
  readonly dataFiles?: DataFiles | undefined;
  /** Lets running statements finish first. */
  close(): Promise<void>;
}
