import { and, eq, isNotNull, notExists, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { drops, tables } from "../../db/schema/tables.ts";
import { unavailable } from "../../paimon/errors.ts";
import { settleAll } from "../../storage/concurrency.ts";
import { type Lease, release, renewLease, seize } from "../changes/lease.ts";
import { audit, serverEntry } from "../core/audit.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import { attemptEach, orReason } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { storeFor } from "../core/stores.ts";
import { activeJobsOn, waitForJob } from "../state/active-jobs.ts";
import { refuseInForeignWarehouse, requireOwner } from "../state/warehouses/ownership.ts";
import { removeCopiesOf } from "./copies.ts";
import { isStillDropped, markName, requireMark } from "./drop-marks.ts";
import { type Drop, findDrops } from "./drops.ts";

// A table's protected copies go first, then its files, in as many sweeps as that takes, then the mark of its drop, and
// its row last. So any replica can carry on from any point, and a restored database that shows a purge under way still
// needs the evidence.

const OBJECTS_PER_GO = 200;
const GO_MS = 5_000;

/** Keeps the reason for the trash list, the doctor and the metrics, and logs it once. */
export async function noteBlocker({ db, log }: Services, object: ObjectRow, { message }: Error): Promise<void> {
  if (object.purgeBlocker === message) return;
  log.warn({ object: object.id, error: message }, "a dropped object cannot be purged");
  const stillDropped = and(eq(objects.id, object.id), isNotNull(objects.droppedAt));
  await db.update(objects).set({ purgeBlocker: message }).where(stillDropped);
}

/** Only a managed table's own directory is deleted: no external table's, and no custom partition's. */
async function deleteFiles(scope: CatalogScope, drop: Drop, lease: Lease, until: number): Promise<boolean> {
  const { services } = scope;
  const store = storeFor(scope, drop.location);
  const deleteTree = async (sparing?: string): Promise<boolean> => {
    await renewLease(services, lease);
    return store.deleteTree(drop.location, sparing);
  };

  // Asked again before each batch, so that a take-over or a restore elsewhere stops a long purge.
  const mayDelete = async (): Promise<boolean> => {
    const isLast = drop.mark === "last";
    await settleAll([
      requireOwner(scope, drop.warehouse),
      refuseInForeignWarehouse(scope, drop),
      !isLast && requireMark(scope, drop),
    ]);
    // A mark that has gone means that the purge is over, but only where the warehouse has just been seen.
    return !isLast || isStillDropped(scope, drop);
  };
  for (;;) {
    if (!(await mayDelete())) return true;
    if (await deleteTree(markName(drop))) break;
    if (services.now() > until) return false;
  }
  // The directory may have vanished just before that last batch, which would then have found nothing.
  if (!(await mayDelete())) return true;
  await services.db.update(drops).set({ mark: "last" }).where(eq(drops.tableId, drop.tableId));
  while (!(await deleteTree())) if (services.now() > until) return false;
  return true;
}

/**
 * Seizing discards an unfinished intent. The ids that it gave out stay on record, or its snapshots would be taken for
 * another writer's and stop the purge for good.
 */
function seizeForPurge(services: Services, id: string): Promise<Lease | undefined> {
  return services.db.transaction(async (tx) => {
    await tx.select({ id: tables.id }).from(tables).where(eq(tables.id, id)).for("no key update");
    const [drop] = await findDrops(tx, eq(drops.tableId, id));
    const lease = await seize({ ...services, db: tx }, id);
    if (lease && drop) await tx.update(drops).set({ discardedId: drop.pendingId }).where(eq(drops.tableId, id));
    return lease;
  });
}

async function deleteTable(scope: CatalogScope, { id, name }: ObjectRow, until: number): Promise<void> {
  const { services } = scope;
  // What its engine wrote later would bring the directory back.
  const [job] = await activeJobsOn(services.db, id);
  if (job) throw unavailable(waitForJob(job));
  if (!(await removeCopiesOf(scope, id))) return;
  const lease = await seizeForPurge(services, id);
  if (!lease) return;
  try {
    const [drop] = await findDrops(services.db, eq(drops.tableId, id));
    if (drop && !(await deleteFiles(scope, drop, lease, until))) return;
    await services.db.transaction(async (tx) => {
      const gone = await tx.delete(objects).where(eq(objects.id, id)).returning({ id: objects.id });
      if (!drop || gone.length === 0) return;
      const detail = { id, location: drop.location };
      await audit(tx, { ...serverEntry(scope, "deleteTableFiles", { id, type: "TABLE", name }, detail), event: null });
    });
  } finally {
    await release(services.db, lease);
  }
}

const children = alias(objects, "children");

/**
 * One round of deletion for the objects whose purge has begun. A database is deleted once all that it held has been.
 */
export async function deletePurged(services: Services, only?: SQL): Promise<void> {
  const { db } = services;
  const until = services.now() + GO_MS;
  const childless = notExists(db.select({ id: children.id }).from(children).where(eq(children.parentId, objects.id)));
  const purging = and(isNotNull(objects.droppedAt), eq(objects.purging, true), childless, only);
  // At random, so that objects whose storage is down cannot keep the others waiting for ever.
  const due = await db
    .select()
    .from(objects)
    .where(purging)
    .orderBy(sql`md5(${objects.id}::text || ${until}::text)`)
    .limit(OBJECTS_PER_GO);

  await attemptEach(services, "purge an object", due, async (object) => {
    if (services.now() > until) return;
    if (object.kind !== "TABLE") return void (await db.delete(objects).where(eq(objects.id, object.id)));
    const scope = { services, catalog: await catalogWithId(services, object.catalogId) };
    const failure = await orReason(() => deleteTable(scope, object, until));
    if (failure) await noteBlocker(services, object, failure);
  });
  if (due.length > 0) await db.delete(objects).where(and(purging, eq(objects.kind, "DATABASE")));
}
