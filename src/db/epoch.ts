import { sql } from "drizzle-orm";
import { batched } from "./batch.ts";
import type { Database } from "./database.ts";
import { lasting, type Replica, scoped } from "./replica.ts";
import { serverState } from "./schema/server.ts";

/**
 * A period in which identities, grants and catalog settings stay as they are. Caches of them are `scoped` to an
 * epoch, and every request reads which epoch it is, so a change holds on all replicas from the next request on.
 */
export interface Epoch {
  readonly id: string;
}

const latest = lasting<Replica, { epoch?: Epoch | undefined }>(() => ({}));

const reader = scoped((replica: Replica) => {
  // A restart or failover also begins an epoch: the database may have come back without its last changes.
  const query = replica.db
    .select({ id: sql<string>`${serverState.epoch} || ' ' || pg_postmaster_start_time()` })
    .from(serverState)
    .prepare("epoch");
  const seen = latest(replica);
  return batched<void, Epoch>(replica, async (readers) => {
    const [read] = await query.execute();
    if (read?.id !== seen.epoch?.id) seen.epoch = read;
    return readers.map(() => seen.epoch);
  });
});

export async function currentEpoch(replica: Replica): Promise<Epoch> {
  const epoch = await reader(replica)();
  if (!epoch) throw new Error("The database has not been initialised. Run `lakeward migrate`.");
  return epoch;
}

/** Call it inside the transaction that changes something cached. Such transactions take turns from this call on. */
export async function beginEpoch(tx: Database): Promise<void> {
  await tx.update(serverState).set({ epoch: sql`gen_random_uuid()` });
}
