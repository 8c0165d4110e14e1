import { and, eq, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { isAnyOf } from "../../db/lists.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { invalid } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { checkName } from "../core/names.ts";
import { findChild, findDatabase, readableDatabase, resolveMember, TABLE } from "../core/objects/find.ts";
import { demandRead } from "../core/objects/guard.ts";

export interface EventScope {
  readonly database?: string | undefined;
  readonly table?: string | undefined;
}

/** A mistyped name must not look like a quiet table. A follower is not checked again, since it must see the drop. */
export async function requireScope(context: CatalogContext, { database, table }: EventScope): Promise<void> {
  if (database === undefined) return;
  if (table === undefined) await readableDatabase(context, database);
  else {
    const name = { database, object: table };
    demandRead(context, await resolveMember(context, { ...TABLE, includeHiveOnly: true }, name, "SELECT"));
  }
}

/** The events of the table that has this name, and those that other tables had under it. */
async function ofTable(context: CatalogContext, database: string, table: string): Promise<SQL | undefined> {
  const { db } = context.services;
  const { objectId, operation, resourceName, resourceType, feedDatabase, feedName } = auditEntries;
  const parent = await findDatabase(context, database);
  const live = parent && (await findChild(db, parent.id, "TABLE", table));
  // Every table has an entry other than a commit's under each of its names, and an index lists those.
  const indexed = and(isNotNull(objectId), sql`${operation} <> 'commitTable'`);
  const named = await db
    .select({ id: sql<string>`${objectId}` })
    .from(auditEntries)
    .where(and(indexed, eq(resourceName, `${database}.${table}`), eq(resourceType, "TABLE")))
    .groupBy(objectId);
  const ids = [...named, ...(live ? [live] : [])].map(({ id }) => id);
  const hadName = and(eq(feedDatabase, database), eq(feedName, table));
  return and(isAnyOf(objectId, ids, "uuid"), or(hadName, live && eq(objectId, live.id)));
}

/** A condition on the audit log's entries. It checks no access. */
export async function inScope(context: CatalogContext, { database, table }: EventScope): Promise<SQL | undefined> {
  if (database === undefined) {
    if (table !== undefined) throw invalid("A table needs its database.");
    return undefined;
  }
  checkName("database", database);
  if (table === undefined) return eq(auditEntries.feedDatabase, database);
  checkName("table", table);
  return ofTable(context, database, table);
}
