import { previewForward, previewRollback } from "../../catalog/history/preview.ts";
import { explainAccess } from "../../catalog/permissions/explain.ts";
import { setOwner, setProtection } from "../../catalog/permissions/ownership.ts";
import { tableRef } from "../../catalog/state/ref.ts";
import { repairStatistics } from "../../catalog/statistics/compute.ts";
import type { Handlers } from "../handler.ts";

export const objectHandlers = {
  setOwner: ({ catalog, body }) => setOwner(catalog, body.resource, body.owner),
  setProtection: ({ catalog, body }) => setProtection(catalog, body.resource, body.protected),
  explainAccess: ({ catalog, body }) => explainAccess(catalog, body),
  repairStatistics: ({ catalog, path }) => repairStatistics(catalog, tableRef(path)),
  previewForward: ({ catalog, path }) => previewForward(catalog, tableRef(path), path.branch),
  previewRollback: ({ catalog, path, query }) => previewRollback(catalog, tableRef(path), query),
} satisfies Handlers<"objects">;
