import { and, desc, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { holdsAnything } from "../../access/rights.ts";
import type { Database } from "../../db/database.ts";
import { bytesOf, largePage, type Sized, type Unordered } from "../../db/large-pages.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { drops } from "../../db/schema/tables.ts";
import type { RestoreFromTrashRequest, TrashEntry } from "../../generated/types.ts";
import { alreadyExists, invalid, notFound } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { checkName, isUuid, type NameKind } from "../core/names.ts";
import { findChild, findDatabase } from "../core/objects/find.ts";
import { checkNameFree } from "../core/objects/free-name.ts";
import { demand, mayKnowOfAbsence, objectOf, refusal, resourceOf, type Target } from "../core/objects/guard.ts";
import { checkNotBeingRenamed } from "../core/objects/pending-renames.ts";
import { CREATE_ACCESS, lockLive, takingName, touched } from "../core/objects/write.ts";
import { auditWithMembers } from "./audit-members.ts";
import { prepareToWithdraw } from "./drop-marks.ts";
import { droppedWith, dropsOf, findDrops, isSameDrop, lockDropped } from "./drops.ts";
import { publishRestore } from "./events.ts";
import { restorable } from "./restorable.ts";

const parents = alias(objects, "parents");

interface Dropped {
  readonly object: ObjectRow;
  readonly parent: ObjectRow;
}

const KINDS = {
  database: { name: "database", create: CREATE_ACCESS.DATABASE },
  table: { name: "table", create: CREATE_ACCESS.TABLE },
  view: { name: "view", create: CREATE_ACCESS.VIEW },
  semanticView: { name: "semantic view", create: CREATE_ACCESS.VIEW },
  function: { name: "function", create: CREATE_ACCESS.FUNCTION },
} as const satisfies Record<TrashEntry["kind"], { name: NameKind; create: string }>;

function kindOf({ kind, subtype }: ObjectRow): TrashEntry["kind"] {
  if (kind === "VIEW") return subtype === "semantic" ? "semanticView" : "view";
  return kind === "TABLE" ? "table" : kind === "FUNCTION" ? "function" : "database";
}

function within(parent: ObjectRow, object: ObjectRow): Target {
  return object.kind === "DATABASE" ? object : { database: parent, object };
}

function selectDropped({ services, catalog }: CatalogContext, where: SQL | undefined): Unordered<Dropped & Sized> {
  return services.db
    .select({ object: objects, parent: parents, bytes: bytesOf(objects.definition, parents.definition) })
    .from(objects)
    .innerJoin(parents, eq(parents.id, objects.parentId))
    .where(and(eq(objects.catalogId, catalog.id), isNotNull(objects.droppedAt), eq(objects.purging, false), where));
}

function before(marker: string): SQL {
  const [, time, id = ""] = /^(\d{1,15})\.(.*)$/.exec(marker) ?? [];
  if (!isUuid(id)) throw invalid("The page marker is not one that this list gave out.");
  return sql`(${objects.droppedAt}, ${objects.id}) < (${time}::bigint, ${id}::uuid)`;
}

/**
 * What the caller may restore, the most recently dropped first. What a dropped database holds is not listed: it comes
 * back with the database.
 */
export async function listTrash(context: CatalogContext, request: PageRequest): Promise<Page<TrashEntry>> {
  const where = and(restorable(context), request.pageToken ? before(request.pageToken) : undefined);
  const order = sql`${desc(objects.droppedAt)}, ${desc(objects.id)}`;
  const page = await largePage(
    selectDropped(context, where),
    order,
    request,
    ({ object }) => `${object.droppedAt}.${object.id}`,
  );
  const entries = page.items.map(({ object, parent }) => ({
    id: object.id,
    kind: kindOf(object),
    database: object.kind === "DATABASE" ? object.name : parent.name,
    name: object.name,
    droppedAt: object.droppedAt ?? 0,
    droppedBy: object.droppedBy ?? "",
    purgeAt: object.purgeAt ?? 0,
    purgeBlocker: object.purgeBlocker ?? undefined,
  }));
  return { ...page, items: entries };
}

export async function findDropped(context: CatalogContext, id: string): Promise<Dropped & { target: Target }> {
  if (!isUuid(id)) {
    const message = `${quote(id)} is not the ID of a trash entry. Give the ID that \`lakeward trash list\` shows.`;
    throw notFound("TRASH_ENTRY", id, message);
  }
  const [found] = await selectDropped(context, eq(objects.id, id));
  if (found && holdsAnything(context, found.object)) return { ...found, target: within(found.parent, found.object) };
  if (!found && (await mayKnowOfAbsence(context, undefined))) throw notFound("TRASH_ENTRY", id);
  throw refusal(context, "DROP", { type: "TRASH_ENTRY", name: id });
}

async function destination(context: CatalogContext, dropped: Dropped, named: string | undefined): Promise<ObjectRow> {
  const { object, parent } = dropped;
  if (object.kind === "DATABASE") {
    if (named !== undefined) throw invalid("A database is not restored into another. It can take another name.");
    return context.catalog;
  }
  const name = named ?? parent.name;
  const database = await findDatabase(context, name);
  // As in a rename, other grants reach it in another database.
  if (database?.id !== parent.id) demand(context, within(parent, object), "GRANT");
  if (database) return database;
  const message = `Database ${name} does not exist. Restore it first, or choose another database.`;
  throw invalid(message, { type: "DATABASE", name });
}

/** Storage comes first: a live table that still bore the mark could be purged by an older copy of this database. */
async function withdrawDrop(context: CatalogContext, object: ObjectRow): Promise<void> {
  const { db } = context.services;
  const found = await findDrops(db, droppedWith(object));
  if (found.length === 0) return;
  const removeMarks = await prepareToWithdraw(context, found);
  await db.transaction(async (tx) => {
    // From here on no purge can begin.
    if (!(await lockDropped(tx, object))) throw notFound("TRASH_ENTRY", object.id);
    await tx
      .update(drops)
      .set({ mark: "withdrawn" })
      .where(dropsOf(tx, droppedWith(object)));
  });
  await removeMarks();
}

/** It comes back with its id, files, history, owner, grants, policies and labels. */
export async function restore(context: CatalogContext, id: string, request: RestoreFromTrashRequest): Promise<void> {
  const dropped = await findDropped(context, id);
  demand(context, dropped.target, "DROP");
  const parent = await destination(context, dropped, request.database);
  const kind = KINDS[kindOf(dropped.object)];
  demand(context, parent, kind.create);
  const name = request.name ?? dropped.object.name;
  checkName(kind.name, name);

  const restored = within(parent, { ...objectOf(dropped.target), name });
  const resource = resourceOf(restored);
  const taken = `The name ${resource.name} is taken. Restore it under another name.`;
  const { db } = context.services;
  if (await findChild(db, parent.id, dropped.object.kind, name))
    throw alreadyExists(resource.type, resource.name, taken);
  const checkNoRenameInTheWay = async (tx: Database): Promise<void> => {
    // An unfinished rename of its own would take the table from where it is restored to.
    if (parent.id !== dropped.parent.id || name !== dropped.object.name) await checkNotBeingRenamed(tx, dropped.target);
    await checkNameFree(tx, restored);
  };
  await checkNoRenameInTheWay(db);
  await withdrawDrop(context, dropped.object);

  await db.transaction(async (tx) => {
    await lockLive(tx, parent, "key share");
    await checkNoRenameInTheWay(tx);
    const undropped = { droppedAt: null, droppedBy: null, purgeAt: null, purgeBlocker: null };
    const live = { name, parentId: parent.id, ...undropped, ...touched(context) };
    const update = tx.update(objects).set(live).where(isSameDrop(dropped.object)).returning({ id: objects.id });
    if ((await takingName(resource, update, taken)).length === 0) throw notFound("TRASH_ENTRY", id);
    await tx.delete(drops).where(dropsOf(tx, droppedWith(dropped.object)));
    const entry = auditEntry(context, resource, { id });
    await auditWithMembers(tx, { ...entry, event: "restored" }, droppedWith(dropped.object));
    await publishRestore(tx, entry, dropped.object);
  });
}
