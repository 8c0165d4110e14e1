import { and, eq, isNotNull } from "drizzle-orm";
import { readClock } from "../db/clock.ts";
import { warehouses } from "../db/schema/catalogs.ts";
import { objects } from "../db/schema/objects.ts";
import { tables } from "../db/schema/tables.ts";
import type { JobState, Warehouse } from "../generated/types.ts";
import { abandoned } from "./changes/lease.ts";
import type { Services } from "./core/services.ts";
import { countJobs } from "./jobs/count.ts";
import { surveyWarehouses } from "./warehouses/survey.ts";
import { measureWebhooks, type WebhookBacklog } from "./webhooks/read.ts";

/** Background work that is still owed, across all catalogs. */
export interface Backlog {
  /** Tables with a change that was begun and whose time has run out. */
  readonly overdueChanges: number;
  readonly purgesUnderWay: number;
  readonly purgesBlocked: number;
  readonly warehouseStates: readonly Warehouse["state"][];
  /** Those that are open, and those that ended in the last day. */
  readonly jobs: Partial<Record<JobState, number>>;
  /** How long the oldest queued job has waited. */
  readonly longestWaitMs: number;
  readonly webhooks: WebhookBacklog;
}

const STATE_OF_MARK = { ours: "owned", theirs: "foreign", unclaimed: "unclaimed", due: "unclaimed" } as const;

/** As the last heartbeat found them. Storage is asked only during an outage, so that its end shows at once. */
async function warehouseStates(services: Services): Promise<Warehouse["state"][]> {
  const rows = await services.db.select().from(warehouses);
  if (rows.some(({ outage }) => outage)) return (await surveyWarehouses(services)).map(({ state }) => state);
  return rows.map(({ mark }) => STATE_OF_MARK[mark]);
}

export async function measureBacklog(services: Services): Promise<Backlog> {
  const { db } = services;
  const { byState, oldestQueuedAt } = await countJobs(db);
  return {
    overdueChanges: await db.$count(tables, abandoned),
    purgesUnderWay: await db.$count(objects, and(isNotNull(objects.droppedAt), eq(objects.purging, true))),
    purgesBlocked: await db.$count(objects, and(isNotNull(objects.droppedAt), isNotNull(objects.purgeBlocker))),
    warehouseStates: await warehouseStates(services),
    jobs: byState,
    longestWaitMs: oldestQueuedAt === null ? 0 : (await readClock(db)) - oldestQueuedAt,
    webhooks: await measureWebhooks(db),
  };
}
