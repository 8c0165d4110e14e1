import { eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { type EngineRow, engines } from "../../db/schema/engines.ts";
import type { JobRow } from "../../db/schema/jobs.ts";
import { type EngineAddress, type EngineDriver, EngineError } from "../../engines/driver.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import type { Services } from "../core/services.ts";
import { openEngine } from "../engines/open.ts";
import { type JobChanges, type Lease, save } from "./lease.ts";
import type { Target } from "./target.ts";
import type { RefreshTask, TaskPlan } from "./tasks/plan.ts";

export type Ending =
  | { readonly state: "succeeded"; readonly summary: string }
  | { readonly state: "failed" | "cancelled"; readonly cause: string };

/** How an attempt came out. */
export type Result =
  | Ending
  /** The engine says that it worked. The table is yet to confirm that. */
  | { readonly state: "ran"; readonly rows: readonly (readonly string[])[] }
  /** It may have worked all the same. If not, another attempt may. */
  | { readonly state: "broken"; readonly cause: string };

/** One attempt, as the column `run` keeps it. Its times are the database's. */
export interface Run {
  /** Recorded before the engine hears of the job. */
  readonly planned?: { readonly at: number; readonly target: Target; readonly task: TaskPlan | RefreshTask };
  readonly submitted?: boolean;
  /** Since when the engine has not answered. */
  readonly silentSince?: number | undefined;
  /** Once it is set, all that is left is to free the engine and to judge. */
  readonly result?: Result;
}

/** How long an engine may be silent before its run is given up. */
export const SILENCE_MS = 2 * 60_000;
export const TIME_LIMIT_MS = 12 * 3_600_000;

/** One replica's turn at a running job. */
export interface Step extends CatalogScope {
  readonly lease: Lease;
  /** Undefined if it has been removed. */
  readonly engine: EngineRow | undefined;
}

export async function openStep(services: Services, lease: Lease): Promise<Step> {
  const { engineId, catalogId } = lease.job;
  const [engine] = engineId ? await services.db.select().from(engines).where(eq(engines.id, engineId)) : [];
  return { services, lease, engine, catalog: await catalogWithId(services, catalogId) };
}

export function runOf({ run }: JobRow): Run {
  return run === null ? {} : parseStored(run);
}

export function saveRun(db: Database, lease: Lease, progress: Run, changes: JobChanges = {}): Promise<void> {
  return save(db, lease, { ...changes, run: stringifyJson({ ...runOf(lease.job), ...progress }) });
}

export async function callEngine<Reply>(
  { services, engine }: Step,
  call: (driver: EngineDriver, address: EngineAddress) => Promise<Reply>,
): Promise<Reply> {
  const opened = engine && (await openEngine(services, engine));
  if (!opened) throw new EngineError("No server that can reach the job's engine is running.");
  return call(opened.driver, opened.address);
}
