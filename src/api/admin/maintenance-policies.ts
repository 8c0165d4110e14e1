import { unsupported } from "../../paimon/errors.ts";
import type { Handlers } from "../handler.ts";

export const maintenancePolicyHandlers = {
  listMaintenancePolicies: () => Promise.reject(unsupported("This server cannot do that yet.")),
  getMaintenancePolicy: () => Promise.reject(unsupported("This server cannot do that yet.")),
  setMaintenancePolicy: () => Promise.reject(unsupported("This server cannot do that yet.")),
  deleteMaintenancePolicy: () => Promise.reject(unsupported("This server cannot do that yet.")),
  previewMaintenance: () => Promise.reject(unsupported("This server cannot do that yet.")),
} satisfies Handlers<"maintenancePolicies">;
