import type { Page, PageRequest } from "../../db/paging.ts";
import { notFound } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { findDatabase } from "../core/objects/find.ts";
import { mayGetDatabase } from "../core/objects/guard.ts";
import { listMemberNames, type MemberFilter } from "../core/objects/list.ts";
import { databaseToGet, getDatabase, listDatabases } from "../databases.ts";
import { PAIMON_SUBTYPES } from "../state/table.ts";

/** The levels of a name. Clients split a database's name at its dots. */
export type Namespace = readonly string[];

const PAIMON_TABLES: MemberFilter = { kind: "TABLE", subtypes: PAIMON_SUBTYPES };

/**
 * Spark reads `db.t.snapshots` by first asking for a table in the namespace `db.t`, and gives up on any answer but 404.
 * So a namespace of several levels that the caller may not see is missing to them, whether it exists or not.
 */
export async function isHidden(context: CatalogContext, namespace: Namespace): Promise<boolean> {
  if (namespace.length === 1) return false;
  const database = await findDatabase(context, namespace.join("."));
  return !database || !(await mayGetDatabase(context, database));
}

async function databaseName(context: CatalogContext, namespace: Namespace): Promise<string> {
  const name = namespace.join(".");
  if (await isHidden(context, namespace)) throw notFound("DATABASE", name);
  return name;
}

/** A client that sends no token, not even an empty one, does not look for further pages. */
async function pageOrAll(
  request: PageRequest,
  list: (page: PageRequest) => Promise<Page<string>>,
): Promise<Page<string>> {
  if (request.pageToken !== undefined) return list(request);
  const items: string[] = [];
  let pageToken: string | null = "";
  while (pageToken !== null) {
    const page = await list({ pageToken });
    items.push(...page.items);
    pageToken = page.nextPageToken;
  }
  return { items, nextPageToken: null };
}

export async function listNamespaces(
  context: CatalogContext,
  parent: Namespace | undefined,
  request: PageRequest,
): Promise<Page<string>> {
  if (!parent) return pageOrAll(request, (page) => listDatabases(context, page));
  await databaseToGet(context, await databaseName(context, parent));
  return { items: [], nextPageToken: null };
}

export async function namespaceProperties(
  context: CatalogContext,
  namespace: Namespace,
): Promise<Record<string, string>> {
  return (await getDatabase(context, await databaseName(context, namespace))).options;
}

export async function listPaimonTables(
  context: CatalogContext,
  namespace: Namespace,
  request: PageRequest,
): Promise<Page<string>> {
  const database = await databaseName(context, namespace);
  return pageOrAll(request, (page) => listMemberNames(context, PAIMON_TABLES, database, page));
}
