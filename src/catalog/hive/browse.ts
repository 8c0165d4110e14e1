import { and, getTableColumns, gt, ilike, or, type SQL, sql } from "drizzle-orm";
import { visibleDatabases, visibleIn } from "../../access/visibility.ts";
import { asBytes, batchOf, fillPage, lengthOf } from "../../db/large-pages.ts";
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

/** It ends early if its items are large. */
export interface Part<Item> extends Slice<Item> {
  /** The name after which the list goes on, if it may. */
  readonly next: string | undefined;
}

/** @param alsoRead The length of what the caller goes on to read for each object. */
export async function browse(
  { services }: CatalogContext,
  only: SQL | undefined,
  window: Window,
  alsoRead: SQL = sql`0`,
): Promise<Part<ObjectRow>> {
  const where = and(only, or(...(window.like ?? []).map((pattern) => ilike(objects.name, pattern))));
  const query = services.db
    .select({ ...getTableColumns(objects), bytes: asBytes(sql`${lengthOf(objects.definition)} + ${alsoRead}`) })
    .from(objects)
    .where(and(where, window.after ? gt(objects.name, window.after) : undefined))
    .offset(window.skip ?? 0);
  const { rows, isFull } = await fillPage(query, objects.name, window.size);
  const next = isFull ? rows.at(-1)?.name : undefined;
  return { items: rows, next, total: async () => services.db.$count(objects, where) };
}

/** A numbered page cannot end early. It is read in parts, and only what `summarize` makes of each part is kept. */
export async function summarizeWindow<Item, Summary>(
  window: Window,
  read: (part: Window) => Promise<Part<Item>>,
  summarize: (items: Item[]) => Summary[] | Promise<Summary[]>,
): Promise<Slice<Summary>> {
  const summaries = batchOf<Summary>("items of this page");
  for (let rest = window; ; ) {
    const { items, next, total } = await read(rest);
    for (const summary of await summarize(items)) summaries.add(summary);
    rest = { like: window.like, after: next, size: rest.size - items.length };
    if (next === undefined || rest.size === 0) return { items: summaries.items, total };
  }
}

export function readableDatabases(context: CatalogContext): SQL | undefined {
  return and(liveChildren(context.catalog.id, "DATABASE"), visibleDatabases(context, context.catalog.id));
}

export function readableMembers(context: CatalogContext, database: ObjectRow, kind: ObjectKind): SQL | undefined {
  return and(visibleIn(context, database, kind, liveChildren(database.id, kind)));
}

export function browseDatabases(context: CatalogContext, window: Window): Promise<Part<ObjectRow>> {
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
