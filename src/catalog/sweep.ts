import { tendAuditLog } from "./audit/retention.ts";
import { attempt } from "./failures.ts";
import { pinDueTables } from "./history/pin-upkeep.ts";
import { pruneReceipts } from "./history/prune.ts";
import { settleTables } from "./intents/upkeep.ts";
import type { Services } from "./services.ts";
import { purgeDue } from "./trash/purge.ts";
import { tendWarehouses } from "./warehouses/heartbeat.ts";

const JOBS: Record<string, (services: Services) => Promise<void>> = {
  "tend the warehouses": tendWarehouses,
  "finish interrupted changes": settleTables,
  "pin branches": pinDueTables,
  "prune receipts": pruneReceipts,
  "purge the trash": purgeDue,
  "tend the audit log": tendAuditLog,
};

/** The background work. Run it every few seconds; any number of replicas may do so at once. It never throws. */
export async function sweep(services: Services): Promise<void> {
  await Promise.all(Object.entries(JOBS).map(([what, job]) => attempt(services, what, () => job(services))));
}
