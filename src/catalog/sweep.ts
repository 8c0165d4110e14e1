import { maintainAuditLog } from "./audit/retention.ts";
import { recoverTables } from "./changes/recovery-sweep.ts";
import { pruneReceipts } from "./commits/prune-receipts.ts";
import { maintainCopies } from "./copy-upkeep/tend.ts";
import { attempt, attemptBriefly } from "./core/failures.ts";
import type { Services } from "./core/services.ts";
import { maintainHealth } from "./health/sweep.ts";
import { sweepDerivedFiles } from "./iceberg/sweep.ts";
import { pruneJobs } from "./jobs/history.ts";
import { runJobsBriefly } from "./jobs/run.ts";
import { scheduleJobs } from "./maintenance/scheduler.ts";
import { pinDueTables } from "./pins/upkeep.ts";
import { maintainSearch } from "./search/follow.ts";
import { purgeDue } from "./trash/purge.ts";
import { maintainWarehouses } from "./warehouses/heartbeat.ts";
import { pruneDeliveries } from "./webhooks/expire.ts";

export type SweepSteps = Readonly<Record<string, (services: Services) => Promise<void>>>;

/** The refreshes that this queues start now, and not a sweep later. */
async function keepCopies(services: Services): Promise<void> {
  await attemptBriefly(services, "keep protected copies", () => maintainCopies(services));
  await runJobsBriefly(services);
}

export const SWEEP_STEPS: SweepSteps = {
  "maintain the warehouses": maintainWarehouses,
  "finish interrupted changes": recoverTables,
  "pin branches": pinDueTables,
  "schedule jobs": scheduleJobs,
  "run jobs": runJobsBriefly,
  "keep protected copies": keepCopies,
  "prune the history of jobs": pruneJobs,
  "prune receipts": pruneReceipts,
  "keep health current": maintainHealth,
  "update the search index": maintainSearch,
  "sweep stale Iceberg files": sweepDerivedFiles,
  "purge the trash": purgeDue,
  "prune webhooks' deliveries": pruneDeliveries,
  "maintain the audit log": maintainAuditLog,
};

/** The background work. Run it every few seconds; any number of replicas may do so at once. It never throws. */
export async function sweep(services: Services, steps = SWEEP_STEPS): Promise<void> {
  await Promise.all(Object.entries(steps).map(([what, step]) => attempt(services, what, () => step(services))));
}
