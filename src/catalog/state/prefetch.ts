import { currentEpoch, lastEpoch } from "../../db/epoch.ts";
import type { Replica } from "../../db/replica.ts";
import { getIfCurrent, type Prefetched } from "./cache.ts";
import { type TableRef, tableKey } from "./ref.ts";

/** The table that a request is going to open. Saying so only saves a round trip to the database. */
export interface ExpectedTable {
  readonly catalog: string;
  readonly ref: TableRef;
}

/** Reads the epoch and, in the same round trip, confirms the expected table if it is cached. */
export async function prefetch(replica: Replica, table: ExpectedTable | undefined): Promise<Prefetched> {
  const last = lastEpoch(replica);
  const withTable = last && table && (await getIfCurrent(replica, last, tableKey(table.catalog, table.ref)));
  return withTable ?? { epoch: await currentEpoch(replica) };
}
