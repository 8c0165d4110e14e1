import { isAnyOf } from "../../db/lists.ts";
import { copies } from "../../db/schema/copies.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext, CatalogScope } from "../core/context.ts";
import { attemptBriefly } from "../core/failures.ts";
import { COPIES_FOLDER } from "../core/locations.ts";
import { isUuid } from "../core/names.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { storeFor } from "../core/stores.ts";
import { copyLocation } from "../state/copies.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";

// Only a warehouse's owner writes copies there, each after its row, and no id is used twice. So to the owner, a directory
// that has no row is of no use to anyone, now or later. Nothing would ever remove the rows that it holds.

async function storedIds(scope: CatalogScope, warehouse: string): Promise<string[]> {
  const folder = `${warehouse}/${COPIES_FOLDER}`;
  const { directories } = await storeFor(scope, warehouse).list(folder);
  return directories.flatMap((name) => {
    const id = name.slice(name.indexOf("-") + 1);
    return isUuid(id) && copyLocation(warehouse, id) === `${folder}/${name}` ? [id] : [];
  });
}

/** The directories of protected copies that no catalog of this database knows, in order. */
export async function strayCopies(scope: CatalogScope, warehouse: string): Promise<string[]> {
  const ids = await storedIds(scope, warehouse);
  if (ids.length === 0) return [];
  const rows = await scope.services.db
    .select({ id: copies.id })
    .from(copies)
    .where(isAnyOf(copies.id, ids, "uuid"));
  const known = new Set(rows.map(({ id }) => id));
  const unknown = ids.filter((id) => !known.has(id));
  // The sweep may have just deleted one, and then its row.
  const remaining = new Set(unknown.length > 0 ? await storedIds(scope, warehouse) : []);
  return unknown
    .filter((id) => remaining.has(id))
    .sort()
    .map((id) => copyLocation(warehouse, id));
}

export async function deleteStrayCopy(context: CatalogContext, warehouse: string, location: string): Promise<void> {
  await requireOwner(context, warehouse);
  const entry = auditEntry(context, resourceOf(context.catalog), { location });
  await audit(context.services.db, { ...entry, operation: "deleteStrayCopy", event: null });
  while (!(await storeFor(context, location).deleteTree(location))) await requireOwner(context, warehouse);
}

/** For a warehouse that this deployment has just gained. It never throws: doctor reports what is left. */
export async function clearStrayCopies(context: CatalogContext, warehouse: string): Promise<void> {
  await attemptBriefly(context.services, "delete stray protected copies", async () => {
    for (const location of await strayCopies(context, warehouse)) await deleteStrayCopy(context, warehouse, location);
  });
}
