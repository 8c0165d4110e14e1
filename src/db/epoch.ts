import { sql } from "drizzle-orm";
import { batched } from "./batch.ts";
import type { Database } from "./database.ts";
import { isUnchangedSince, type Moment, momentNow } from "./only-client.ts";
import { memoizePer, perProcess, type Replica } from "./replica.ts";
import { noticeRevocations, withRevocation } from "./revocations.ts";
import { serverState } from "./schema/server.ts";

/**
 * A period in which identities, grants and catalog settings stay as they are. Caches of them are kept for each epoch
 * with `memoizePer`, and every request reads which epoch it is, so a change holds on all replicas from the next request
 * on.
 */
export interface Epoch {
  readonly id: string;
}

const latest = perProcess<Replica, { epoch?: Epoch; read?: string; confirmed?: Moment }>(() => ({}));

/**
 * The epoch and, after a bar, its revocations. A restart or failover also begins an epoch: the database may have come
 * back without its last changes.
 */
export const EPOCH_ID = sql<string>`${serverState.epoch} || ' ' || pg_postmaster_start_time() || '|' || ${serverState.revocations}`;

/** @param read `EPOCH_ID`, as it has just been read. */
export function epochWithId(replica: Replica, read: string): Epoch {
  const seen = latest(replica);
  if (seen.epoch && seen.read === read) return seen.epoch;
  const [id = "", revocations = ""] = read.split("|");
  if (seen.epoch?.id !== id) seen.epoch = { id };
  noticeRevocations(seen.epoch, revocations);
  seen.read = read;
  return seen.epoch;
}

/** The one that was read last, which may be over. */
export function lastEpoch(replica: Replica): Epoch | undefined {
  return latest(replica).epoch;
}

const reader = memoizePer((replica: Replica) => {
  const query = replica.db.select({ id: EPOCH_ID }).from(serverState).prepare("epoch");
  return batched<void, Epoch>(replica, async (readers) => {
    const sent = momentNow(replica);
    const [read] = await query.execute();
    const epoch = read && epochWithId(replica, read.id);
    latest(replica).confirmed = sent;
    return readers.map(() => epoch);
  });
});

export async function currentEpoch(replica: Replica): Promise<Epoch> {
  const last = latest(replica);
  const epoch = isUnchangedSince(replica, last.confirmed) ? last.epoch : await reader(replica)();
  if (!epoch) throw new Error("The database has not been initialised. Run `lakeward migrate`.");
  return epoch;
}

/**
 * Call it inside the transaction that changes something cached. From this call on, such transactions run one at a time.
 */
export async function beginEpoch(tx: Database): Promise<void> {
  await tx.update(serverState).set({ epoch: sql`gen_random_uuid()`, revocations: "" });
}

/**
 * In place of `beginEpoch`, for revoking or marking a credential. Any user can revoke their own at will, so replicas forget
 * only what they know of that user's. It waits for and holds up other transactions as `beginEpoch` does.
 */
export async function announceRevocation(tx: Database, user: string, changeId: string): Promise<void> {
  const [state] = await tx.select({ revocations: serverState.revocations }).from(serverState).for("no key update");
  const revocations = withRevocation(state?.revocations ?? "", user, changeId);
  if (revocations === undefined) return beginEpoch(tx);
  await tx.update(serverState).set({ revocations });
}
