import * as catalogs from "../../catalog/catalogs.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const catalogHandlers = {
  listCatalogs: ({ server, query }) => paged("catalogs", catalogs.listCatalogs(server, query)),
  createCatalog: ({ server, body }) => catalogs.createCatalog(server, body),
  getCatalog: ({ catalog }) => catalogs.getCatalog(catalog),
  alterCatalog: ({ catalog, body }) => catalogs.alterCatalog(catalog, body),
  dropCatalog: ({ catalog }) => catalogs.dropCatalog(catalog),
} satisfies Handlers<"catalogs">;
