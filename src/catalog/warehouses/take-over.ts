import { and, eq, isNotNull, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { warehouses } from "../../db/schema/catalogs.ts";
import { copies } from "../../db/schema/copies.ts";
import { objects } from "../../db/schema/objects.ts";
import { webhooks } from "../../db/schema/webhooks.ts";
import type { TakeOverWarehouseRequest, Warehouse } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { canonicalLocation } from "../../storage/location.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Catalog } from "../core/catalog-settings.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandAdmin, resourceOf } from "../core/objects/guard.ts";
import { copiesIn } from "../state/copies.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";
import { explainOwnership, inspectWarehouse, type Ownership } from "../state/warehouses/ownership.ts";
import { SILENCE_MS } from "./heartbeat.ts";
import { MoveNote } from "./move-note.ts";
import { clearStrayCopies } from "./stray-copies.ts";
import { describeWarehouse } from "./survey.ts";

/** A restore drill must not take production's warehouse by a slip, nor anybody an empty mount point. */
async function checkUnforced(marks: WarehouseMarks, ownership: Ownership): Promise<void> {
  const { state, owner, location, deployment } = ownership;
  if (state === "missing") throw invalid(explainOwnership(ownership));
  if (state === "free")
    throw invalid(`No deployment has tables in ${location}. Check the location, or just import it.`);
  const last = state === "foreign" && owner ? await marks.heartbeat(owner) : undefined;
  const silence = last ? Math.max(0, deployment.heartbeat.time - last.time) : SILENCE_MS;
  if (silence >= SILENCE_MS) return;
  throw invalid(
    `The owner of ${location} was running ${Math.round(silence / 1_000)} seconds ago. Stop it and try again in ` +
      `${Math.ceil((SILENCE_MS - silence) / 1_000)} seconds or, if you know that it is retired, use --force.`,
  );
}

/** The trash gets its full time again, since a backup is often restored for the sake of what is in it. */
export async function renewTrash(tx: Database, catalog: Catalog): Promise<void> {
  await tx
    .update(objects)
    .set({
      purgeAt: sql`greatest(${objects.purgeAt}, ${databaseNow} + ${catalog.trashRetentionSeconds}::bigint * 1000)`,
      purgeBlocker: null,
    })
    .where(and(eq(objects.catalogId, catalog.id), isNotNull(objects.droppedAt), eq(objects.purging, false)));
}

/** Makes this deployment the warehouse's owner, which fences the former one. It also declares every guest retired. */
export async function takeOverWarehouse(
  context: CatalogContext,
  request: TakeOverWarehouseRequest,
): Promise<Warehouse> {
  demandAdmin(context);
  const { services, catalog } = context;
  const { force = false } = request;
  const location = canonicalLocation(request.warehouse ?? catalog.warehouse);
  const note = new MoveNote(context, location);
  const movedTo = await note.destination();
  // Every recovery passes --force, so the flag does not show that the administrator means to go back to old files.
  if (movedTo) throw invalid(note.explain(movedTo));
  const marks = new WarehouseMarks(context, location);
  const ownership = await inspectWarehouse(context, location);
  const { state, owner, deployment } = ownership;
  if (!force) await checkUnforced(marks, ownership);
  const guests = force || state !== "owned" ? await marks.guests() : [];

  // The database is written first, so that a crash cannot leave an owner without a record of the take-over.
  await services.db.transaction(async (tx) => {
    await tx
      .insert(warehouses)
      .values({ catalogId: catalog.id, location, mark: "unclaimed", takenOver: true })
      .onConflictDoUpdate({ target: [warehouses.catalogId, warehouses.location], set: { takenOver: true } });
    await renewTrash(tx, catalog);
    await tx.update(webhooks).set({ stopped: null }).where(eq(webhooks.stopped, "copied"));
    const detail = { warehouse: location, was: state, formerOwner: owner, guests, force };
    await audit(tx, { ...auditEntry(context, resourceOf(catalog), detail), event: "storageChanged" });
  });
  await marks.removeGuests(guests);
  await marks.replaceOwner(deployment.id, deployment.heartbeat);
  // The former owner may have swept or deleted copies that this database still names, and has refused their refreshes.
  await services.db
    .update(copies)
    .set({ dueAt: databaseNow, sweepAt: databaseNow, restUntil: 0 })
    .where(copiesIn(services.db, catalog.id, location));
  await clearStrayCopies(context, location);
  return describeWarehouse(context, location);
}
