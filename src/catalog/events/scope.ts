import { and, eq, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { isAnyOf } from "../../db/lists.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { CatalogError, invalid } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { checkName } from "../core/names.ts";
import { findChild, findDatabase, readableDatabase, resolveMember, TABLE } from "../core/objects/find.ts";
import { demandRead, demandTrust, type Member } from "../core/objects/guard.ts";
import { TYPES_FOR_NARROWED } from "./types.ts";

export interface EventScope {
  readonly database?: string | undefined;
  readonly table?: string | undefined;
}

/**
 * Neither a mistyped name nor a lapse of access may look like a quiet table, or a cursor would pass events unseen.
 * @param types Those asked for. Empty for all.
 * @returns The refusal, if the name leads to nothing that the caller may read.
 */
export async function refusalOfScope(
  context: CatalogContext,
  { database, table }: EventScope,
  types: readonly string[],
): Promise<CatalogError | undefined> {
  let member: Member;
  try {
    if (database === undefined) return undefined;
    if (table === undefined) return await readableDatabase(context, database).then(() => undefined);
    member = await resolveMember(context, { ...TABLE, includeHiveOnly: true }, { database, object: table }, "SELECT");
    demandRead(context, member);
  } catch (error) {
    if (error instanceof CatalogError) return error;
    throw error;
  }
  if (types.length === 0 || types.some((type) => !TYPES_FOR_NARROWED.includes(type))) demandTrust(context, member);
  return undefined;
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
