import { currentEpoch, type Epoch, lastEpoch } from "../../db/epoch.ts";
import type { Replica } from "../../db/replica.ts";
import { knownCatalog } from "../core/catalog-settings.ts";
import { getIfCurrent, type Prefetched } from "./cache.ts";
import { readTable } from "./lookup.ts";
import type { TableRef } from "./ref.ts";
import { tableKey } from "./ref.ts";

/** The table that a request is going to open. Saying so only saves a round trip to the database. */
export interface ExpectedTable {
  readonly catalog: string;
  readonly ref: TableRef;
  /** It has probably changed since it was last read, as the table of a commit has. */
  readonly changing: boolean;
}

async function readAhead(
  replica: Replica,
  last: Epoch,
  { catalog, ref }: ExpectedTable,
): Promise<Prefetched | undefined> {
  const known = knownCatalog(last, catalog);
  const read = known && (await readTable(replica, known, ref));
  // In another epoch, the catalog's name may stand for another catalog.
  return read && (read.epoch === last ? read : { epoch: read.epoch });
}

/** Reads the epoch and, in the same round trip, reads or confirms the expected table. */
export async function prefetch(replica: Replica, table: ExpectedTable | undefined): Promise<Prefetched> {
  const last = lastEpoch(replica);
  const withTable =
    last &&
    table &&
    (await (table.changing
      ? readAhead(replica, last, table)
      : getIfCurrent(replica, last, tableKey(table.catalog, table.ref))));
  return withTable ?? { epoch: await currentEpoch(replica) };
}
