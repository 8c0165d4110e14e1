import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { batched } from "../../db/batch.ts";
import { EPOCH_ID, type Epoch, epochWithId } from "../../db/epoch.ts";
import { isUnchangedSince, type Moment, momentNow } from "../../db/only-client.ts";
import { memoizePer, type Replica } from "../../db/replica.ts";
import { objects } from "../../db/schema/objects.ts";
import { serverState } from "../../db/schema/server.ts";
import { type BranchRow, tables } from "../../db/schema/tables.ts";
import type { Context } from "../core/context.ts";
import type { BranchRows, TableLookup, TableRow } from "./table.ts";

// The table cache. An entry is used only after the database has confirmed its stamp, in a statement that was sent after
// the request arrived, so a reply is never stale. A database's only client need not ask while it has written nothing
// that could matter.

export interface CachedTable {
  readonly key: string;
  readonly stamp: string;
  readonly lookup: TableLookup;
  /** When the statement was sent that last found it, and its epoch, to be current. */
  confirmed: Moment;
  /** That statement's `VISIBLE_TRANSACTIONS`. */
  confirmedAmong?: string | null;
}

/** The rows that a commit has written, but for the texts that its request has already. */
export interface CommittedRows {
  readonly tableStamp: string;
  readonly table: TableRow;
  readonly branch: Omit<BranchRow, "definition" | "head">;
}

/** What a request learns from its first statement. */
export interface Prefetched {
  readonly epoch: Epoch;
  /** The table that the request names, as that statement saw it. */
  readonly table?: CachedTable | undefined;
}

/** Differs once any of the three rows has been written. A change to a branch always writes its table's row. */
export function stampOf(database: SQLWrapper, object: SQLWrapper, table: SQLWrapper): SQL<string> {
  return sql`${database}.xmin::text || ' ' || ${object}.xmin::text || ' ' || ${table}.xmin::text`;
}

const CAPACITY_BYTES = 16_000_000;
const ROW_OVERHEAD = 1_500;
/** So that a sweep over more tables than fit neither empties the cache nor fills the heap with evicted ones. */
const ADMIT_ONE_IN = 16;

const cacheOf = memoizePer<Epoch, LRUCache<string, CachedTable>>(() => new LRUCache({ maxSize: CAPACITY_BYTES }));
const offeredWhenFull = memoizePer<Epoch, { count: number }>(() => ({ count: 0 }));

export function cacheTable(epoch: Epoch, table: CachedTable): void {
  const { branch } = table.lookup;
  const size = ROW_OVERHEAD + 2 * ((branch?.definition.length ?? 0) + (branch?.head?.length ?? 0));
  const fits = cacheOf(epoch).calculatedSize + size <= CAPACITY_BYTES || cacheOf(epoch).has(table.key);
  if (fits || ++offeredWhenFull(epoch).count % ADMIT_ONE_IN === 0) cacheOf(epoch).set(table.key, table, { size });
}

/** Brings a cached table up to date with a commit of this replica, so that the next request need not read it. */
export function cacheCommit(
  { services: replica, epoch }: Context,
  key: string,
  tableStamp: string,
  { table, branch }: BranchRows,
): void {
  const before = cacheOf(epoch).peek(key);
  if (before?.lookup.branch?.id !== branch.id) return;
  const { database, object } = before.lookup;
  cacheTable(epoch, {
    key,
    stamp: before.stamp.replace(/\d+$/, tableStamp),
    lookup: { database, object, table, branch },
    confirmed: isUnchangedSince(replica, before.confirmed) ? momentNow(replica) : undefined,
  });
}

/**
 * Two statements with the same value see the same rows. Null where that does not hold: the text leaves out a transaction's
 * own writes, and on a standby the transactions that are running.
 */
const VISIBLE_TRANSACTIONS = sql<string | null>`case
  when pg_current_xact_id_if_assigned() is null and not pg_is_in_recovery() then pg_current_snapshot()::text end`;

/** It looks at the tables' rows only if a transaction has ended since they were confirmed. */
const stampReader = memoizePer((replica: Replica) => {
  const stamps = sql<string | null>`case when ${VISIBLE_TRANSACTIONS} = ${sql.placeholder("among")}::text then null
    else array_to_string(array(
      select (
        select ${stampOf(sql`parent`, objects, tables)} from ${objects}, ${tables}, ${objects} as parent
        where ${objects}.id = wanted and ${tables}.id = wanted and parent.id = ${objects}.parent_id)
      from unnest((select ${sql.placeholder("ids")}::text::uuid[])) as wanted), ',', '') end`;
  const query = replica.db
    .select({ epochId: EPOCH_ID, among: VISIBLE_TRANSACTIONS, stamps })
    .from(serverState)
    .prepare("table_stamps");
  return batched(replica, async (cached: CachedTable[]) => {
    const among = cached[0]?.confirmedAmong ?? null;
    const [row] = await query.execute({
      ids: `{${cached.map(({ lookup }) => lookup.table.id).join()}}`,
      among: cached.every(({ confirmedAmong }) => confirmedAmong === among) ? among : null,
    });
    if (!row) return [];
    const epoch = epochWithId(replica, row.epochId);
    const stamps = row.stamps?.split(",") ?? cached.map(({ stamp }) => stamp);
    return stamps.map((stamp) => ({ epoch, stamp, among: row.among }));
  });
});

/** Replies that are written one after the other wake their clients far less often than those between which a request is read. */
const endOfTurn = memoizePer((replica: Replica) => batched<void, void>(replica, async () => []));

/** Costs at most one statement, which also reads the epoch. For a table that is not cached it costs none, and is undefined. */
export async function getIfCurrent(replica: Replica, epoch: Epoch, key: string): Promise<Prefetched | undefined> {
  const table = cacheOf(epoch).get(key);
  if (!table) return undefined;
  if (isUnchangedSince(replica, table.confirmed, table.lookup.table.id)) {
    await endOfTurn(replica)();
    return { epoch, table };
  }
  const sent = momentNow(replica);
  const now = await stampReader(replica)(table);
  if (!now) return undefined;
  if (now.epoch === epoch && now.stamp === table.stamp) {
    table.confirmed = sent;
    table.confirmedAmong = now.among;
    return { epoch, table };
  }
  if (cacheOf(epoch).peek(key) === table) cacheOf(epoch).delete(key);
  return { epoch: now.epoch };
}
