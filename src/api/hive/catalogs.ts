import { alterCatalog, createCatalog } from "../../catalog/catalogs.ts";
import type { CatalogContext } from "../../catalog/core/context.ts";
import { type Context, inCatalog } from "../../catalog/core/context.ts";
import { demand } from "../../catalog/core/objects/guard.ts";
import { attributesOf } from "../../catalog/hive/attributes.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { unsupported } from "./input.ts";
import { sameLocation } from "./revision.ts";

export interface HiveCatalog {
  readonly name: string;
  readonly location: string | undefined;
  readonly description: string | undefined;
  /** A label. Every catalog holds tables of every format. */
  readonly type: string | undefined;
}

export function isMissing(error: unknown): error is CatalogError {
  return error instanceof CatalogError && error.kind === "notFound";
}

export function catalogType(catalog: ObjectRow): string {
  return attributesOf<HiveCatalog>(catalog).type ?? "hive";
}

export async function createHiveCatalog(
  context: Context,
  { name, location, description, type }: HiveCatalog,
): Promise<void> {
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
