import { and, eq, isNotNull, isNull, lte, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { databaseNow } from "../../db/columns.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { drops } from "../../db/schema/tables.ts";
import { notFound } from "../../paimon/errors.ts";
import { forEachLimited } from "../../storage/concurrency.ts";
import { type AuditEntry, auditEntry, serverEntry } from "../core/audit.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogContext, CatalogScope } from "../core/context.ts";
import { attempt, attemptEach, orReason } from "../core/failures.ts";
import { demandAdmin, resourceOf } from "../core/objects/guard.ts";
import type { Services } from "../core/services.ts";
import { refuseInForeignWarehouse, requireOwner } from "../state/warehouses/ownership.ts";
import { auditWithMembers } from "./audit-members.ts";
import { warehousesOfCopies } from "./copies.ts";
import { deletePurged, noteBlocker } from "./deletion.ts";
import { requireMark, writeDropMarks } from "./drop-marks.ts";
import { dropsOf, findDrops, lockDropped, purgedWith } from "./drops.ts";
import { findDropped } from "./entries.ts";

// A purge begins only on evidence from storage. From then on the object cannot be restored, and `deletePurged` does the
// rest, on any replica.

const DUE_PER_SWEEP = 200;
/** These are likely to be refused again, and each try costs calls to storage. */
const BLOCKED_PER_SWEEP = 10;

/** Throws unless this deployment owns the warehouses, and every table bears the mark of its drop. */
async function requireEvidence(scope: CatalogScope, object: ObjectRow): Promise<void> {
  const found = await findDrops(scope.services.db, purgedWith(object));
  const warehouses = found.length > 0 ? found.map(({ warehouse }) => warehouse) : [scope.catalog.warehouse];
  warehouses.push(...(await warehousesOfCopies(scope.services.db, purgedWith(object))));
  for (const warehouse of new Set(warehouses)) await requireOwner(scope, warehouse);
  await forEachLimited(found, (drop) => refuseInForeignWarehouse(scope, drop));
  await forEachLimited(
    found.filter(({ mark }) => mark !== "last"),
    (drop) => requireMark(scope, drop),
  );
}

/** False if the object is being restored, or somebody else has begun. */
function begin({ db }: Services, object: ObjectRow, entry: AuditEntry): Promise<boolean> {
  return db.transaction(async (tx) => {
    if (!(await lockDropped(tx, object))) return false;
    if ((await tx.$count(drops, and(dropsOf(tx, purgedWith(object)), eq(drops.mark, "withdrawn")))) > 0) return false;
    await tx
      .update(objects)
      .set({
        purging: true,
        purgeAt: databaseNow,
        purgeBlocker: null,
        droppedAt: sql`coalesce(${objects.droppedAt}, ${databaseNow})`,
      })
      .where(purgedWith(object));
    await auditWithMembers(tx, { ...entry, event: "purged" }, purgedWith(object));
    return true;
  });
}

const parents = alias(objects, "parents");

function overdue({ db, now }: Services, also: SQL, limit: number): Promise<{ object: ObjectRow; parent: string }[]> {
  // Read once, so that the index can serve it.
  const isOver = lte(objects.purgeAt, sql`(select ${databaseNow})`);
  return db
    .select({ object: objects, parent: parents.name })
    .from(objects)
    .innerJoin(parents, eq(parents.id, objects.parentId))
    .where(and(isNotNull(objects.droppedAt), isOver, eq(objects.purging, false), also))
    .orderBy(sql`md5(${objects.id}::text || ${now()}::text)`)
    .limit(limit);
}

/** For the sweep: writes the drop marks that are due, begins the purges that are due, and continues unfinished ones. */
export async function purgeDue(services: Services): Promise<void> {
  await writeDropMarks(services);
  const due = [
    ...(await overdue(services, isNull(objects.purgeBlocker), DUE_PER_SWEEP)),
    ...(await overdue(services, isNotNull(objects.purgeBlocker), BLOCKED_PER_SWEEP)),
  ];
  await attemptEach(services, "begin a purge", due, async ({ object, parent }) => {
    const scope = { services, catalog: await catalogWithId(services, object.catalogId) };
    const refusal = await orReason(() => requireEvidence(scope, object));
    if (refusal) return noteBlocker(services, object, refusal);
    const { id, kind: type } = object;
    const name = type === "DATABASE" ? object.name : `${parent}.${object.name}`;
    await begin(services, object, serverEntry(scope, "purgeFromTrash", { id, type, name }, { id }));
  });
  await deletePurged(services);
}

/** What cannot be deleted within a few seconds is left to the sweep. */
export async function purgeNow(context: CatalogContext, id: string): Promise<void> {
  demandAdmin(context);
  const { services } = context;
  const { object, target } = await findDropped(context, id);
  await writeDropMarks(services, purgedWith(object));
  await requireEvidence(context, object);
  if (!(await begin(services, object, auditEntry(context, resourceOf(target), { id }))))
    throw notFound("TRASH_ENTRY", id);
  await attempt(services, "purge an object", () => deletePurged(services, purgedWith(object)));
}
