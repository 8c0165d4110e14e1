import { deletePolicy, setPolicy } from "../../catalog/maintenance/change.ts";
import { previewPolicy } from "../../catalog/maintenance/preview.ts";
import { getPolicy, listPolicies } from "../../catalog/maintenance/read.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const maintenancePolicyHandlers = {
  listMaintenancePolicies: ({ catalog, query }) => paged("policies", listPolicies(catalog, query)),
  getMaintenancePolicy: ({ catalog, query }) => getPolicy(catalog, query),
  setMaintenancePolicy: ({ catalog, query, body }) => setPolicy(catalog, query, body),
  deleteMaintenancePolicy: ({ catalog, query }) => deletePolicy(catalog, query),
  previewMaintenance: ({ catalog, query, body }) => previewPolicy(catalog, query, body),
} satisfies Handlers<"maintenancePolicies">;
