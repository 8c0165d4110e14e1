import { and, eq, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { branches, drops, tables } from "../../db/schema/tables.ts";
import { MAIN } from "../names.ts";
import { WAREHOUSE_OF_TABLE } from "../warehouses/registry.ts";

/** A managed table in the trash. */
export interface Drop {
  readonly tableId: string;
  readonly id: string;
  readonly mark: typeof drops.$inferSelect.mark;
  readonly catalogId: string;
  readonly name: string;
  readonly location: string;
  readonly warehouse: string;
  /** The highest snapshot id that this database has given out on the main branch. */
  readonly lastId: number;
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

/** An unfinished commit may have written the next snapshot, and a fast-forward any that its steps name. */
const LAST_ID = sql`greatest(${branches.headId} + (${tables.intentKind} is not null)::int, (
  select max(found[1]::bigint) from regexp_matches(${tables.intent}, '"to":"snapshot/snapshot-([0-9]+)"', 'g') found))`;

export function findDrops(db: Database, where: SQL | undefined, limit = Number.MAX_SAFE_INTEGER): Promise<Drop[]> {
  const { tableId, id, mark } = drops;
  const { catalogId, name } = objects;
  const lastId = sql`${LAST_ID}`.mapWith(Number);
  return db
    .select({ tableId, id, mark, catalogId, name, location: tables.location, warehouse: WAREHOUSE_OF_TABLE, lastId })
    .from(drops)
    .innerJoin(objects, eq(objects.id, tableId))
    .innerJoin(tables, eq(tables.id, tableId))
    .innerJoin(branches, and(eq(branches.tableId, tableId), eq(branches.name, MAIN)))
    .where(where)
    .orderBy(drops.writingUntil, tableId)
    .limit(limit);
}

/** Call it in the transaction that drops the object, before the object is marked as dropped. */
export async function recordDrops(tx: Database, object: ObjectRow, id: string): Promise<void> {
  await tx
    .insert(drops)
    .select(sql`
      select ${tables.id}, ${id}::text, 'due', 0 from ${tables} join ${objects} on ${objects.id} = ${tables.id}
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
