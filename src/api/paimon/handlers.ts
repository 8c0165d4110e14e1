import { auditHandlers } from "../admin/audit.ts";
import { catalogHandlers } from "../admin/catalogs.ts";
import { engineHandlers } from "../admin/engines.ts";
import { eventHandlers, webhookHandlers } from "../admin/events.ts";
import { exactReadHandlers } from "../admin/exact-reads.ts";
import { healthHandlers } from "../admin/health.ts";
import { identityHandlers } from "../admin/identities.ts";
import { jobHandlers } from "../admin/jobs.ts";
import { maintenanceHandlers } from "../admin/maintenance.ts";
import { maintenancePolicyHandlers } from "../admin/maintenance-policies.ts";
import { objectHandlers } from "../admin/objects.ts";
import { protectedCopyHandlers } from "../admin/protected-copies.ts";
import { reachHandlers } from "../admin/reach.ts";
import { searchHandlers } from "../admin/search.ts";
import { setupHandlers } from "../admin/setup.ts";
import { trashHandlers } from "../admin/trash.ts";
import { warehouseHandlers } from "../admin/warehouses.ts";
import type { Handlers } from "../handler.ts";
import { branchHandlers } from "./branches.ts";
import { databaseHandlers } from "./databases.ts";
import { functionHandlers } from "./functions.ts";
import { historyHandlers } from "./history.ts";
import { labelHandlers } from "./labels.ts";
import { partitionHandlers } from "./partitions.ts";
import { permissionHandlers } from "./permissions.ts";
import { storageTokenHandlers } from "./storage-tokens.ts";
import { tableHandlers } from "./tables.ts";
import { viewHandlers } from "./views.ts";

export const handlers: Handlers = {
  ...databaseHandlers,
  ...tableHandlers,
  ...historyHandlers,
  ...branchHandlers,
  ...viewHandlers,
  ...functionHandlers,
  ...labelHandlers,
  ...partitionHandlers,
  ...permissionHandlers,
  ...storageTokenHandlers,
  ...catalogHandlers,
  ...objectHandlers,
  ...identityHandlers,
  ...reachHandlers,
  ...setupHandlers,
  ...auditHandlers,
  ...trashHandlers,
  ...maintenanceHandlers,
  ...warehouseHandlers,
  ...engineHandlers,
  ...jobHandlers,
  ...maintenancePolicyHandlers,
  ...healthHandlers,
  ...searchHandlers,
  ...exactReadHandlers,
  ...protectedCopyHandlers,
  ...eventHandlers,
  ...webhookHandlers,
};
