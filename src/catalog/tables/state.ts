import { and, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import { alias, type PgTable } from "drizzle-orm/pg-core";
import { batched } from "../../db/batch.ts";
import { EPOCH_ID, epochWithId } from "../../db/epoch.ts";
import { type Replica, scoped } from "../../db/replica.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { serverState } from "../../db/schema/server.ts";
import { type BranchRow, branches, tables } from "../../db/schema/tables.ts";
import { type ErrorResource, type MissingFiles, notFound } from "../../paimon/errors.ts";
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
import { type Outset, recall, remember, stampOf, tableKey } from "./remembered.ts";

const { intent: _intent, stepsDone: _stepsDone, ...tableColumns } = getTableColumns(tables);
export type TableRow = Omit<typeof tables.$inferSelect, "intent" | "stepsDone">;

/** A table as one statement saw it. `branch` is null if the table has no such branch. */
export interface TableLookup extends Member {
  readonly table: TableRow;
  readonly branch: BranchRow | null;
}

export interface TableState extends TableLookup {
  readonly branch: BranchRow;
  /** Set if an external table was opened without its files. Only its recorded definition may be used then. */
  readonly missing?: MissingFiles;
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

type Name = readonly [catalogId: string, database: string, table: string, branch: string];

const names: SQL = sql`(
  select n::int - 1 as position, (key->>0)::uuid as catalog, key->>1 as database, key->>2 as name, key->>3 as branch
  from json_array_elements(${sql.placeholder("names")}::text::json) with ordinality as names(key, n)
) as wanted`;

function isNamed(row: typeof objects | typeof databases, parent: SQL, kind: SQL, name: SQL): SQL | undefined {
  return and(eq(row.parentId, parent), eq(row.kind, kind), eq(row.name, name), isNull(row.droppedAt));
}

const byName = scoped((replica: Replica) => {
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

/** The table and the epoch, from one statement. Undefined if there is no such table. */
export async function readTable(
  replica: Replica,
  catalog: Pick<ObjectRow, "id" | "name">,
  ref: TableRef,
): Promise<Outset | undefined> {
  const name: Name = [catalog.id, ref.database, ref.object, ref.branch];
  // One name that the database cannot hold would fail the whole batch.
  const lookup = name.every(isStorable) ? await byName(replica)(name) : undefined;
  if (!lookup) return undefined;
  const confirmed = { key: tableKey(catalog.name, ref), stamp: lookup.stamp, lookup };
  return { epoch: epochWithId(replica, lookup.epochId), confirmed };
}

/**
 * The table as it is now.
 * @param expectChange For a table that has probably changed since it was last read, and so is not worth remembering.
 */
export async function lookUp(
  { services, epoch, catalog, confirmed }: CatalogContext,
  ref: TableRef,
  expectChange = false,
): Promise<TableLookup | undefined> {
  const key = tableKey(catalog.name, ref);
  if (confirmed?.key === key) return confirmed.lookup;
  const recalled = expectChange ? undefined : (await recall(services, epoch, key))?.confirmed;
  if (recalled) return recalled.lookup;
  const read = (await readTable(services, catalog, ref))?.confirmed;
  if (read && !expectChange) remember(epoch, read);
  return read?.lookup;
}
