import { and, eq, isNotNull, lte, notExists, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { type AuditEntry, audit, auditEntry, serverEntry } from "../audit/entry.ts";
import { catalogWithId, storeFor } from "../catalog-settings.ts";
import type { CatalogContext, CatalogScope } from "../context.ts";
import { attempt, attemptEach } from "../failures.ts";
import { confirm, release, seize } from "../intents/lease.ts";
import { demandAdmin, resourceOf } from "../objects/guard.ts";
import type { Services } from "../services.ts";
import { findDropped } from "./entries.ts";
import { isPurgePaused } from "./pause.ts";

// Purging first marks the object, after which it cannot be restored; then deletes its files, in as many goes as that
// takes; and deletes its row last. So any replica can carry on from any point.

const OBJECTS_PER_GO = 200;
const GO_MS = 5_000;

/** False if the object has been restored, or somebody else has marked it. */
function mark({ db }: Services, object: ObjectRow, entry: AuditEntry): Promise<boolean> {
  const marks = { purging: true, purgeAt: entry.time };
  return db.transaction(async (tx) => {
    const sameDrop = and(
      eq(objects.id, object.id),
      eq(objects.droppedAt, object.droppedAt ?? -1),
      eq(objects.purging, false),
    );
    if ((await tx.update(objects).set(marks).where(sameDrop).returning({ id: objects.id })).length === 0) return false;
    await tx
      .update(objects)
      .set({ ...marks, droppedAt: entry.time })
      .where(eq(objects.parentId, object.id));
    await audit(tx, entry);
    return true;
  });
}

/** Only a managed table's own directory is deleted: no external table's, and no custom partition's. */
async function deleteFiles(scope: CatalogScope, tableId: string, until: number): Promise<boolean> {
  const { services } = scope;
  const lease = await seize(services, tableId);
  if (!lease) return false;
  try {
    const [table] = await services.db
      .select({ location: tables.location, external: tables.external })
      .from(tables)
      .where(eq(tables.id, tableId));
    if (!table || table.external) return true;
    const store = storeFor(scope, table.location);
    do {
      await confirm(services, lease);
      if (await store.deleteTree(table.location)) return true;
    } while (services.now() < until);
    return false;
  } finally {
    await release(services.db, lease);
  }
}

const children = alias(objects, "children");
const parents = alias(objects, "parents");

/** One go at the marked objects. A database is deleted once all that it held has been. */
async function deleteMarked(services: Services, only?: SQL): Promise<void> {
  const { db } = services;
  const until = services.now() + GO_MS;
  const childless = notExists(db.select({ id: children.id }).from(children).where(eq(children.parentId, objects.id)));
  const marked = and(isNotNull(objects.droppedAt), eq(objects.purging, true), childless, only);
  // At random, so that objects whose storage is down cannot keep the others waiting for ever.
  const due = await db
    .select()
    .from(objects)
    .where(marked)
    .orderBy(sql`md5(${objects.id}::text || ${until}::text)`)
    .limit(OBJECTS_PER_GO);

  await attemptEach(services, "purge an object", due, async ({ id, kind, catalogId }) => {
    if (services.now() > until) return;
    const scope = { services, catalog: await catalogWithId(services, catalogId) };
    if (kind !== "TABLE" || (await deleteFiles(scope, id, until))) await db.delete(objects).where(eq(objects.id, id));
  });
  if (due.length > 0) await db.delete(objects).where(and(marked, eq(objects.kind, "DATABASE")));
}

/** The sweep's part: objects whose time in the trash is over, and purges that are unfinished. */
export async function purgeDue(services: Services): Promise<void> {
  if (await isPurgePaused(services.db)) return;
  const due = await services.db
    .select({ object: objects, parentName: parents.name })
    .from(objects)
    .innerJoin(parents, eq(parents.id, objects.parentId))
    .where(and(isNotNull(objects.droppedAt), lte(objects.purgeAt, services.now()), eq(objects.purging, false)))
    .limit(OBJECTS_PER_GO);
  for (const { object, parentName } of due) {
    const scope = { services, catalog: await catalogWithId(services, object.catalogId) };
    const name = object.kind === "DATABASE" ? object.name : `${parentName}.${object.name}`;
    await mark(services, object, serverEntry(scope, "purgeFromTrash", { type: object.kind, name }, { id: object.id }));
  }
  await deleteMarked(services);
}

/** What cannot be deleted within a few seconds is left to the sweep. */
export async function purgeNow(context: CatalogContext, id: string): Promise<void> {
  demandAdmin(context);
  const { services } = context;
  const { object, target } = await findDropped(context, id);
  if (await isPurgePaused(services.db)) {
    throw invalid("Purging is paused, because the catalog was restored from a backup. Run `lakeward doctor` first.");
  }
  if (!(await mark(services, object, auditEntry(context, resourceOf(target), { id }))))
    throw notFound("TRASH_ENTRY", id);
  await attempt(services, "purge an object", () =>
    deleteMarked(services, or(eq(objects.id, id), eq(objects.parentId, id))),
  );
}
