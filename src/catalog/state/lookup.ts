import type { SQL } from "drizzle-orm";
import { and, eq, isNull, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { alias } from "drizzle-orm/pg-core";
import { batched } from "../../db/batch.ts";
import { EPOCH_ID, epochWithId } from "../../db/epoch.ts";
import { momentNow } from "../../db/only-client.ts";
import type { Replica } from "../../db/replica.ts";
import { memoizePer } from "../../db/replica.ts";
import { objects } from "../../db/schema/objects.ts";
import { serverState } from "../../db/schema/server.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import { notFound } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { isStorable } from "../core/names.ts";
import { cacheTable, getIfCurrent, stampOf } from "./cache.ts";
import type { TableRef } from "./ref.ts";
import { tableKey } from "./ref.ts";
import type { TableLookup, TableState } from "./table.ts";
import { branchResource, hasBranch, isDropped, TABLE_COLUMNS } from "./table.ts";

const databases = alias(objects, "databases");

const stateColumns = { database: databases, object: objects, table: TABLE_COLUMNS, branch: branches };

const byId = memoizePer(({ db }: Replica) =>
  db
    .select(stateColumns)
    .from(tables)
    .innerJoin(objects, eq(objects.id, tables.id))
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .leftJoin(branches, and(eq(branches.tableId, tables.id), eq(branches.name, sql.placeholder("branch"))))
    .where(eq(tables.id, sql.placeholder("id")))
    .prepare("table_by_id"),
);

/** Also finds a table that is in the trash. */
export async function lookUpById(replica: Replica, id: string, branch: string): Promise<TableLookup | undefined> {
  const [found] = await byId(replica).execute({ id, branch });
  return found;
}

/** The same branch as it is now. A table or branch that has been dropped since is not found. */
export async function reload(replica: Replica, state: TableState): Promise<TableState> {
  const found = await lookUpById(replica, state.table.id, state.branch.name);
  if (found && hasBranch(found) && found.branch.id === state.branch.id && isDropped(found) === isDropped(state))
    return found;
  const { type, name } = branchResource(state, state.branch.name);
  throw notFound(type, name);
}

type Name = readonly [catalogId: string, database: string, table: string, branch: string];

const names: SQL = sql`(
  select n::int - 1 as position, (key->>0)::uuid as catalog, key->>1 as database, key->>2 as name, key->>3 as branch
  from json_array_elements(${sql.placeholder("names")}::text::json) with ordinality as names(key, n)
) as wanted`;

function isNamed(row: typeof objects | typeof databases, parent: SQL, kind: SQL, name: SQL): SQL | undefined {
  return and(eq(row.parentId, parent), eq(row.kind, kind), eq(row.name, name), isNull(row.droppedAt));
}

const byName = memoizePer((replica: Replica) => {
  const { db } = replica;
  // One index probe. Given a plain join, a planner that has not yet seen a database's tables reads them all.
  const probe = <Alias extends string>(from: PgTable, as: Alias, where: SQL | undefined) =>
    db.select({ row: sql`*, xmin` }).from(from).where(sql`${where} limit 1`).as(as);
  const query = db
    .select({
      position: sql<number>`wanted.position`,
      epochId: sql<string>`(select ${EPOCH_ID} from ${serverState})`,
      stamp: stampOf(databases, objects, tables),
      ...stateColumns,
    })
    .from(names)
    .crossJoinLateral(
      probe(databases, "databases", isNamed(databases, sql`wanted.catalog`, sql`'DATABASE'`, sql`wanted.database`)),
    )
    .crossJoinLateral(probe(objects, "objects", isNamed(objects, sql`${databases.id}`, sql`'TABLE'`, sql`wanted.name`)))
    .crossJoinLateral(probe(tables, "tables", eq(tables.id, objects.id)))
    .leftJoinLateral(
      probe(branches, "branches", and(eq(branches.tableId, tables.id), eq(branches.name, sql`wanted.branch`))),
      sql`true`,
    )
    .prepare("table_states");
  return batched(replica, async (wanted: Name[]) => {
    const rows: (TableLookup & { epochId: string; stamp: string })[] = [];
    for (const row of await query.execute({ names: JSON.stringify(wanted) })) rows[row.position] = row;
    return rows;
  });
});

/** The table as it is now. */
export async function lookUp(
  { services, epoch, catalog }: CatalogContext,
  ref: TableRef,
): Promise<TableLookup | undefined> {
  const key = tableKey(catalog.name, ref);
  const cached = ref.prefetched?.key === key ? ref.prefetched : (await getIfCurrent(services, epoch, key))?.table;
  if (cached) return cached.lookup;
  const name: Name = [catalog.id, ref.database, ref.object, ref.branch];
  const confirmed = momentNow(services);
  // One name that the database cannot hold would fail the whole batch.
  const lookup = name.every(isStorable) ? await byName(services)(name) : undefined;
  if (!lookup) return undefined;
  const isSameEpoch = epochWithId(services, lookup.epochId) === epoch;
  if (isSameEpoch) cacheTable(epoch, { key, stamp: lookup.stamp, lookup, confirmed });
  return lookup;
}
