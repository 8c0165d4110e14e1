/** What must hold of a catalog's locations and storage before they are saved. None of it runs in a transaction. */

import { isAnyOf } from "../../db/lists.ts";
import { catalogs } from "../../db/schema/catalogs.ts";
import { locations } from "../../db/schema/objects.ts";
import { invalid } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { ancestorKeys, contains, overlaps, registryKey } from "../../storage/location.ts";
import { probeStore } from "../../storage/probe.ts";
import { whyUnsupported } from "../../storage/schemes.ts";
import { StorageError } from "../../storage/store.ts";
import type { Catalog } from "../core/catalog-settings.ts";
import { isAmongCopies } from "../core/locations.ts";
import type { Services } from "../core/services.ts";

/** A catalog as it would be once saved. */
export interface Planned {
  readonly services: Services;
  readonly catalog: Pick<Catalog, "name" | "warehouse" | "allowedLocations" | "storage">;
}

/** In the order given. A path that cannot be followed is the administrator's to correct. */
async function keysOf({ services: { disk } }: Planned, list: readonly string[]): Promise<string[]> {
  const resolved = async (location: string): Promise<string> =>
    disk && location.startsWith("file:") ? disk.resolve(location) : location;
  try {
    return (await Promise.all(list.map(resolved))).map(registryKey);
  } catch (error) {
    throw error instanceof StorageError ? invalid(error.message) : error;
  }
}

/** Users could otherwise declare a table over managed files, or over the server's own. */
export async function checkAllowedLocations(scope: Planned): Promise<void> {
  const { services, catalog } = scope;
  if (catalog.allowedLocations.length === 0) return;
  const stored = await services.db.selectDistinct({ warehouse: catalogs.warehouse }).from(catalogs);
  const reserved = await keysOf(scope, [
    catalog.warehouse,
    services.warehouse,
    ...stored.map(({ warehouse }) => warehouse),
    ...(services.dataDirectory ? [services.dataDirectory] : []),
  ]);
  for (const [at, key] of (await keysOf(scope, catalog.allowedLocations)).entries()) {
    const clash = reserved.find((other) => overlaps(other, key));
    if (clash) {
      throw invalid(
        `The allowed location ${catalog.allowedLocations[at]} overlaps ${clash}, which is a warehouse or the ` +
          "server's data directory. Choose one beside it.",
      );
    }
  }
}

export async function checkWarehouse(scope: Planned): Promise<void> {
  const { services, catalog } = scope;
  const refuse = (problem: string): Error => invalid(`The warehouse ${catalog.warehouse} ${problem}. Choose another.`);
  if (/^file:.*%[\da-f]{2}/i.test(catalog.warehouse)) {
    throw refuse("holds a percent-escape, which pypaimon decodes and Java does not");
  }
  const [key = "", home = "", data] = await keysOf(scope, [
    catalog.warehouse,
    services.warehouse,
    ...(services.dataDirectory ? [services.dataDirectory] : []),
  ]);
  if (data && contains(data, key) && !contains(home, key)) throw refuse("is in the server's data directory");
  if (isAmongCopies(key)) throw refuse("is among the protected copies of another");

  const stored = await services.db.select({ list: catalogs.allowedLocations }).from(catalogs);
  const allowed = await keysOf(
    scope,
    stored.flatMap(({ list }) => parseStored<string[]>(list)),
  );
  const clash = allowed.find((other) => overlaps(other, key));
  if (clash) throw refuse(`overlaps ${clash}, an allowed location of another catalog`);

  const inTable = await services.db.$count(locations, isAnyOf(locations.key, [key, ...ancestorKeys(key)]));
  if (inTable > 0) throw refuse("lies within a table or partition");
}

export async function probeWarehouse({ services: { disk }, catalog }: Planned): Promise<void> {
  const { name, storage, warehouse } = catalog;
  if (storage?.serves(warehouse)) return storage.probe(warehouse);
  if (disk && warehouse.startsWith("file:")) return probeStore(disk, warehouse);
  throw invalid(
    whyUnsupported(warehouse) ?? `Catalog ${name} lacks storage settings that reach its warehouse ${warehouse}.`,
  );
}

/** For a catalog's own storage settings. Beside a warehouse on disk, they serve its external tables. */
export async function probeStorage(scope: Planned): Promise<void> {
  const { name, storage, warehouse, allowedLocations } = scope.catalog;
  await probeWarehouse(scope);
  if (storage?.serves(warehouse)) return;
  const location = allowedLocations.find((allowed) => storage?.serves(allowed));
  if (!storage || !location) {
    throw invalid(
      `The storage settings of catalog ${name} reach neither its warehouse nor an allowed location, ` +
        "so they cannot be tested. Give it a warehouse such as s3://bucket/path.",
    );
  }
  await storage.probe(location);
}
