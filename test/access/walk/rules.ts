import { catalogRules } from "./catalogs.ts";
import { databaseRules } from "./databases.ts";
import { engineRules } from "./engines.ts";
import { eventRules } from "./events.ts";
import { exactReadRules } from "./exact-reads.ts";
import { healthRules } from "./health.ts";
import { historyRules } from "./history.ts";
import { identityRules } from "./identities.ts";
import { jobRules } from "./jobs.ts";
import { labelRules } from "./labels.ts";
import { maintenanceRules } from "./maintenance.ts";
import { maintenancePolicyRules } from "./maintenance-policies.ts";
import { memberRules } from "./members.ts";
import { partitionRules } from "./partitions.ts";
import { permissionRules } from "./permissions.ts";
import { protectedCopyRules } from "./protected-copies.ts";
import { reachRules } from "./reach.ts";
import { searchRules } from "./search.ts";
import { setupRules } from "./setup.ts";
import { tableRules } from "./tables.ts";

/**
 * One rule, or a list of them, for every operation of the contract. A rule has:
 * - `on`: the stage that builds its objects (stages.ts);
 * - `needs`: the ways in which a caller may be allowed (needs.ts);
 * - `path`, `query`, `body`: the request, each a value or a function of the scene that the stage built;
 * - `prepare`: what else must be done before it can succeed, and with `preparesRefusals` before it can be refused;
 * - `reads: true` if it changes nothing although it is no GET, or `audited: false` if it changes nothing that lasts.
 */
export const RULES = {
  ...databaseRules,
  ...tableRules,
  ...historyRules,
  ...partitionRules,
  ...memberRules,
  ...labelRules,
  ...permissionRules,
  ...identityRules,
  ...reachRules,
  ...setupRules,
  ...jobRules,
  ...catalogRules,
  ...engineRules,
  ...healthRules,
  ...searchRules,
  ...eventRules,
  ...exactReadRules,
  ...protectedCopyRules,
  ...maintenanceRules,
  ...maintenancePolicyRules,
};

/** What tells nothing of a table's rows. An operation that is not here must refuse a narrowed caller. */
export const OPEN_TO_NARROWED = `
  search
  getCatalog getDatabase listTables listTableDetails getTable getTableById getRights listSchemas getSchema listBranches
  listConsumers authTableQuery alterTable renameTable dropTable listTrash restoreFromTrash rollbackSchema createBranch
  getMaintenancePolicy renameBranch setProtection upsertLabel upsertLabelByPath deleteLabel deleteLabelByPath listHealth listTableSummaries`
  .trim()
  .split(/\s+/);
