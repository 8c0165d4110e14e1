import { getCatalog, visibleCatalogs } from "../../catalog/catalogs.ts";
import { DEFAULT_CATALOG } from "../../catalog/core/catalog-settings.ts";
import { type CatalogContext, inCatalog } from "../../catalog/core/context.ts";
import { mayCreateDatabase } from "../../catalog/hive/access/abilities.ts";
import { alterHiveCatalog, catalogType, createHiveCatalog } from "../../catalog/hive/catalogs.ts";
import type { Catalog } from "../../generated/las/types.ts";
import { unsupported } from "../../paimon/errors.ts";
import type { Handlers, Session } from "./handler.ts";
import { contains, pageOfAll, stamps } from "./wire-format.ts";

async function describe(context: CatalogContext, { label }: Session): Promise<Catalog> {
  const { name, warehouse, description } = await getCatalog(context);
  return {
    CatalogName: label(name),
    CatalogType: catalogType(context.catalog),
    Location: warehouse,
    Description: description,
    Region: null,
    ...stamps(context, context.catalog),
    AllowCreate: mayCreateDatabase(context),
    IamUser: true,
  };
}

export const catalogHandlers = {
  async ListCatalogs(input, session) {
    const all = (await visibleCatalogs(session.server)).filter(({ name }) =>
      contains(session.label(name), input.CatalogName),
    );
    const shown = pageOfAll(input, all);
    const described = shown.Data.map(async ({ name }) => describe(await inCatalog(session.server, name), session));
    return { ...shown, Data: await Promise.all(described) };
  },

  GetCatalog: async ({ CatalogName }, session) => describe(await session.open(CatalogName), session),

  async CreateCatalog(input, { server, label }) {
    const { CatalogName: name, Location, Description, CatalogType } = { ...input, ...input.Catalog };
    const catalog = { name, location: Location, description: Description, type: CatalogType };
    await createHiveCatalog(server, catalog, label(DEFAULT_CATALOG));
    return true;
  },

  async AlterCatalog({ CatalogName, Catalog: given }, { open, label }) {
    const context = await open(CatalogName ?? given.CatalogName);
    const { name } = context.catalog;
    if (![name, label(name)].includes(given.CatalogName ?? name)) throw unsupported("A catalog cannot be renamed.");
    await alterHiveCatalog(context, {
      location: given.Location,
      description: given.Description,
      type: given.CatalogType,
    });
    return true;
  },
} satisfies Handlers<"catalogs">;
