import { desc, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Database } from "../../db/database.ts";
import { locations } from "../../db/schema/objects.ts";
import { partitions } from "../../db/schema/tables.ts";
import { inGroupsOf } from "../../expression/groups.ts";
import { stringifyJson } from "../../paimon/json.ts";
import type { NamedPartition } from "../../paimon/partition.ts";
import { PARTITION_COLUMNS, TAKE_STATISTICS } from "../state/statistics/rows.ts";

/** In one statement that sends or returns whole rows. Writing or reading more would hold up other requests. */
export const ROWS_AT_ONCE = 2_000;

export type PartitionRow = typeof partitions.$inferSelect;

/**
 * The owner's rows with these names, by one index probe each. Given `name = any(...)`, a planner that has not yet seen
 * the owner's rows reads them all, and searches the whole list for every one.
 */
function probed(owner: PgColumn, ownerId: string, name: PgColumn, names: readonly string[]): SQL {
  const probe = sql`select ctid from ${name.table} where ${eq(owner, ownerId)} and ${name} = wanted`;
  return sql`ctid = any(array(
    select (${probe}) from json_array_elements_text(${JSON.stringify(names)}::text::json) as wanted))`;
}

export function named(branchId: string, names: readonly string[]): SQL {
  return probed(partitions.branchId, branchId, partitions.name, names);
}

export function findRows(db: Database, branchId: string, names: readonly string[]): Promise<PartitionRow[]> {
  return db.select().from(partitions).where(named(branchId, names)).orderBy(desc(partitions.name));
}

/** What a filter needs, as one value: that costs a fraction of what a thousand rows do. */
export async function readSpecs(
  db: Database,
  where: SQL | undefined,
  order: SQLWrapper,
  size: number,
): Promise<NamedPartition[]> {
  const page = sql`select name, spec from ${partitions} where ${where} order by ${order} limit (select ${size}::int)`;
  const [row] = await db
    .select({ json: sql<string | null>`string_agg(concat('{"name":', to_json(name), ',"spec":', spec, '}'), ',')` })
    .from(sql`(${page}) as page`);
  return JSON.parse(`[${row?.json ?? ""}]`);
}

export async function rowsByName(
  db: Database,
  branchId: string,
  names: readonly string[],
): Promise<Map<string, PartitionRow>> {
  const rows = new Map<string, PartitionRow>();
  for (const some of inGroupsOf(ROWS_AT_ONCE, names)) {
    for (const row of await findRows(db, branchId, some)) rows.set(row.name, row);
  }
  return rows;
}

/** Adds the rows, or changes the statistics and options of those that exist. */
export async function writeRows(tx: Database, branchId: string, rows: readonly PartitionRow[]): Promise<void> {
  for (const some of inGroupsOf(ROWS_AT_ONCE, rows)) await upsert(tx, branchId, some);
}

async function upsert(tx: Database, branchId: string, rows: readonly PartitionRow[]): Promise<void> {
  const values = rows.map((row) => [
    ...[row.name, row.spec, row.recordCount, row.fileSizeInBytes, row.fileCount, row.lastFileCreationTime],
    ...[row.totalBuckets, row.options, row.updatedAt, row.updatedBy],
  ]);
  await tx.execute(sql`
    insert into ${partitions} ${PARTITION_COLUMNS}
    select ${branchId}::uuid, v->>0, v->>1, (v->>2)::numeric, (v->>3)::numeric, (v->>4)::numeric, (v->>5)::bigint,
      (v->>6)::int, false, v->>7, (v->>8)::bigint, v->>9, (v->>8)::bigint, v->>9
    from jsonb_array_elements(${stringifyJson(values)}::text::jsonb) as v
    ${TAKE_STATISTICS}, options = excluded.options`);
}

export async function markRows(
  tx: Database,
  branchId: string,
  names: readonly string[],
  by: Pick<PartitionRow, "updatedAt" | "updatedBy">,
): Promise<void> {
  await tx
    .update(partitions)
    .set({ done: true, ...by })
    .where(named(branchId, names));
}

export async function deleteRows(tx: Database, branchId: string, names: readonly string[]): Promise<void> {
  await tx.delete(partitions).where(named(branchId, names));
}

/** Takes the custom locations of these partitions out of the registry. No file is touched. */
export async function releaseLocations(tx: Database, tableId: string, names: readonly string[]): Promise<void> {
  if (names.length > 0)
    await tx.delete(locations).where(probed(locations.tableId, tableId, locations.partition, names));
}
