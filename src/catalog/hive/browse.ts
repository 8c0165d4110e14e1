import { and, gt, ilike, or, type SQL, sql } from "drizzle-orm";
import { visibleDatabases, visibleIn } from "../../access/visibility.ts";
import { isAnyOf } from "../../db/lists.ts";
import { type ObjectKind, type ObjectRow, objects } from "../../db/schema/objects.ts";
import type { CatalogContext } from "../core/context.ts";
import { liveChildren } from "../core/objects/find.ts";

/** A part of a list that is ordered by name. It begins after a name, or after a count of items. */
export interface Window {
  /** Patterns of SQL's LIKE, of which a name must match one in any case. */
  readonly like?: readonly string[] | undefined;
  readonly after?: string | undefined;
  readonly skip?: number | undefined;
  readonly size: number;
}

export interface Slice<Item> {
  readonly items: Item[];
  /** The length of the whole list. It costs a statement, so it is counted only when asked for. */
  total(): Promise<number>;
}

export async function browse(
  { services }: CatalogContext,
  only: SQL | undefined,
  window: Window,
): Promise<Slice<ObjectRow>> {
  const where = and(only, or(...(window.like ?? []).map((pattern) => ilike(objects.name, pattern))));
  const items = await services.db
    .select()
    .from(objects)
    .where(and(where, window.after ? gt(objects.name, window.after) : undefined))
    .orderBy(objects.name)
    .limit(window.size)
    .offset(window.skip ?? 0);
  return { items, total: async () => services.db.$count(objects, where) };
}

export function readableDatabases(context: CatalogContext): SQL | undefined {
  return and(liveChildren(context.catalog.id, "DATABASE"), visibleDatabases(context, context.catalog.id));
}

export function readableMembers(context: CatalogContext, database: ObjectRow, kind: ObjectKind): SQL | undefined {
  return and(visibleIn(context, database, kind, liveChildren(database.id, kind)));
}

export function browseDatabases(context: CatalogContext, window: Window): Promise<Slice<ObjectRow>> {
  return browse(context, readableDatabases(context), window);
}

/** How many tables the caller may read in each of the databases, by its id. */
export async function countTables(
  context: CatalogContext,
  databases: readonly ObjectRow[],
): Promise<Map<string | null, number>> {
  const ids = databases.map(({ id }) => id);
  const readable = or(...databases.map((database) => readableMembers(context, database, "TABLE")));
  const rows = await context.services.db
    .select({ id: objects.parentId, count: sql`count(*)`.mapWith(Number) })
    .from(objects)
    .where(and(isAnyOf(objects.parentId, ids, "uuid"), readable))
    .groupBy(objects.parentId);
  return new Map(rows.map(({ id, count }) => [id, count]));
}
