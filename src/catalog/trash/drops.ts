import { and, eq, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { branches, drops, tables } from "../../db/schema/tables.ts";
import { WAREHOUSE_OF_TABLE } from "../state/warehouses/registry.ts";

/** A managed table in the trash. */
export interface Drop {
  readonly tableId: string;
  readonly id: string;
  readonly mark: typeof drops.$inferSelect.mark;
  readonly catalogId: string;
  readonly name: string;
  readonly location: string;
  readonly warehouse: string;
  /** Its directory holds schema files for as long as it is there, and no purge has begun. */
  readonly hasSchemaFiles: boolean;
  /** The highest snapshot id that this database has given out: on each branch, and in a change that is unfinished. */
  readonly lastIds: Readonly<Record<string, number>>;
  readonly pendingId: number;
}

/** A condition on `objects`: the object, and what goes to the trash and comes back with it. */
export function droppedWith({ id }: Pick<ObjectRow, "id">): SQL | undefined {
  return or(eq(objects.id, id), and(eq(objects.parentId, id), isNull(objects.droppedAt)));
}

/** The same, and what was dropped from it earlier. */
export function purgedWith({ id }: Pick<ObjectRow, "id">): SQL | undefined {
  return or(eq(objects.id, id), eq(objects.parentId, id));
}

/** A condition on `drops`, from one on `objects`. */
export function dropsOf(db: Database, which: SQL | undefined): SQL {
  return inArray(drops.tableId, db.select({ id: objects.id }).from(objects).where(which));
}

const LAST_IDS = sql<Record<string, number>>`(
  select json_object_agg(name, head_id) from ${branches} where table_id = ${drops.tableId})`;

/** An unfinished commit may have written its snapshot, and another change any that its steps name. */
const SNAPSHOT_IN_INTENT = '(?:"snapshotId":|"(?:to|path)":"[^"]*snapshot/snapshot-)([0-9]+)';
const PENDING_ID = sql`greatest(${drops.discardedId}, (
  select max(found[1]::bigint) from regexp_matches(${tables.intent}, ${SNAPSHOT_IN_INTENT}, 'g') found))`.mapWith(
  Number,
);

export function findDrops(db: Database, where: SQL | undefined, limit = Number.MAX_SAFE_INTEGER): Promise<Drop[]> {
  const { tableId, id, mark } = drops;
  const { catalogId, name } = objects;
  const hasSchemaFiles = sql<boolean>`${objects.subtype} in ('table', 'materialized-table') and not ${objects.purging}`;
  const given = { lastIds: LAST_IDS, pendingId: PENDING_ID };
  return db
    .select({
      tableId,
      id,
      mark,
      catalogId,
      name,
      location: tables.location,
      warehouse: WAREHOUSE_OF_TABLE,
      hasSchemaFiles,
      ...given,
    })
    .from(drops)
    .innerJoin(objects, eq(objects.id, tableId))
    .innerJoin(tables, eq(tables.id, tableId))
    .where(where)
    .orderBy(drops.writingUntil, tableId)
    .limit(limit);
}

/** Call it in the transaction that drops the object, before the object is marked as dropped. */
export async function recordDrops(tx: Database, object: ObjectRow, id: string): Promise<void> {
  await tx
    .insert(drops)
    .select(sql`
      select ${tables.id}, ${id}::text, 'due', 0, 0 from ${tables} join ${objects} on ${objects.id} = ${tables.id}
      where ${and(droppedWith(object), eq(tables.external, false))}`)
    .onConflictDoUpdate({ target: drops.tableId, set: { id, mark: "due" } });
}

/** A condition on `objects`: it is in the trash by the same drop as when it was read, and no purge has begun. */
export function isSameDrop({ id, droppedAt }: ObjectRow): SQL | undefined {
  return and(eq(objects.id, id), eq(objects.droppedAt, droppedAt ?? -1), eq(objects.purging, false));
}

/** Makes restores and purges of the object, and of what it holds, take turns. False if that drop is over. */
export async function lockDropped(tx: Database, object: ObjectRow): Promise<boolean> {
  const lock = (where: SQL | undefined): Promise<unknown[]> =>
    tx.select({ id: objects.id }).from(objects).where(where).for("no key update");
  if ((await lock(isSameDrop(object))).length === 0) return false;
  await lock(eq(objects.parentId, object.id));
  return true;
}
