import { and, eq, or, type SQL, sql } from "drizzle-orm";
import { type ObjectKind, objects } from "../../db/schema/objects.ts";
import type { Identifier } from "../../generated/types.ts";
import type { CatalogContext } from "../core/context.ts";
import { findChild, findDatabase, readableDatabase } from "../core/objects/find.ts";
import { browse, readableDatabases, readableMembers } from "./browse.ts";

// Hive ignores the case of names and Paimon does not. These find the spelling under which an object is stored.

/** Searches only what the caller may read, so that the spelling in a refusal cannot reveal a hidden object. */
async function inAnyCase(context: CatalogContext, readable: SQL | undefined, name: string): Promise<string> {
  const { items } = await browse(context, and(readable, eq(sql`lower(${objects.name})`, name.toLowerCase())), {
    size: 1,
  });
  return items[0]?.name ?? name;
}

/** An exact match wins. A name that matches nothing is returned as given. */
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

/** Throws unless the database exists, in any case, and the caller may see it. */
export async function checkDatabaseReadable(context: CatalogContext, name: string): Promise<void> {
  await readableDatabase(context, await spellDatabase(context, name));
}
