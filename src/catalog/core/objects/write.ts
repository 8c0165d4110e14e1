import { and, eq, isNull } from "drizzle-orm";
import { displayName } from "../../../access/caller.ts";
import { type Database, isUniqueViolation } from "../../../db/database.ts";
import { type ObjectKind, type ObjectRow, objects } from "../../../db/schema/objects.ts";
import type { Access } from "../../../generated/types.ts";
import { alreadyExists, type ErrorResource, notFound } from "../../../paimon/errors.ts";
import { costOfJson, parseStored, stringifyJson } from "../../../paimon/json.ts";
import { inSlices, type Work } from "../../../paimon/slices.ts";
import { audit, auditEntry } from "../audit.ts";
import type { CatalogContext, Context } from "../context.ts";
import { alteredEvent } from "../definition-changes.ts";
import { objectEvent, publish } from "../publish.ts";
import { type MemberKind, resolveDatabase } from "./find.ts";
import { checkNameFree } from "./free-name.ts";
import { demand, objectOf, resourceOf, type Target } from "./guard.ts";

/** What creating each kind of object takes on its parent. */
export const CREATE_ACCESS = {
  DATABASE: "CREATEDATABASE",
  TABLE: "CREATETABLE",
  VIEW: "CREATEVIEW",
  FUNCTION: "CREATEFUNCTION",
} satisfies Partial<Record<ObjectKind, Access>>;

/** Runs in the transaction that makes a write final, and throws to refuse the write. */
export type Precondition = (tx: Database) => Promise<void>;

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

/** Runs a statement that gives an object its name, and reports a name that is taken. */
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
  await checkNameFree(tx, target);
  await takingName(resourceOf(target), tx.insert(objects).values(objectOf(target)));
}

/** The database, once it is clear that the caller may create this kind of member in it. */
export async function databaseToCreateIn(context: CatalogContext, name: string, of: MemberKind): Promise<ObjectRow> {
  const database = await resolveDatabase(context, name, CREATE_ACCESS[of.kind]);
  demand(context, database, CREATE_ACCESS[of.kind]);
  return database;
}

export async function createObject(
  context: CatalogContext,
  parent: ObjectRow,
  target: Target,
  precondition?: Precondition,
): Promise<void> {
  await context.services.db.transaction(async (tx) => {
    await precondition?.(tx);
    await insertObject(tx, parent, target);
    const entry = auditEntry(context, resourceOf(target));
    await audit(tx, { ...entry, event: "created" });
    const { id, kind } = objectOf(target);
    await publish(tx, entry, id, objectEvent(kind, "created"));
  });
}

function* rewriting<Definition>(text: string, change: (current: Definition) => Definition): Work<string> {
  const current = parseStored<Definition>(text);
  yield costOfJson(text);
  const changed = change(current);
  yield costOfJson(text);
  return stringifyJson(changed);
}

/**
 * Changes the stored definition under a row lock, so that concurrent changes all take effect.
 * @param change Is given a copy, which it may edit.
 */
export async function alterDefinition<Definition extends object>(
  context: CatalogContext,
  target: Target,
  change: (current: Definition) => Definition,
  precondition?: Precondition,
): Promise<void> {
  demand(context, target, "ALTER");
  await context.services.db.transaction(async (tx) => {
    await precondition?.(tx);
    const { id, kind, definition } = await lockLive(tx, target, "no key update");
    const changed = await inSlices(context.services, rewriting(definition, change));
    await tx
      .update(objects)
      .set({ definition: changed, ...touched(context) })
      .where(eq(objects.id, id));
    const entry = auditEntry(context, resourceOf(target));
    await audit(tx, entry);
    await publish(tx, entry, id, await inSlices(context.services, alteredEvent(kind, definition, changed)));
  });
}
