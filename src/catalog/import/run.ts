import { invalid } from "../../paimon/errors.ts";
import { canonicalLocation, withPlainScheme } from "../../storage/location.ts";
import type { CatalogContext } from "../core/context.ts";
import { keyOf } from "../core/locations.ts";
import { storeFor } from "../core/stores.ts";
import { warehouseAround } from "../state/warehouses/registry.ts";
import { dryRunGuard, type ImportGuard, importGuard } from "../warehouses/import-guard.ts";

/** What the tables of one request share. */
export interface ImportRun {
  readonly dryRun: boolean;
  /**
   * The canonical location that the catalog is to record. No link lies between it and its warehouse, or the owner's
   * mark would be sought above the link and not above the files.
   */
  locate(location: string): Promise<string>;
  guardOf(warehouse: string): Promise<ImportGuard>;
}

async function resolved(context: CatalogContext, location: string): Promise<string> {
  const given = canonicalLocation(location);
  return canonicalLocation(await storeFor(context, given).resolve(given));
}

/** Whether the directory itself is a link, whatever those above it are. */
export async function isLink(context: CatalogContext, location: string): Promise<boolean> {
  const given = canonicalLocation(location);
  const warehouse = warehouseAround(given);
  if (!warehouse) return false;
  const cut = given.lastIndexOf("/");
  return (await keyOf(context, given)) !== `${await keyOf(context, given.slice(0, cut))}${given.slice(cut + 1)}/`;
}

/** A table in the catalog's own warehouse takes that one's spelling, so that it moves with it. */
async function locate(context: CatalogContext, listed: string): Promise<string> {
  const { warehouse: own, storage } = context.catalog;
  const location = await resolved(context, listed);
  const warehouse = warehouseAround(location);
  if (warehouse && (await keyOf(context, warehouse)) === (await keyOf(context, own)))
    return own + location.slice(warehouse.length);
  // Hive spells S3 as Hadoop does, and Paimon's Java client uses vended keys only for s3://.
  return storage?.vending ? withPlainScheme(location) : location;
}

export function listingRun(context: CatalogContext, dryRun: boolean): ImportRun {
  const guards = new Map<string, Promise<ImportGuard>>();
  return {
    dryRun,
    locate: (location) => locate(context, location),
    guardOf(warehouse) {
      const guard = guards.get(warehouse) ?? (dryRun ? dryRunGuard : importGuard)(context, warehouse);
      guards.set(warehouse, guard);
      return guard;
    },
  };
}

/** The warehouse keeps the spelling that it was given. A table that a link leads out of it is taken as if listed. */
export async function warehouseRun(context: CatalogContext, warehouse: string, dryRun: boolean): Promise<ImportRun> {
  const root = await resolved(context, warehouse);
  return {
    ...listingRun(context, dryRun),
    async locate(location) {
      const real = await resolved(context, location);
      if (real === root + location.slice(warehouse.length)) return canonicalLocation(location);
      if (warehouseAround(real) === root && real.includes(".db/", root.length))
        throw invalid(`It is only a link to ${real}, which is imported under its own name.`);
      return locate(context, location);
    },
  };
}
