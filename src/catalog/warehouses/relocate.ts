import { and, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { catalogs, warehouses } from "../../db/schema/catalogs.ts";
import { copies } from "../../db/schema/copies.ts";
import { icebergViews } from "../../db/schema/iceberg.ts";
import { locations, objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import { invalid } from "../../paimon/errors.ts";
import type { Snapshot } from "../../paimon/snapshot.ts";
import type { CatalogScope } from "../core/context.ts";
import { findStore } from "../core/stores.ts";
import { copiesIn, copyLocation } from "../state/copies.ts";
import type { TableState } from "../state/table.ts";
import { isManagedIn } from "../state/warehouses/registry.ts";
import { rewriteDatabaseMentions, rewriteTableMentions } from "./mentions.ts";

export interface Relocation {
  readonly from: string;
  readonly to: string;
  /** The registry key of `to`. */
  readonly toKey: string;
}

/** Rewrites the locations of the tables that meet the condition, which must lie under `from`. It touches no file. */
export async function relocateTables(tx: Database, which: SQL | undefined, move: Relocation): Promise<void> {
  const rest = (location: SQLWrapper): SQL => sql`substr(${location}, length(${move.from}::text) + 2)`;
  await rewriteTableMentions(tx, which, sql`${move.to}::text || '/' || ${rest(tables.location)}`);
  await tx
    .update(locations)
    .set({ key: sql`${move.toKey}::text || ${rest(tables.location)} || '/'` })
    .from(tables)
    .where(and(eq(tables.id, locations.tableId), eq(locations.partition, ""), which));
  // No move checks the copy of what was derived, which names the former place.
  await tx
    .update(icebergViews)
    .set({ checkpoint: null })
    .where(inArray(icebergViews.tableId, tx.select({ id: tables.id }).from(tables).where(which)));
  await tx
    .update(tables)
    .set({
      location: sql`${move.to}::text || '/' || ${rest(tables.location)}`,
      formerLocation: sql`${tables.location}`,
      version: sql`${tables.version} + 1`,
    })
    .where(which);
}

/** Points a catalog's managed tables in one warehouse, and its new ones if they went there, at another. */
export async function relocateWarehouse(tx: Database, catalogId: string, move: Relocation): Promise<void> {
  const { from, to } = move;
  const inCatalog = tx.select({ id: objects.id }).from(objects).where(eq(objects.catalogId, catalogId));
  await relocateTables(tx, and(isManagedIn(from), inArray(tables.id, inCatalog)), move);
  await rewriteDatabaseMentions(tx, catalogId, from, to);
  // No move checks protected copies, so they are made anew. The sweep deletes what has come along of the former ones.
  await tx
    .update(copies)
    .set({ location: sql`${copyLocation(to, "")}::text || ${copies.id}`, isRetired: true, dueAt: databaseNow })
    .where(copiesIn(tx, catalogId, from));
  await tx
    .update(catalogs)
    .set({ warehouse: to })
    .where(and(eq(catalogs.id, catalogId), eq(catalogs.warehouse, from)));
  const [row] = await tx
    .delete(warehouses)
    .where(and(eq(warehouses.catalogId, catalogId), eq(warehouses.location, from)))
    .returning();
  await tx
    .insert(warehouses)
    .values({ ...row, catalogId, location: to })
    .onConflictDoNothing();
  await beginEpoch(tx);
}

/** A writer keeps a table's path for as long as it runs. Its commit would name files that are not in the new place. */
export async function requireWriterMoved(
  scope: CatalogScope,
  { table }: TableState,
  former: string,
  { deltaManifestList }: Snapshot,
): Promise<void> {
  const isUnder = async (root: string): Promise<boolean> =>
    (await findStore(scope, root)?.exists(`${root}/manifest/${deltaManifestList}`)) ?? false;
  if ((await isUnder(table.location)) || !(await isUnder(former))) return;
  throw invalid(`The table has moved to ${table.location}, but this writer put its files in ${former}. Restart it.`);
}
