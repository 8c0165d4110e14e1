import { dropCatalog, getCatalog, visibleCatalogs } from "../../catalog/catalogs.ts";
import { DEFAULT_CATALOG } from "../../catalog/core/catalog-settings.ts";
import { type CatalogContext, inCatalog } from "../../catalog/core/context.ts";
import {
  alterHiveCatalog,
  catalogType,
  createHiveCatalog,
  type HiveCatalog,
  setCatalogSettings,
} from "../../catalog/hive/catalogs.ts";
import { demandFinishedTask } from "../../catalog/hive/tasks.ts";
import type { Catalog, CatalogInput } from "../../generated/dlf/types.ts";
import { unsupported } from "../../paimon/errors.ts";
import { likeAny } from "../../paimon/predicate/like.ts";
import type { Handlers } from "./handler.ts";
import { stamps, task, tokenAfter, windowOf } from "./wire-format.ts";

async function describe(context: CatalogContext): Promise<Catalog> {
  const { name, warehouse, description } = await getCatalog(context);
  const { OwnerName, OwnerType: _type, ...times } = stamps(context.catalog);
  return {
    CatalogId: name,
    Description: description,
    LocationUri: warehouse,
    CatalogType: catalogType(context.catalog).toUpperCase(),
    Owner: OwnerName,
    ...times,
    Status: "RUNNING",
    DefaultCatalog: name === DEFAULT_CATALOG,
    ThriftEnabled: false,
    JdbcEnabled: false,
  };
}

function read(input: CatalogInput): HiveCatalog {
  if (input.ThriftEnabled || input.JdbcEnabled || input.StorageAccessConfig) {
    throw unsupported("This server has no Thrift or JDBC endpoint, and takes storage settings through its admin API.");
  }
  return {
    name: input.CatalogId,
    location: input.LocationUri,
    description: input.Description,
    type: input.CatalogType,
  };
}

export const catalogHandlers = {
  CreateCatalog: ({ CatalogInput }, { server }) => createHiveCatalog(server, read(CatalogInput)),
  UpdateCatalog: async ({ CatalogInput }, { open }) =>
    alterHiveCatalog(await open(CatalogInput.CatalogId), read(CatalogInput)),
  GetCatalog: async ({ CatalogId }, { open }) => ({ Catalog: await describe(await open(CatalogId)) }),

  /** Only by its own name, so that a mistyped number cannot mean the default catalog. */
  async DeleteCatalog({ CatalogId, IsAsync }, { server }) {
    await dropCatalog(await inCatalog(server, CatalogId));
    return task(server, IsAsync);
  },

  async ListCatalogs(input, { server }) {
    const { after, size, like = ["%"] } = windowOf(input, input.IdPattern?.toLowerCase());
    const isWanted = likeAny(like);
    const names = (await visibleCatalogs(server, after))
      .map(({ name }) => name)
      .filter((name) => isWanted(name.toLowerCase()))
      .slice(0, size);
    const Catalogs = await Promise.all(names.map(async (name) => describe(await inCatalog(server, name))));
    return { Catalogs, NextPageToken: tokenAfter(input, names) };
  },

  async GetCatalogSettings({ CatalogId }, { open }) {
    await getCatalog(await open(CatalogId));
    return { CatalogSettings: { Config: {} } };
  },

  async UpdateCatalogSettings({ CatalogId, CatalogSettings }, { open }) {
    setCatalogSettings(await open(CatalogId), CatalogSettings.Config ?? {});
  },

  async GetAsyncTaskStatus({ TaskId }, { server }) {
    await demandFinishedTask(server, TaskId);
    return { TaskStatus: { Status: "Success", Message: "" } };
  },
} satisfies Handlers<"catalogs">;
