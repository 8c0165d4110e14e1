import { and, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import { alias, type PgSelect } from "drizzle-orm/pg-core";
import { LRUCache } from "lru-cache";
import { batched } from "../../db/batch.ts";
import type { Epoch } from "../../db/epoch.ts";
import { type Replica, scoped } from "../../db/replica.ts";
import { objects } from "../../db/schema/objects.ts";
import { type BranchRow, branches, tables } from "../../db/schema/tables.ts";
import { type ErrorResource, notFound } from "../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import {
  definitionOf,
  SCHEMA_VERSION,
  type StoredSchema,
  type TableDefinition,
} from "../../paimon/schema/table-schema.ts";
import type { CatalogContext } from "../context.ts";
import { isStorable } from "../names.ts";
import type { Member } from "../objects/guard.ts";
import { nameOnBranch, type TableRef } from "./ref.ts";

const { intent: _intent, stepsDone: _stepsDone, ...tableColumns } = getTableColumns(tables);
export type TableRow = Omit<typeof tables.$inferSelect, "intent" | "stepsDone">;

/** A table as one statement saw it. `branch` is null if the table has no such branch. */
export interface TableLookup extends Member {
  readonly table: TableRow;
  readonly branch: BranchRow | null;
}

export interface TableState extends TableLookup {
  readonly branch: BranchRow;
}

export function hasBranch(lookup: TableLookup): lookup is TableState {
  return lookup.branch !== null;
}

export function isPaimonTable({ object }: Member): boolean {
  return object.subtype === "table" || object.subtype === "materialized-table";
}

export function branchResource({ database, object }: Member, branch: string): ErrorResource {
  return { type: "TABLE", name: `${database.name}.${nameOnBranch(object.name, branch)}` };
}

export function schemaOf(branch: BranchRow): StoredSchema {
  const { schemaId: id, highestFieldId, schemaTime: timeMillis } = branch;
  return {
    ...parseStored<TableDefinition>(branch.definition),
    version: SCHEMA_VERSION,
    id,
    highestFieldId,
    timeMillis,
  };
}

export function schemaColumns(
  schema: StoredSchema,
): Pick<BranchRow, "schemaId" | "definition" | "highestFieldId" | "schemaTime"> {
  const { id: schemaId, highestFieldId, timeMillis: schemaTime } = schema;
  return { schemaId, definition: stringifyJson(definitionOf(schema)), highestFieldId, schemaTime };
}

const databases = alias(objects, "databases");
const stateColumns = { database: databases, object: objects, table: tableColumns, branch: branches };

const byId = scoped(({ db }: Replica) =>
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

export function isDropped({ database, object }: Member): boolean {
  return object.droppedAt !== null || database.droppedAt !== null;
}

/** The same branch as it is now. A table or branch that has been dropped since is not found. */
export async function reload(replica: Replica, state: TableState): Promise<TableState> {
  const found = await lookUpById(replica, state.table.id, state.branch.name);
  if (found && hasBranch(found) && found.branch.id === state.branch.id && isDropped(found) === isDropped(state))
    return found;
  const { type, name } = branchResource(state, state.branch.name);
  throw notFound(type, name);
}

type Key = readonly [catalogId: string, database: string, table: string, branch: string];

/** The idle condition makes the planner expect one key, so that it probes the indexes whatever the tables' sizes. */
const keys: SQL = sql`(
  select n::int - 1 as position, (key->>0)::uuid as catalog, key->>1 as database, key->>2 as name, key->>3 as branch
  from json_array_elements(${sql.placeholder("keys")}::text::json) with ordinality as keys(key, n) where n = n + 0
) as wanted`;
const position = sql<number>`wanted.position`;
/** Differs once any of the three rows has been written. A change to a branch always writes its table's row. */
const stamp = sql<string>`${databases}.xmin::text || ' ' || ${objects}.xmin::text || ' ' || ${tables}.xmin::text`;

function joinByName<Query extends PgSelect>(query: Query) {
  const named = (row: typeof objects | typeof databases, parent: SQL, kind: SQL, name: SQL): SQL | undefined =>
    and(eq(row.parentId, parent), eq(row.kind, kind), eq(row.name, name), isNull(row.droppedAt));
  return query
    .innerJoin(databases, named(databases, sql`wanted.catalog`, sql`'DATABASE'`, sql`wanted.database`))
    .innerJoin(objects, named(objects, sql`${databases.id}`, sql`'TABLE'`, sql`wanted.name`))
    .innerJoin(tables, eq(tables.id, objects.id));
}

interface Stamped extends TableLookup {
  readonly stamp: string;
}

function batchedByName<Row extends { position: number }>(
  replica: Replica,
  query: { execute(values: { keys: string }): Promise<Row[]> },
): (key: Key) => Promise<Row | undefined> {
  return batched(replica, async (wanted: Key[]) => {
    const rows: Row[] = [];
    for (const row of await query.execute({ keys: JSON.stringify(wanted) })) rows[row.position] = row;
    return rows;
  });
}

const byName = scoped((replica: Replica) => {
  const stamps = joinByName(replica.db.select({ position, stamp }).from(keys).$dynamic());
  const states = joinByName(
    replica.db
      .select({ position, stamp, ...stateColumns })
      .from(keys)
      .$dynamic(),
  ).leftJoin(branches, and(eq(branches.tableId, tables.id), eq(branches.name, sql`wanted.branch`)));
  return {
    stamp: batchedByName(replica, stamps.prepare("table_stamps")),
    state: batchedByName(replica, states.prepare("table_states")),
  };
});

const ROW_OVERHEAD = 1_500;
const recentStates = scoped<Epoch, LRUCache<string, Stamped>>(
  () =>
    new LRUCache({
      maxSize: 24_000_000,
      sizeCalculation: ({ branch }) =>
        ROW_OVERHEAD + 2 * ((branch?.definition.length ?? 0) + (branch?.head?.length ?? 0)),
    }),
);

/**
 * The table as it is now. A remembered state is used only after the database has confirmed its stamp.
 * @param expectChange Skips that attempt, for a table that has probably changed since it was last read.
 */
export async function lookUp(
  context: CatalogContext,
  ref: TableRef,
  expectChange = false,
): Promise<TableLookup | undefined> {
  const key: Key = [context.catalog.id, ref.database, ref.object, ref.branch];
  // One name that the database cannot hold would fail the whole batch.
  if (!key.every(isStorable)) return undefined;
  const queries = byName(context.services);
  if (expectChange) return queries.state(key);

  const recent = recentStates(context.epoch);
  const cacheKey = key.join("\0");
  const remembered = recent.get(cacheKey);
  if (remembered && (await queries.stamp(key))?.stamp === remembered.stamp) return remembered;
  const found = await queries.state(key);
  if (found) recent.set(cacheKey, found);
  else recent.delete(cacheKey);
  return found;
}
