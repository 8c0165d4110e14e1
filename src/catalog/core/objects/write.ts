import { and, eq, isNull } from "drizzle-orm";
import { displayName } from "../../../access/caller.ts";
import { type Database, isUniqueViolation } from "../../../db/database.ts";
import { type ObjectKind, type ObjectRow, objects } from "../../../db/schema/objects.ts";
import type { Access, Rename } from "../../../generated/types.ts";
import { alreadyExists, type ErrorResource, invalid, notFound } from "../../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../../paimon/json.ts";
import { audit, auditEntry } from "../audit.ts";
import type { CatalogContext, Context } from "../context.ts";
import { findDatabase, type MemberKind, resolveDatabase, resolveMember } from "./find.ts";
import { concealed, demand, type Member, mayKnowOfAbsence, objectOf, resourceOf, type Target } from "./guard.ts";

/** What creating each kind of object takes on its parent. */
export const CREATE_ACCESS = {
  DATABASE: "CREATEDATABASE",
  TABLE: "CREATETABLE",
  VIEW: "CREATEVIEW",
  FUNCTION: "CREATEFUNCTION",
} satisfies Partial<Record<ObjectKind, Access>>;

export function touched(context: Context): Pick<ObjectRow, "updatedAt" | "updatedBy"> {
  return { updatedAt: context.services.now(), updatedBy: displayName(context.caller.user) };
}

type NewObject = Pick<ObjectRow, "kind" | "name"> & { readonly subtype?: string; readonly definition?: object };

/** The row of an object that the caller is about to create, and will own. A catalog has no parent. */
export function newObject(context: Context, parent: ObjectRow | null, object: NewObject): ObjectRow {
  const id = context.services.newId();
  const { updatedAt, updatedBy } = touched(context);
  return {
    id,
    catalogId: parent?.catalogId ?? id,
    parentId: parent?.id ?? null,
    kind: object.kind,
    subtype: object.subtype ?? "",
    name: object.name,
    definition: stringifyJson(object.definition ?? {}),
    owner: context.caller.user,
    protected: false,
    createdAt: updatedAt,
    createdBy: updatedBy,
    updatedAt,
    updatedBy,
    droppedAt: null,
    droppedBy: null,
    purgeAt: null,
    purging: false,
    purgeBlocker: null,
  };
}

/**
 * Reads the object afresh and keeps it from being dropped until the transaction ends.
 * "no key update" also keeps others from changing it; "update" keeps them from adding to it as well.
 */
export async function lockLive(
  tx: Database,
  target: Target,
  strength: "key share" | "no key update" | "update",
): Promise<ObjectRow> {
  const live = and(eq(objects.id, objectOf(target).id), isNull(objects.droppedAt));
  const [row] = await tx.select().from(objects).where(live).for(strength);
  const { type, name } = resourceOf(target);
  if (!row) throw notFound(type, name);
  return row;
}

/** Runs a statement that takes a name. */
export async function takingName<T>(
  { type, name }: ErrorResource,
  statement: PromiseLike<T>,
  message?: string,
): Promise<T> {
  try {
    return await statement;
  } catch (error) {
    throw isUniqueViolation(error) ? alreadyExists(type, name, message) : error;
  }
}

export async function insertObject(tx: Database, parent: ObjectRow, target: Target): Promise<void> {
  await lockLive(tx, parent, "key share");
  await takingName(resourceOf(target), tx.insert(objects).values(objectOf(target)));
}

/** The database, once it is clear that the caller may create this kind of member in it. */
export async function databaseToCreateIn(context: CatalogContext, name: string, of: MemberKind): Promise<ObjectRow> {
  const database = await resolveDatabase(context, name);
  demand(context, database, CREATE_ACCESS[of.kind]);
  return database;
}

export async function createObject(context: CatalogContext, parent: ObjectRow, target: Target): Promise<void> {
  await context.services.db.transaction(async (tx) => {
    await insertObject(tx, parent, target);
    await audit(tx, auditEntry(context, resourceOf(target)));
  });
}

/** Changes the stored definition under a row lock, so that concurrent changes all take effect. */
export async function alterDefinition<Definition extends object>(
  context: CatalogContext,
  target: Target,
  change: (current: Definition) => Definition,
): Promise<void> {
  demand(context, target, "ALTER");
  await context.services.db.transaction(async (tx) => {
    const { id, definition } = await lockLive(tx, target, "no key update");
    const changed = stringifyJson(change(parseStored(definition)));
    await tx
      .update(objects)
      .set({ definition: changed, ...touched(context) })
      .where(eq(objects.id, id));
    await audit(tx, auditEntry(context, resourceOf(target)));
  });
}

async function renameTarget(context: CatalogContext, source: Member, name: string): Promise<ObjectRow> {
  if (name === source.database.name) return source.database;
  // Other grants reach it in another database, so moving it gives it away.
  demand(context, source, "DROP");
  demand(context, source, "GRANT");
  const database = await findDatabase(context, name);
  if (database) return database;
  const resource = { type: "DATABASE", name };
  if (!(await mayKnowOfAbsence(context, undefined))) throw concealed(context, resource);
  // Clients would read a 404 as a missing source, and ignore it under IF EXISTS.
  throw invalid(`Database ${name} does not exist.`, resource);
}

export async function renameMember(context: CatalogContext, of: MemberKind, names: Rename): Promise<void> {
  const source = await resolveMember(context, of, names.source);
  demand(context, source, "ALTER");
  const database = await renameTarget(context, source, names.destination.database);
  demand(context, database, CREATE_ACCESS[of.kind]);

  const name = names.destination.object;
  const from = resourceOf(source);
  const to = resourceOf({ database, object: { ...source.object, name } });
  await context.services.db.transaction(async (tx) => {
    await lockLive(tx, database, "key share");
    const current = await lockLive(tx, source, "update");
    if (current.name !== source.object.name || current.parentId !== source.database.id)
      throw notFound(from.type, from.name);
    if (current.name === name && current.parentId === database.id) throw alreadyExists(to.type, to.name);
    const renamed = { name, parentId: database.id, ...touched(context) };
    await takingName(to, tx.update(objects).set(renamed).where(eq(objects.id, current.id)));
    await audit(tx, auditEntry(context, from, { to: to.name }));
  });
}
