import { and, eq, isNull, type SQL } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Epoch } from "../../db/epoch.ts";
import { memoizePer, perProcess } from "../../db/replica.ts";
import { catalogs } from "../../db/schema/catalogs.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import type { StorageSettings } from "../../generated/types.ts";
import { notFound } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import type { RemoteStorage } from "../../storage/provider.ts";
import { openStorage } from "../../storage/providers.ts";
import type { Services } from "./services.ts";

export const DEFAULT_CATALOG = "default";

/** Cached for an epoch: whatever changes a catalog's row or settings must begin a new one. */
export interface Catalog extends ObjectRow {
  readonly description: string;
  readonly warehouse: string;
  readonly allowedLocations: readonly string[];
  readonly defaultTableOptions: Record<string, string>;
  readonly trashRetentionSeconds: number;
  readonly allowMetadataWrites: boolean;
  readonly hasOwnStorage: boolean;
  /** Its own settings, or else the server's. */
  readonly storageSettings: StorageSettings | undefined;
  readonly storage: RemoteStorage | undefined;
}

/** Kept across epochs, since each caches the credentials that it has vended. */
const openStorages = perProcess(({ now, readTokenFile, sendHttp, isolate }: Services) => {
  const environment = { now, readTokenFile, sendHttp, isolate };
  return new LRUCache<string, RemoteStorage>({
    max: 256,
    memoMethod: (json) => openStorage(parseStored(json), environment),
  });
});

async function load(services: Services, where: SQL | undefined): Promise<Catalog | undefined> {
  const [row] = await services.db.select().from(objects).innerJoin(catalogs, eq(catalogs.id, objects.id)).where(where);
  if (!row) return undefined;
  const { objects: object, catalogs: settings } = row;
  const storageSettings = settings.storage
    ? parseStored<StorageSettings>(await services.secrets.open(settings.storage))
    : services.storage;
  return {
    ...object,
    ...settings,
    description: parseStored(settings.description),
    allowedLocations: parseStored(settings.allowedLocations),
    defaultTableOptions: parseStored(settings.defaultTableOptions),
    hasOwnStorage: settings.storage !== null,
    storageSettings,
    storage: storageSettings && openStorages(services).memo(JSON.stringify(storageSettings)),
  };
}

const knownCatalogs = memoizePer<Epoch, LRUCache<string, Catalog>>(() => new LRUCache({ max: 1_000 }));

export async function catalogNamed(services: Services, epoch: Epoch, name: string): Promise<Catalog> {
  const known = knownCatalogs(epoch).get(name);
  if (known) return known;
  const catalog = await load(services, and(isNull(objects.parentId), eq(objects.name, name)));
  if (!catalog) {
    throw notFound("CATALOG", name, `Catalog ${name} does not exist. A client's "warehouse" is a catalog's name.`);
  }
  knownCatalogs(epoch).set(name, catalog);
  return catalog;
}

export async function catalogWithId(services: Services, id: string): Promise<Catalog> {
  const catalog = await load(services, eq(objects.id, id));
  if (!catalog) throw notFound("CATALOG", id);
  return catalog;
}
