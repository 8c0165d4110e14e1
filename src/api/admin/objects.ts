import { previewForward, previewRollback } from "../../catalog/history/preview.ts";
import { listTaggedSnapshots } from "../../catalog/history/tags.ts";
import { setOwner, setProtection } from "../../catalog/permissions/ownership.ts";
import { getRights } from "../../catalog/permissions/rights.ts";
import { repairStatistics } from "../../catalog/statistics/compute.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const objectHandlers = {
  setOwner: ({ catalog, body }) => setOwner(catalog, body.resource, body.owner),
  setProtection: ({ catalog, body }) => setProtection(catalog, body.resource, body.protected),
  getRights: ({ catalog, query }) => getRights(catalog, query),
  repairStatistics: ({ catalog, table }) => repairStatistics(catalog, table),
  previewForward: ({ catalog, table, path }) => previewForward(catalog, table, path.branch),
  previewRollback: ({ catalog, table, query }) => previewRollback(catalog, table, query),
  listTaggedSnapshots: ({ catalog, table, query }) => paged("tags", listTaggedSnapshots(catalog, table, query)),
} satisfies Handlers<"objects">;
