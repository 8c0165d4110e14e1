import { and, eq, gt, ilike, or, type SQL, sql } from "drizzle-orm";
import { visibleDatabases, visibleIn } from "../../access/visibility.ts";
import { isAnyOf } from "../../db/lists.ts";
import { type ObjectKind, type ObjectRow, objects } from "../../db/schema/objects.ts";
import type { Identifier } from "../../generated/types.ts";
import type { CatalogContext } from "../core/context.ts";
import { findChild, findDatabase, liveChildren } from "../core/objects/find.ts";
import { databaseToGet } from "../databases.ts";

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

function readableDatabases(context: CatalogContext): SQL | undefined {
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

/** Those with a Java class, which is all that a function is to Hive. */
export async function browseJavaFunctions(
  context: CatalogContext,
  databaseName: string,
  window: Window,
): Promise<Slice<ObjectRow>> {
  const database = await databaseToGet(context, databaseName);
  // Postgres would refuse to parse a definition that holds U+0000.
  const definition = sql`replace(${objects.definition}, '\\u0000', '\\u0020')::json`;
  const isJava = sql`exists (select from json_each(${definition} -> 'definitions') as variant
    where variant.value ->> 'type' = 'file' and lower(variant.value ->> 'language') = 'java'
      and variant.value ->> 'className' is not null)`;
  return browse(context, and(readableMembers(context, database, "FUNCTION"), isJava), window);
}

/** Only among what the caller may read, so that the spelling in a refusal tells of nothing hidden. */
async function inAnyCase(context: CatalogContext, readable: SQL | undefined, name: string): Promise<string> {
  const { items } = await browse(context, and(readable, eq(sql`lower(${objects.name})`, name.toLowerCase())), {
    size: 1,
  });
  return items[0]?.name ?? name;
}

/** The name under which the database is kept. Hive ignores case and Paimon does not, so an exact match comes first. */
export async function spellDatabase(context: CatalogContext, name: string): Promise<string> {
  return (await findDatabase(context, name)) ? name : inAnyCase(context, readableDatabases(context), name);
}

export async function spellMember(
  context: CatalogContext,
  kinds: readonly ObjectKind[],
  given: Identifier,
): Promise<Identifier> {
  const name = { database: await spellDatabase(context, given.database), object: given.object };
  const database = await findDatabase(context, name.database);
  if (!database) return name;
  for (const kind of kinds) if (await findChild(context.services.db, database.id, kind, name.object)) return name;
  const readable = or(...kinds.map((kind) => readableMembers(context, database, kind)));
  return { ...name, object: await inAnyCase(context, readable, name.object) };
}
