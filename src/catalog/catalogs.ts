import { and, eq, gt, isNull, ne } from "drizzle-orm";
import { holdsAnything, holdsBelow } from "../access/rights.ts";
import type { Database } from "../db/database.ts";
import { beginEpoch } from "../db/epoch.ts";
import { type Page, type PageRequest, pageSize, toPage } from "../db/paging.ts";
import { catalogs } from "../db/schema/catalogs.ts";
import { type ObjectRow, objects } from "../db/schema/objects.ts";
import type { AlterCatalogRequest, Catalog as CatalogReply, CreateCatalogRequest } from "../generated/types.ts";
import { alreadyExists, invalid } from "../paimon/errors.ts";
import { stringifyJson } from "../paimon/json.ts";
import { checkOptionValues } from "../paimon/schema/option-values.ts";
import { canonicalLocation } from "../storage/location.ts";
import { openStorage, summarizeStorage } from "../storage/providers.ts";
import { settingsDifference } from "../storage/settings-difference.ts";
import { audit, auditEntry } from "./core/audit.ts";
import { type Catalog, catalogNamed, catalogWithId } from "./core/catalog-settings.ts";
import type { CatalogContext, Context } from "./core/context.ts";
import { checkName } from "./core/names.ts";
import { auditFields } from "./core/objects/audit-fields.ts";
import { demand, demandAdmin, refusal, resourceOf } from "./core/objects/guard.ts";
import { lockLive, newObject, takingName, touched } from "./core/objects/write.ts";
import { insertDefaultDatabase } from "./databases.ts";
import { checkKeysReachDefaults } from "./state/key-reach.ts";
import { missingParent, ownershipError } from "./state/warehouses/ownership.ts";
import { registerWarehouse } from "./state/warehouses/registry.ts";
import { protectedFromDrop } from "./trash/drop.ts";
import { checkAllowedLocations, checkWarehouse, probeStorage, probeWarehouse } from "./warehouses/checks.ts";
import { claimWarehouses } from "./warehouses/heartbeat.ts";
import { checkStayInReach } from "./warehouses/reach.ts";
import { newStorage } from "./warehouses/storage-change.ts";

/** What `ALTER` on the catalog may change. The rest decides where data goes and how long it stays. */
const EDITABLE: readonly string[] = ["description", "defaultTableOptions"] satisfies (keyof AlterCatalogRequest)[];

function describe(catalog: Catalog): CatalogReply {
  const { id, name, warehouse, description, defaultTableOptions, trashRetentionSeconds, storageSettings } = catalog;
  return {
    id,
    name,
    warehouse,
    description,
    allowedLocations: [...catalog.allowedLocations],
    defaultTableOptions,
    trashRetentionSeconds,
    allowMetadataWrites: catalog.allowMetadataWrites,
    storage: storageSettings ? summarizeStorage(storageSettings) : null,
    hasOwnStorage: catalog.hasOwnStorage,
    protected: catalog.protected,
    ...auditFields(catalog),
  };
}

export function mayGetCatalog(context: Context, catalog: ObjectRow): boolean {
  return holdsAnything(context, catalog) || holdsBelow(context, catalog.id);
}

/** Only administrators make catalogs, so they are few enough to filter here. */
export async function visibleCatalogs(context: Context, after = ""): Promise<ObjectRow[]> {
  const rows = await context.services.db
    .select()
    .from(objects)
    .where(and(isNull(objects.parentId), gt(objects.name, after)))
    .orderBy(objects.name);
  return rows.filter((row) => mayGetCatalog(context, row));
}

export async function listCatalogs(context: Context, request: PageRequest): Promise<Page<CatalogReply>> {
  const { services, epoch } = context;
  const shown = (await visibleCatalogs(context, request.pageToken ?? "")).slice(0, pageSize(request));
  const items = await Promise.all(shown.map(async ({ name }) => describe(await catalogNamed(services, epoch, name))));
  return toPage(items, request, ({ name }) => name);
}

export async function getCatalog(context: CatalogContext): Promise<CatalogReply> {
  if (!mayGetCatalog(context, context.catalog)) throw refusal(context, "some access", resourceOf(context.catalog));
  return describe(context.catalog);
}

export function checkedSettings<Request extends AlterCatalogRequest>(request: Request): Request {
  if (Object.hasOwn(request.defaultTableOptions ?? {}, "path")) {
    throw invalid('The option "path" cannot be a default: no two tables may share a location.');
  }
  checkOptionValues(request.defaultTableOptions ?? {});
  const { allowedLocations } = request;
  return { ...request, allowedLocations: allowedLocations && [...new Set(allowedLocations.map(canonicalLocation))] };
}

/** A setting that the request leaves out is undefined, which keeps the stored value or the default. */
async function columnsOf(
  { services }: Context,
  request: AlterCatalogRequest,
): Promise<Partial<typeof catalogs.$inferInsert>> {
  const json = (value: object | string | undefined): string | undefined =>
    value === undefined ? undefined : stringifyJson(value);
  return {
    description: json(request.description),
    allowedLocations: json(request.allowedLocations),
    defaultTableOptions: json(request.defaultTableOptions),
    trashRetentionSeconds: request.trashRetentionSeconds,
    allowMetadataWrites: request.allowMetadataWrites,
    storage: request.storage && (await services.secrets.seal(stringifyJson(request.storage))),
  };
}

/** A catalog's name has no dot, so this is never the directory of a database in the server's own warehouse. */
export function usualWarehouse({ services }: Context, name: string): string {
  return `${services.warehouse}/${name}`;
}

export async function createCatalog(
  context: Context,
  given: CreateCatalogRequest,
  attributes?: object,
): Promise<CatalogReply> {
  demandAdmin(context);
  const { services } = context;
  const request = checkedSettings(given);
  const { name } = request;
  checkName("catalog", name);
  if ((await services.db.$count(objects, and(isNull(objects.parentId), eq(objects.name, name)))) > 0) {
    throw alreadyExists("CATALOG", name);
  }
  const warehouse = canonicalLocation(request.warehouse ?? usualWarehouse(context, name));
  const columns = await columnsOf(context, request);

  const settings = request.storage ?? services.storage;
  const storage = settings && openStorage(settings, services);
  const planned = { services, catalog: { name, warehouse, storage, allowedLocations: request.allowedLocations ?? [] } };
  checkKeysReachDefaults({ storage, warehouse, defaultTableOptions: request.defaultTableOptions ?? {} });
  await checkWarehouse(planned);
  await checkAllowedLocations(planned);
  const away = await missingParent(services, warehouse);
  if (away) throw ownershipError(away);
  await (request.storage ? probeStorage(planned) : probeWarehouse(planned));

  const object = {
    ...newObject(context, null, { kind: "CATALOG", name, definition: { attributes } }),
    protected: request.protected ?? false,
  };
  const resource = resourceOf(object);
  await services.db.transaction(async (tx) => {
    await takingName(resource, tx.insert(objects).values(object));
    await tx.insert(catalogs).values({ ...columns, id: object.id, warehouse });
    await registerWarehouse(tx, object.id, warehouse);
    if (request.defaultDatabase ?? true) await insertDefaultDatabase(context, tx, object);
    // That database comes with a grant.
    await beginEpoch(tx);
    await audit(tx, { ...auditEntry(context, resource, { warehouse }), catalog: name, event: "created" });
  });
  await claimWarehouses(services, warehouse);
  return describe(await catalogWithId(services, object.id));
}

export async function alterCatalog(
  context: CatalogContext,
  given: AlterCatalogRequest,
  attributes?: object,
): Promise<CatalogReply> {
  const { services, catalog } = context;
  const changed = Object.keys(given);
  if (changed.some((setting) => !EDITABLE.includes(setting))) demandAdmin(context);
  demand(context, catalog, "ALTER");
  if (changed.length === 0) return describe(catalog);
  const next = await newStorage(context, given);
  const request = checkedSettings({ ...given, storage: next?.settings });
  const columns = await columnsOf(context, request);

  const storage = request.storage ? openStorage(request.storage, services) : catalog.storage;
  const allowedLocations = request.allowedLocations ?? catalog.allowedLocations;
  const planned = { services, catalog: { ...catalog, storage, allowedLocations } };
  const defaultTableOptions = request.defaultTableOptions ?? catalog.defaultTableOptions;
  checkKeysReachDefaults({ ...planned.catalog, defaultTableOptions }, catalog);
  if (request.allowedLocations) await checkAllowedLocations(planned);
  if (request.storage) {
    await probeStorage(planned);
    await checkStayInReach(context, planned);
  }

  await services.db.transaction(async (tx) => {
    await lockLive(tx, catalog, "no key update");
    await next?.requireCurrent?.(tx);
    await tx.update(catalogs).set(columns).where(eq(catalogs.id, catalog.id));
    await tx
      .update(objects)
      .set({ ...touched(context), definition: attributes && stringifyJson({ attributes }) })
      .where(eq(objects.id, catalog.id));
    const difference = next && settingsDifference(catalog.storageSettings, next.settings);
    const entry = auditEntry(context, resourceOf(catalog), { changed, storage: difference });
    await audit(tx, { ...entry, event: next ? "storageChanged" : "altered" });
    await beginEpoch(tx);
  });
  return describe(await catalogWithId(services, catalog.id));
}

/**
 * The `default` database that a catalog is created with does not count while it is empty. Anything in the trash counts.
 */
async function deleteIfEmpty(tx: Database, catalog: ObjectRow): Promise<void> {
  const inCatalog = eq(objects.parentId, catalog.id);
  const isDefault = and(inCatalog, eq(objects.name, "default"), isNull(objects.droppedAt));
  const [born] = await tx.select().from(objects).where(isDefault).for("update");
  const others = await tx.$count(objects, and(inCatalog, born && ne(objects.id, born.id)));
  const members = born ? await tx.$count(objects, eq(objects.parentId, born.id)) : 0;
  if (others + members > 0) {
    const wayOut = "Drop what it holds and purge its trash first.";
    throw invalid(`Catalog ${catalog.name} is not empty. ${wayOut}`, resourceOf(catalog));
  }
  if (born?.protected) throw protectedFromDrop(resourceOf(born));
  await tx.delete(objects).where(inCatalog);
  await tx.delete(objects).where(eq(objects.id, catalog.id));
}

/** No file is deleted. */
export async function dropCatalog(context: CatalogContext): Promise<void> {
  demand(context, context.catalog, "DROP");
  await context.services.db.transaction(async (tx) => {
    const catalog = await lockLive(tx, context.catalog, "update");
    if (catalog.protected) throw protectedFromDrop(resourceOf(catalog));
    await deleteIfEmpty(tx, catalog);
    await audit(tx, { ...auditEntry(context, resourceOf(catalog), { id: catalog.id }), event: "purged" });
    await beginEpoch(tx);
  });
}
