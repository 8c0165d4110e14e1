import { and, eq, isNotNull, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import { tables } from "../../db/schema/tables.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { STORAGE_DEADLINE_MS } from "../../storage/store.ts";
import type { Precondition } from "../core/objects/write.ts";
import type { Intent } from "./intent.ts";

// A lease gives one request the table to itself. It lives in the table's row, and every statement here is one
// compare-and-set on that row. Until an intent is recorded under it, a lease is called a hold.

/** No write to storage begins later than this after the lease was last renewed. */
const RENEW_EVERY_MS = 500;
/** So a write has landed or failed before the lease under which it began has ended. */
export const LEASE_MS = RENEW_EVERY_MS + STORAGE_DEADLINE_MS + 1_500;
/** How long a commit's own replica may be silent before another one helps. */
const HELP_AFTER_MS = 1_000;

export interface Lease {
  readonly tableId: string;
  readonly holder: string;
  /** By this replica's clock, from before the renewing statement was sent. */
  renewedAt: number;
  stepsDone: number;
}

/** Somebody else has finished the intent, or has taken it over. */
export class LeaseLost extends Error {}

function fromNow(milliseconds: number): SQL {
  return sql`${databaseNow} + ${sql.raw(String(milliseconds))}`;
}

const nextVersion = sql`${tables.version} + 1`;
export const leaseEnd = fromNow(LEASE_MS);

export const RELEASED = {
  holder: sql`null`,
  leaseUntil: sql`null`,
  intentKind: sql`null`,
  intent: sql`null`,
  stepsDone: sql`0`,
  shared: sql`false`,
  version: nextVersion,
};

export function newLease(replica: Replica, tableId: string): Lease {
  return { tableId, holder: replica.newId(), renewedAt: replica.now(), stepsDone: 0 };
}

export function heldBy({ tableId, holder }: Pick<Lease, "tableId" | "holder">): SQL | undefined {
  return and(eq(tables.id, tableId), eq(tables.holder, holder));
}

async function compareAndSet(
  db: Database,
  where: SQL | undefined,
  values: Parameters<ReturnType<typeof db.update<typeof tables>>["set"]>[0],
): Promise<boolean> {
  return (await db.update(tables).set(values).where(where).returning({ id: tables.id })).length > 0;
}

/**
 * Keeps other changes off the table while one is planned. Nothing is recorded yet, so an expired hold is simply
 * cleared.
 */
export async function tryHold(replica: Replica, tableId: string, milliseconds: number): Promise<Lease | undefined> {
  const lease = newLease(replica, tableId);
  const values = { holder: lease.holder, leaseUntil: fromNow(milliseconds), version: nextVersion };
  return (await compareAndSet(replica.db, and(eq(tables.id, tableId), isNull(tables.holder)), values))
    ? lease
    : undefined;
}

/** Gives a hold at least this long from now. False if it has been lost, or has an intent by now. */
export function prolongHold({ db }: Replica, lease: Lease, milliseconds: number): Promise<boolean> {
  const leaseUntil = sql`greatest(${tables.leaseUntil}, ${fromNow(milliseconds)})`;
  return compareAndSet(db, and(heldBy(lease), isNull(tables.intent)), { leaseUntil });
}

/** Makes a hold last until a write to storage that begins now has landed or failed. False if it has been lost. */
export function extendHold({ db }: Replica, lease: Lease): Promise<boolean> {
  return compareAndSet(db, heldBy(lease), { leaseUntil: leaseEnd });
}

export function recordIntent(
  replica: Replica,
  lease: Lease,
  intent: Intent,
  precondition?: Precondition,
): Promise<boolean> {
  lease.renewedAt = replica.now();
  const values = { intentKind: intent.kind, intent: stringifyJson(intent), leaseUntil: leaseEnd };
  if (!precondition) return compareAndSet(replica.db, heldBy(lease), values);
  return replica.db.transaction(async (tx) => {
    const recorded = await compareAndSet(tx, heldBy(lease), values);
    if (recorded) await precondition(tx);
    return recorded;
  });
}

export function makeRenewalDue(lease: Lease): void {
  lease.renewedAt = Number.NEGATIVE_INFINITY;
}

export function needsRenewal(replica: Replica, lease: Lease): boolean {
  return Math.abs(replica.now() - lease.renewedAt) > RENEW_EVERY_MS;
}

/**
 * Call it before every write to storage. It renews the lease if that is due, and then also records how many steps are
 * done.
 */
export async function renewLease(replica: Replica, lease: Lease): Promise<void> {
  while (needsRenewal(replica, lease)) {
    const sentAt = replica.now();
    const lateWritesUntil = sql`case when ${tables.shared} then ${leaseEnd} else ${tables.lateWritesUntil} end`;
    const values = { leaseUntil: leaseEnd, stepsDone: lease.stepsDone, lateWritesUntil };
    if (!(await compareAndSet(replica.db, heldBy(lease), values))) throw new LeaseLost();
    lease.renewedAt = sentAt;
    // A database that is always this slow must not stop all work; the lease's margin covers the delay.
    if (replica.now() - sentAt < LEASE_MS - STORAGE_DEADLINE_MS) return;
  }
}

/** Ends the lease and forgets its intent, if `also` holds. */
export function release(db: Database, lease: Pick<Lease, "tableId" | "holder">, also?: SQL): Promise<boolean> {
  return compareAndSet(db, and(heldBy(lease), also), RELEASED);
}

/**
 * Lets any replica take the intent over at once. Only for a holder with no write in flight.
 * @param stepsDone Where that one is to carry on, if not where the lease was last renewed.
 */
export async function yieldLease({ db }: Replica, lease: Lease, stepsDone?: number): Promise<void> {
  await compareAndSet(db, and(heldBy(lease), eq(tables.shared, false)), { leaseUntil: 0, stepsDone });
}

const expired = lt(tables.leaseUntil, databaseNow);

/** Takes a table that is being purged, once nothing can still be writing to it. An unfinished intent is discarded. */
export async function seize(replica: Replica, tableId: string): Promise<Lease | undefined> {
  const lease = newLease(replica, tableId);
  const quiet = and(or(isNull(tables.holder), expired), sql`coalesce(${tables.lateWritesUntil}, 0) < ${databaseNow}`);
  const values = { ...RELEASED, holder: lease.holder, leaseUntil: leaseEnd };
  return (await compareAndSet(replica.db, and(eq(tables.id, tableId), quiet), values)) ? lease : undefined;
}

const needsHelp = and(
  eq(tables.intentKind, "commit"),
  eq(tables.shared, false),
  lt(tables.leaseUntil, fromNow(LEASE_MS - HELP_AFTER_MS)),
);

/** Tables whose holder seems to have died. */
export const abandoned = and(isNotNull(tables.holder), or(expired, needsHelp));

export function clearExpiredHold(db: Database, lease: Pick<Lease, "tableId" | "holder">): Promise<boolean> {
  return release(db, lease, and(isNull(tables.intent), expired));
}

/**
 * Takes over an intent whose lease has ended. A commit need not wait for that, since everyone would write the same
 * bytes: one helper may share it, and then either of them finalises.
 */
export async function takeOver(
  replica: Replica,
  found: Pick<Lease, "tableId" | "holder">,
): Promise<{ lease: Lease; intent: Intent; lastChange: string | null } | undefined> {
  const fresh = newLease(replica, found.tableId);
  // The clock is read once, so that all three columns agree on which of the two cases this is.
  const isOver = sql`${tables.leaseUntil} < (extract(epoch from statement_timestamp()) * 1000)::bigint`;
  const [row] = await replica.db
    .update(tables)
    .set({
      holder: sql`case when ${isOver} then ${fresh.holder}::uuid else ${tables.holder} end`,
      shared: sql`not (${isOver})`,
      lateWritesUntil: sql`case when ${isOver} then coalesce(${tables.lateWritesUntil}, 0) else ${leaseEnd} end`,
      leaseUntil: leaseEnd,
    })
    .where(and(heldBy(found), isNotNull(tables.intent), or(isOver, needsHelp)))
    .returning({
      holder: tables.holder,
      intent: tables.intent,
      stepsDone: tables.stepsDone,
      lastChange: tables.lastChange,
    });
  if (!row?.holder || !row.intent) return undefined;
  return {
    lease: { ...fresh, holder: row.holder, stepsDone: row.stepsDone },
    intent: parseStored(row.intent),
    lastChange: row.lastChange,
  };
}
