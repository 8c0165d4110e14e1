import { and, eq, isNull, type SQL } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { type ObjectKind, type ObjectRow, objects } from "../../../db/schema/objects.ts";
import type { Identifier } from "../../../generated/types.ts";
import { type CatalogError, notFound } from "../../../paimon/errors.ts";
import type { CatalogContext } from "../context.ts";
import { isStorable } from "../names.ts";
import { lacking, type Member, mayGetDatabase, mayKnowOfAbsence, refusal } from "./guard.ts";
import { hideHiveOnly, type TableSearch } from "./hive-only.ts";

/** A kind of thing in a database. SQL views and semantic views are two of these that share their names. */
export interface MemberKind extends TableSearch {
  readonly kind: Exclude<ObjectKind, "CATALOG" | "DATABASE">;
  readonly subtype?: string;
  /** The resource type in errors, where it is not the kind. */
  readonly resourceType?: string;
}

export const TABLE = { kind: "TABLE" } satisfies MemberKind;

export function liveChildren(parentId: string, kind?: ObjectKind): SQL | undefined {
  return and(eq(objects.parentId, parentId), kind && eq(objects.kind, kind), isNull(objects.droppedAt));
}

export async function findChild(
  db: Database,
  parentId: string,
  kind: ObjectKind,
  name: string,
): Promise<ObjectRow | undefined> {
  if (!isStorable(name)) return undefined;
  const [row] = await db
    .select()
    .from(objects)
    .where(and(liveChildren(parentId, kind), eq(objects.name, name)));
  return row;
}

export function findDatabase({ services, catalog }: CatalogContext, name: string): Promise<ObjectRow | undefined> {
  return findChild(services.db, catalog.id, "DATABASE", name);
}

/** Finds the database and checks no access to it. Only a caller who may know that it is missing is told so. */
export async function resolveDatabase(context: CatalogContext, name: string, need: string): Promise<ObjectRow> {
  const database = await findDatabase(context, name);
  if (database) return database;
  if (await mayKnowOfAbsence(context, undefined)) throw notFound("DATABASE", name);
  throw refusal(context, need, { type: "DATABASE", name });
}

export async function demandDatabase(
  context: CatalogContext,
  database: ObjectRow,
  need: "DESCRIBE" | "LIST",
): Promise<void> {
  if (!(await mayGetDatabase(context, database))) throw lacking(context, need, database);
}

export async function readableDatabase(
  context: CatalogContext,
  name: string,
  need: "DESCRIBE" | "LIST" = "DESCRIBE",
): Promise<ObjectRow> {
  const database = await resolveDatabase(context, name, need);
  await demandDatabase(context, database, need);
  return database;
}

/** Names the member even when its database is missing: on alter, Java takes a 404 for a database as success. */
export async function absence(
  context: CatalogContext,
  of: MemberKind,
  name: Identifier,
  need: string,
): Promise<CatalogError> {
  const fullName = `${name.database}.${name.object}`;
  const mayKnow = await mayKnowOfAbsence(context, await findDatabase(context, name.database));
  return mayKnow
    ? notFound(of.resourceType ?? of.kind, fullName)
    : refusal(context, need, { type: of.kind, name: fullName });
}

/** Finds the member and checks no access to it. */
export async function resolveMember(
  context: CatalogContext,
  of: MemberKind,
  name: Identifier,
  need: string,
): Promise<Member> {
  const database = await findDatabase(context, name.database);
  const object = database && (await findChild(context.services.db, database.id, of.kind, name.object));
  if (database && object) hideHiveOnly(context, { database, object }, of, need);
  if (database && object && (!of.subtype || object.subtype === of.subtype)) return { database, object };
  throw await absence(context, of, name, need);
}
