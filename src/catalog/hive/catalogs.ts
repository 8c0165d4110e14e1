import type { ObjectRow } from "../../db/schema/objects.ts";
import { alreadyExists, invalid, isMissing, unsupported } from "../../paimon/errors.ts";
import { alterCatalog, createCatalog } from "../catalogs.ts";
import { type CatalogContext, type Context, inCatalog } from "../core/context.ts";
import { demand, demandAdmin } from "../core/objects/guard.ts";
import { attributesOf } from "./attributes.ts";
import { sameLocation } from "./location.ts";

export interface HiveCatalog {
  readonly name: string | undefined;
  readonly location: string | undefined;
  readonly description: string | undefined;
  /** A label. Every catalog holds tables of every format. */
  readonly type: string | undefined;
}

export function catalogType(catalog: ObjectRow): string {
  return attributesOf<HiveCatalog>(catalog).type ?? "hive";
}

/** @param alias A name by which the caller's protocol knows another catalog. It counts as taken. */
export async function createHiveCatalog(
  context: Context,
  { name, location, description, type }: HiveCatalog,
  alias?: string,
): Promise<void> {
  demandAdmin(context);
  if (!name) throw invalid("A catalog needs a name.");
  if (name === alias) throw alreadyExists("CATALOG", name);
  await createCatalog(context, { name, description, warehouse: location || undefined }, { type });
}

export async function alterHiveCatalog(
  context: CatalogContext,
  { location, description, type }: Omit<HiveCatalog, "name">,
): Promise<void> {
  const { catalog } = context;
  demand(context, catalog, "ALTER");
  if (!sameLocation(location, catalog.warehouse)) {
    throw unsupported(
      `The location of catalog ${catalog.name} cannot change. Leave it out, or create another catalog.`,
    );
  }
  await alterCatalog(
    context,
    { description: description ?? catalog.description },
    { type: type ?? catalogType(catalog) },
  );
}

export function hasCatalog(context: Context, name: string): Promise<boolean> {
  return inCatalog(context, name).then(
    () => true,
    (error) => (isMissing(error) ? false : Promise.reject(error)),
  );
}

/** None is supported, so only an empty set is accepted. */
export function setCatalogSettings(context: CatalogContext, settings: object): void {
  demand(context, context.catalog, "ALTER");
  if (Object.keys(settings).length === 0) return;
  throw unsupported("This server acts on none of DLF's catalog settings. Permissions are always checked.");
}
