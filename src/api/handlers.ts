import { auditHandlers } from "./admin/audit.ts";
import { catalogHandlers } from "./admin/catalogs.ts";
import { identityHandlers } from "./admin/identities.ts";
import { maintenanceHandlers } from "./admin/maintenance.ts";
import { objectHandlers } from "./admin/objects.ts";
import { trashHandlers } from "./admin/trash.ts";
import { warehouseHandlers } from "./admin/warehouses.ts";
import type { Handlers } from "./handler.ts";
import { branchHandlers } from "./paimon/branches.ts";
import { databaseHandlers } from "./paimon/databases.ts";
import { functionHandlers } from "./paimon/functions.ts";
import { historyHandlers } from "./paimon/history.ts";
import { labelHandlers } from "./paimon/labels.ts";
import { partitionHandlers } from "./paimon/partitions.ts";
import { permissionHandlers } from "./paimon/permissions.ts";
import { storageTokenHandlers } from "./paimon/storage-tokens.ts";
import { tableHandlers } from "./paimon/tables.ts";
import { viewHandlers } from "./paimon/views.ts";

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
  ...auditHandlers,
  ...trashHandlers,
  ...maintenanceHandlers,
  ...warehouseHandlers,
};
