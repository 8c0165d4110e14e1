import type { DataFiles } from "../../catalog/core/services.ts";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";

export interface Connection {
  readonly db: Database;
  /** Only for the embedded database on disk. */
  readonly dataFiles?: DataFiles | undefined;
  /** Only for a pool. */
  readonly reconnect?: Replica["reconnect"];
  /** Only for the embedded database. */
  readonly writesFinished?: Replica["writesFinished"];
  /** Lets running statements finish first. */
  close(): Promise<void>;
}
