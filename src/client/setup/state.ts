import type { Catalog, Engine, GetCallerResponse, ObjectSetup, Role, User, Webhook } from "../../generated/types.ts";
import type { Client } from "../client.ts";
import { paginate } from "../paging.ts";

export type Call = Client["call"];

export const MEMBER_KINDS = [
  { section: "tables", field: "table", type: "TABLE" },
  { section: "views", field: "view", type: "VIEW" },
  { section: "functions", field: "function", type: "FUNCTION" },
] as const;

export interface DatabaseState extends Record<(typeof MEMBER_KINDS)[number]["section"], Map<string, ObjectSetup>> {
  readonly own: ObjectSetup;
}

export interface CatalogState {
  readonly settings: Catalog;
  readonly own: ObjectSetup;
  readonly databases: ReadonlyMap<string, DatabaseState>;
  /** The catalog and everything in it. */
  readonly objects: readonly ObjectSetup[];
}

/** All that a file can describe, as the server has it. Each map is by name. */
export interface State {
  readonly caller: GetCallerResponse;
  readonly users: ReadonlyMap<string, User>;
  readonly roles: ReadonlyMap<string, Role>;
  readonly engines: ReadonlyMap<string, Engine>;
  readonly catalogs: ReadonlyMap<string, CatalogState>;
  readonly webhooks: ReadonlyMap<string, Webhook>;
}

async function byName<Item extends { name: string }>(items: AsyncIterable<Item>): Promise<Map<string, Item>> {
  const found = new Map<string, Item>();
  for await (const item of items) found.set(item.name, item);
  return found;
}

async function readCatalog(call: Call, settings: Catalog): Promise<CatalogState> {
  const path = { catalog: settings.name };
  const objects: ObjectSetup[] = [];
  for await (const one of paginate("objects", (pageToken) => call("listObjectSetups", { path, query: { pageToken } })))
    objects.push(one);
  const databases = new Map<string | undefined, DatabaseState>();
  for (const own of objects.filter(({ resource }) => resource.type === "DATABASE"))
    databases.set(own.resource.database, { own, tables: new Map(), views: new Map(), functions: new Map() });
  for (const one of objects) {
    const { resource } = one;
    const kind = MEMBER_KINDS.find(({ type }) => type === resource.type);
    if (kind) databases.get(resource.database)?.[kind.section].set(resource[kind.field] ?? "", one);
  }
  const own = objects.find(({ resource }) => resource.type === "CATALOG");
  if (!own) throw new Error(`Catalog ${settings.name} was dropped while it was read. Try again.`);
  return { settings, own, objects, databases: new Map([...databases].map(([name = "", one]) => [name, one])) };
}

/** It takes the role admin, and one request for each 1,000 objects. */
export async function readState(call: Call): Promise<State> {
  // First, since it refuses anyone else, where the other lists would hold less and not say so.
  const webhooks = await byName(paginate("webhooks", (pageToken) => call("listWebhooks", { query: { pageToken } })));
  const [caller, users, roles, engines, listed] = await Promise.all([
    call("getCaller"),
    byName(paginate("users", (pageToken) => call("listUsers", { query: { pageToken } }))),
    byName(paginate("roles", (pageToken) => call("listRoles", { query: { pageToken } }))),
    byName(paginate("engines", (pageToken) => call("listEngines", { query: { pageToken } }))),
    byName(paginate("catalogs", (pageToken) => call("listCatalogs", { query: { pageToken } }))),
  ]);
  const catalogs = new Map<string, CatalogState>();
  for (const [name, settings] of listed) catalogs.set(name, await readCatalog(call, settings));
  return { caller, users, roles, engines, catalogs, webhooks };
}

/** The server made this user when they first signed in at the identity provider. */
export function hasEnrolled({ name, createdBy }: User): boolean {
  return name.startsWith("oidc:") && createdBy === name;
}

/** The names of each role's stored members. */
export function membersOf({ users }: State): Map<string, Set<string>> {
  const members = new Map<string, Set<string>>();
  for (const { name, roles } of users.values())
    for (const role of roles) members.set(role, (members.get(role) ?? new Set<string>()).add(name));
  return members;
}

/** What the server takes where a setting is left out. The file leaves those out too. */
export const USUAL = { trashRetentionSeconds: 7 * 86_400, maxJobs: 2, orphanDays: 3 } as const;
