import { and, eq, notInArray } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { catalogs, warehouses } from "../../../db/schema/catalogs.ts";
import { objects } from "../../../db/schema/objects.ts";
import { tables } from "../../../db/schema/tables.ts";
import { unavailable } from "../../../paimon/errors.ts";
import { stringifyJson } from "../../../paimon/json.ts";
import { forEachLimited } from "../../../storage/concurrency.ts";
import { audit, auditEntry } from "../../core/audit.ts";
import { checkUnclaimed, lockRegistry } from "../../core/locations.ts";
import { resourceOf } from "../../core/objects/guard.ts";
import { lockLive, touched } from "../../core/objects/write.ts";
import { storeFor } from "../../core/stores.ts";
import { activeJobsOn, waitForJob } from "../../state/active-jobs.ts";
import { isWarehouse } from "../../state/warehouses/registry.ts";
import { relocateWarehouse } from "../relocate.ts";
import { renewTrash } from "../take-over.ts";
import { newKey, newLocation } from "./check.ts";
import { type Destination, markDestination } from "./destination.ts";
import type { Move } from "./plan.ts";
import { extendDigest, firstDigest, isMoving, type MovingTable, movingTables } from "./progress.ts";

function changed({ from }: Move): Error {
  return unavailable(
    `The tables in ${from} have changed since the check began, so nothing has moved. Stop the jobs that use them, ` +
      "bring the copy up to date, and try again.",
  );
}

/** @param checked The digest of the tables as they were when each was checked. */
export async function requireUnchanged(db: Database, move: Move, checked: string): Promise<MovingTable[]> {
  const found = await movingTables(db, move);
  if (extendDigest(firstDigest(move), found) !== checked) throw changed(move);
  return found;
}

/** A copy to an object store loses empty directories, and Hadoop refuses to read a format table that has none. */
async function makeFormatDirectories(move: Move): Promise<void> {
  const found = await move.context.services.db
    .select({ location: tables.location })
    .from(tables)
    .innerJoin(objects, eq(objects.id, tables.id))
    .where(
      and(isMoving(move), notInArray(objects.subtype, ["table", "materialized-table"]), eq(objects.purging, false)),
    );
  await forEachLimited(found, (table) => storeFor(move.target, move.to).makeDirectory(newLocation(move, table)));
}

/**
 * Keeps every table as it was checked until the transaction ends. A commit or change that waits for one of these locks
 * then finds a new version and location; a create that waits for the registry finds that the warehouse has moved.
 */
async function lockTables(tx: Database, move: Move, checked: string): Promise<MovingTable[]> {
  // The move rewrites databases, and a create waits for the registry with its database's row in hand.
  const isDatabase = eq(objects.parentId, move.context.catalog.id);
  await tx.select({ id: objects.id }).from(objects).where(isDatabase).orderBy(objects.id).for("no key update");
  await lockRegistry(tx, "exclusive");
  // Whoever has a row is changing it, and may be waiting for the registry, so waiting here could only deadlock.
  const locked = await tx
    .select({ id: tables.id })
    .from(tables)
    .innerJoin(objects, eq(objects.id, tables.id))
    .where(isMoving(move))
    .for("no key update", { skipLocked: true });
  const found = await requireUnchanged(tx, move, checked);
  const isRegistered = (await tx.$count(warehouses, isWarehouse(move.context, move.from))) > 0;
  if (locked.length !== found.length || !isRegistered) throw changed(move);
  const moving = tx.select({ id: tables.id }).from(tables).innerJoin(objects, eq(objects.id, tables.id));
  // A copy of the database may show jobs that it will never hear of again.
  const [job] = move.source === "owned" ? await activeJobsOn(tx, moving.where(isMoving(move))) : [];
  if (job) throw unavailable(`Nothing has moved. ${waitForJob(job)}`);
  return found;
}

/** Points the catalog at the copy and saves its storage settings, in one transaction. */
export async function switchWarehouse(move: Move, destination: Destination, checked: string): Promise<void> {
  const { context, from, to, source, request } = move;
  const { services, catalog } = context;
  const { mark } = destination;
  const storage = request.storage && (await services.secrets.seal(stringifyJson(request.storage)));
  await markDestination(move, destination);
  if (mark === "ours" || destination.identity === "distinct") await makeFormatDirectories(move);

  await services.db.transaction(async (tx) => {
    await lockLive(tx, catalog, "no key update");
    const found = await lockTables(tx, move, checked);
    await checkUnclaimed(
      tx,
      found.map((table) => newKey(move, table)),
    );
    if (storage) await tx.update(catalogs).set({ storage }).where(eq(catalogs.id, catalog.id));
    await tx.update(objects).set(touched(context)).where(eq(objects.id, catalog.id));
    // The database may be older than the files that it now gets to purge, as after a take-over.
    const isGained = mark === "ours" && !move.isOurs;
    if (isGained) await renewTrash(tx, catalog);
    await relocateWarehouse(tx, catalog.id, move);
    await tx
      .update(warehouses)
      .set({ mark, takenOver: isGained || undefined })
      .where(isWarehouse(context, to));
    const detail = { from, to, tables: found.length, source, mark, newStorage: storage !== undefined };
    await audit(tx, { ...auditEntry(context, resourceOf(catalog), detail), event: "storageChanged" });
  });
}
