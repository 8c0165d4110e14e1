import { and } from "drizzle-orm";
import { PUBLIC_ROLE } from "../access/caller.ts";
import { databasesInUse, visibleDatabases } from "../access/visibility.ts";
import type { Database as Transaction } from "../db/database.ts";
import type { Page } from "../db/paging.ts";
import { grants } from "../db/schema/grants.ts";
import { type ObjectRow, objects } from "../db/schema/objects.ts";
import type {
  AlterDatabaseRequest,
  AlterDatabaseResponse,
  CreateDatabaseRequest,
  Database,
} from "../generated/types.ts";
import { CatalogError, notFound } from "../paimon/errors.ts";
import { parseStored } from "../paimon/json.ts";
import { setMember } from "../paimon/json-object.ts";
import { normalizeOptions } from "../paimon/schema/options.ts";
import { audit, observation } from "./core/audit.ts";
import type { Catalog } from "./core/catalog-settings.ts";
import type { CatalogContext, Context } from "./core/context.ts";
import { checkName, slug } from "./core/names.ts";
import { auditFields } from "./core/objects/audit-fields.ts";
import { findDatabase, liveChildren, readableDatabase, resolveDatabase } from "./core/objects/find.ts";
import { demand, resourceOf } from "./core/objects/guard.ts";
import { type ListRequest, listNames } from "./core/objects/list.ts";
import { alterDefinition, createObject, newObject } from "./core/objects/write.ts";
import { dropObject } from "./trash/drop.ts";

interface Definition {
  readonly options: Record<string, string>;
  readonly attributes?: object | undefined;
}

/** Where its new managed tables go. The directory is not the database's own: only tables own files. */
export function databaseLocation(catalog: Catalog, name: string): string {
  return `${catalog.warehouse}/${slug(name)}.db`;
}

export function listDatabases(context: CatalogContext, request: ListRequest): Promise<Page<string>> {
  const { id } = context.catalog;
  return listNames(context, and(liveChildren(id, "DATABASE"), visibleDatabases(context, id)), request);
}

/**
 * To resolve any name, Flink asks for databases that do not exist, and gives up on every answer but 404. So here
 * anyone who holds an access somewhere in the catalog is told that a database is missing. To a job, all but its table's are.
 */
export async function databaseToGet(context: CatalogContext, name: string): Promise<ObjectRow> {
  const database = await findDatabase(context, name);
  const { job } = context.caller;
  if (job !== undefined) {
    if (database && database.id === job?.databaseId) return database;
    throw notFound("DATABASE", name);
  }
  if (!database) {
    const { id } = context.catalog;
    const inUse = and(liveChildren(id, "DATABASE"), databasesInUse(context, id));
    const found = await context.services.db.select({ id: objects.id }).from(objects).where(inUse).limit(1);
    if (found.length > 0) throw notFound("DATABASE", name);
  }
  return readableDatabase(context, name);
}

export function describeDatabase(context: CatalogContext, database: ObjectRow): Database {
  const { name } = database;
  const { options } = parseStored<Definition>(database.definition);
  return {
    id: database.id,
    name,
    location: databaseLocation(context.catalog, name),
    options,
    ...auditFields(database),
  };
}

export async function getDatabase(context: CatalogContext, name: string): Promise<Database> {
  return describeDatabase(context, await databaseToGet(context, name));
}

export async function createDatabase(
  context: CatalogContext,
  { name, options }: CreateDatabaseRequest,
  attributes?: object,
): Promise<void> {
  demand(context, context.catalog, "CREATEDATABASE");
  checkName("database", name);
  const definition: Definition = { options: normalizeOptions(options), attributes };
  await createObject(
    context,
    context.catalog,
    newObject(context, context.catalog, { kind: "DATABASE", name, definition }),
  );
}

/** Flink and Spark do not start unless they can get a database named `default`. */
export async function insertDefaultDatabase(context: Context, tx: Transaction, catalog: ObjectRow): Promise<void> {
  const definition: Definition = { options: {} };
  const database = newObject(context, catalog, { kind: "DATABASE", name: "default", definition });
  await tx.insert(objects).values(database);
  await tx.insert(grants).values({ objectId: database.id, scope: "self", principal: PUBLIC_ROLE, access: "DESCRIBE" });
  await audit(tx, { ...observation(context.services, database.id), event: "created" });
}

export async function alterDatabase(
  context: CatalogContext,
  name: string,
  request: AlterDatabaseRequest,
): Promise<AlterDatabaseResponse> {
  const updates = normalizeOptions(request.updates);
  const outcome: AlterDatabaseResponse = { removed: [], updated: Object.keys(updates), missing: [] };
  await alterDefinition<Definition>(context, await resolveDatabase(context, name, "ALTER"), (current) => {
    const { options } = current;
    for (const key of new Set(request.removals)) {
      (Object.hasOwn(options, key) ? outcome.removed : outcome.missing).push(key);
      delete options[key];
    }
    for (const key of outcome.updated) setMember(options, key, updates[key]);
    return current;
  });
  return outcome;
}

export async function dropDatabase(context: CatalogContext, name: string): Promise<void> {
  await dropObject(context, await resolveDatabase(context, name, "DROP"));
}

/** For a protocol that sends the whole definition. */
export async function redefineDatabase(
  context: CatalogContext,
  name: string,
  revise: (options: Record<string, string>) => Record<string, string>,
  attributes?: object,
): Promise<void> {
  await alterDefinition<Definition>(context, await resolveDatabase(context, name, "ALTER"), (current) => ({
    options: revise(current.options),
    attributes: attributes ?? current.attributes,
  }));
}

/** For a protocol with a cascade flag. What is created while this runs goes to the trash with the database. */
export async function dropEmptyDatabase(context: CatalogContext, name: string): Promise<void> {
  const database = await resolveDatabase(context, name, "DROP");
  demand(context, database, "DROP");
  if ((await context.services.db.$count(objects, liveChildren(database.id))) > 0) {
    throw new CatalogError(
      "illegalState",
      `Database ${name} is not empty. Drop what it holds first.`,
      resourceOf(database),
    );
  }
  await dropObject(context, database);
}
