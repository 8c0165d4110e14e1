import { and, eq, getTableColumns, gt, gte, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { alias, union } from "drizzle-orm/pg-core";
import { seesAllIn, visibleAcross, visibleIn } from "../../../access/visibility.ts";
import { bytesOf, largePage } from "../../../db/large-pages.ts";
import { firstPageBy, matchesPattern, type Page, type PageRequest, pageSize, toPage } from "../../../db/paging.ts";
import { type ObjectRow, objects } from "../../../db/schema/objects.ts";
import type { Identifier } from "../../../generated/types.ts";
import type { CatalogContext } from "../context.ts";
import { demandDatabase, liveChildren, type MemberKind, readableDatabase, resolveDatabase } from "./find.ts";
import { walkGrantedNames } from "./granted-names.ts";
import { filteredByName } from "./name-filter.ts";

export interface ListRequest extends PageRequest {
  readonly pattern?: string | undefined;
  /** Words that each name must hold, as in a search. */
  readonly q?: string | undefined;
}

/** Which members of a database to list. `subtypes` is for a list of more than one. */
export interface MemberFilter extends MemberKind {
  readonly subtypes?: readonly string[];
}

function subtypesOf({ subtype, subtypes }: MemberFilter): readonly string[] | undefined {
  return subtype ? [subtype] : subtypes;
}

function ofKind(of: MemberFilter): SQL | undefined {
  const subtypes = subtypesOf(of);
  return subtypes && inArray(objects.subtype, subtypes);
}

function inPage({ pattern, pageToken }: ListRequest): SQL | undefined {
  return and(matchesPattern(objects.name, pattern), pageToken ? gt(objects.name, pageToken) : undefined);
}

/** The condition for one page of what the caller may read in a database, to be ordered by name. */
export function membersInPage(
  context: CatalogContext,
  database: ObjectRow,
  of: MemberFilter,
  request: ListRequest,
): Promise<SQL | undefined> {
  const wanted = and(liveChildren(database.id, of.kind), ofKind(of), inPage(request));
  return filteredByName(context.services.db, visibleIn(context, database, of.kind, wanted), request.q, database.name);
}

async function namesInPage(
  { services }: CatalogContext,
  where: SQL | undefined,
  request: ListRequest,
): Promise<Page<string>> {
  const page = services.db
    .select({ name: objects.name })
    .from(objects)
    .where(where)
    .orderBy(firstPageBy(objects.name, request))
    .as("page");
  // One value for the whole page costs a fraction of what a thousand rows do.
  const [row] = await services.db
    .select({ names: sql<string>`coalesce(json_agg(${page.name} order by ${page.name}), '[]')::text` })
    .from(page);
  const names: string[] = JSON.parse(row?.names ?? "[]");
  return toPage(names, request, (name) => name);
}

export async function listNames(
  context: CatalogContext,
  where: SQL | undefined,
  request: ListRequest,
): Promise<Page<string>> {
  const wanted = await filteredByName(context.services.db, and(where, inPage(request)), request.q);
  return namesInPage(context, wanted, request);
}

/** For a caller who may read only what they own or hold a grant on. */
async function heldNames(
  context: CatalogContext,
  database: ObjectRow,
  of: MemberFilter,
  request: ListRequest,
): Promise<Page<string>> {
  const size = pageSize(request);
  const members = { databaseId: database.id, kind: of.kind, subtypes: subtypesOf(of) };
  const walk = { ...members, pattern: request.pattern, after: request.pageToken ?? "", size };
  const { names, resumeAfter } = await walkGrantedNames(context, walk);
  if (resumeAfter !== undefined) {
    const rest = { ...request, pageToken: resumeAfter, maxResults: size - names.length };
    names.push(...(await namesInPage(context, await membersInPage(context, database, of, rest), rest)).items);
  }
  return toPage(names, request, (name) => name);
}

export async function listMemberNames(
  context: CatalogContext,
  of: MemberFilter,
  databaseName: string,
  request: ListRequest,
): Promise<Page<string>> {
  const database = await resolveDatabase(context, databaseName, "LIST");
  if (request.q || seesAllIn(context, database, of.kind)) {
    await demandDatabase(context, database, "LIST");
    return namesInPage(context, await membersInPage(context, database, of, request), request);
  }
  // Whoever holds a member may see its database, so only a list that shows nothing needs that check. It reads every
  // grant. A failure needs it too, or the error would tell a hidden database from a missing one.
  let page: Page<string> | undefined;
  try {
    page = await heldNames(context, database, of, request);
    return page;
  } finally {
    if (!page?.items.length) await demandDatabase(context, database, "LIST");
  }
}

export async function listMembers(
  context: CatalogContext,
  of: MemberFilter,
  databaseName: string,
  request: ListRequest,
): Promise<Page<ObjectRow>> {
  const where = await membersInPage(context, await readableDatabase(context, databaseName, "LIST"), of, request);
  const query = context.services.db
    .select({ ...getTableColumns(objects), bytes: bytesOf(objects.definition) })
    .from(objects)
    .where(where);
  return largePage(query, objects.name, request, ({ name }) => name);
}

const databases = alias(objects, "databases");

/** The marker is `database.name`, with a backslash before each dot or backslash in the database's name. */
function markerOf({ database, object }: Identifier): string {
  return `${database.replaceAll(/[.\\]/g, "\\$&")}.${object}`;
}

function parseMarker(marker: string): Identifier {
  let end = 0;
  while (end < marker.length && marker[end] !== ".") end += marker[end] === "\\" ? 2 : 1;
  return { database: marker.slice(0, end).replaceAll(/\\(.)/gs, "$1"), object: marker.slice(end + 1) };
}

export async function listAcross(
  context: CatalogContext,
  of: MemberFilter,
  request: ListRequest & { readonly databasePattern?: string | undefined },
): Promise<Page<Identifier>> {
  const { db } = context.services;
  const after = parseMarker(request.pageToken ?? "");
  const visible = visibleAcross(context, context.catalog.id, of.kind);
  const isMember = and(
    eq(objects.kind, of.kind),
    isNull(objects.droppedAt),
    ofKind(of),
    matchesPattern(objects.name, request.pattern),
  );
  const isInDatabase = and(
    eq(objects.parentId, databases.id),
    gt(objects.name, sql`case when ${databases.name} = ${after.database} then ${after.object} else '' end`),
  );
  const isDatabase = and(
    eq(databases.parentId, context.catalog.id),
    eq(databases.kind, "DATABASE"),
    isNull(databases.droppedAt),
    gte(databases.name, after.database),
    matchesPattern(databases.name, request.databasePattern),
  );

  const members = db
    .select({ name: objects.name })
    .from(objects)
    .where(and(isInDatabase, isMember))
    .orderBy(firstPageBy(objects.name, request))
    .as("members");
  const inWholeDatabases = db
    .select({ database: sql<string>`${databases.name}`.as("database"), object: members.name })
    .from(databases)
    .crossJoinLateral(members)
    .where(and(isDatabase, visible && sql`${databases.id} in ${visible.wholeDatabases}`))
    .orderBy(databases.name, members.name)
    .limit(pageSize(request));
  if (!visible) return toPage(await inWholeDatabases, request, markerOf);

  const singly = db
    .select({ database: sql<string>`${databases.name}`.as("database"), object: objects.name })
    .from(objects)
    .innerJoin(databases, sql`${databases.id} = ${objects.parentId} and (${and(isDatabase, isInDatabase)}) is true`)
    .where(visible.singly(isMember));
  const rows = await union(inWholeDatabases, singly).orderBy(sql`1, 2`).limit(pageSize(request));
  return toPage(rows, request, markerOf);
}
