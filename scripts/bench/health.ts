/** What health costs: its list in a large catalog, and its checks beside commits. */
import { join } from "node:path";
import { maintainHealth } from "../../src/catalog/health/sweep.ts";
import { SWEEP_STEPS, type SweepSteps, sweep } from "../../src/catalog/sweep.ts";
import type { ListHealthResponse } from "../../src/generated/types.ts";
import { openDatabase } from "../../src/runtime/database/open.ts";
import { createLog } from "../../src/runtime/log.ts";
import { DEFAULT_SWEEP_SECONDS } from "../../src/runtime/settings.ts";
import type { Comparison, Contender } from "./comparisons.ts";
import { type Endpoint, fillDatabase, settleHealth, writeManifests } from "./dataset.ts";
import { serveInProcess } from "./in-process.ts";
import { FEW_GRANTS, type LargeCatalog, type Stage } from "./stage.ts";
import { CONNECTIONS, committing, readingPage, type Workload } from "./workloads.ts";

const PAGE = 100;

function listingHealth(caller: Endpoint, entries: number): Promise<Workload> {
  const path = `/admin/v1/catalogs/${caller.prefix}/health?maxResults=${PAGE}`;
  const kinds = (reply: ListHealthResponse): unknown => reply.tables.map(({ findings }) => findings[0]?.kind);
  return readingPage(caller, path, kinds, () => "smallFiles", entries);
}

async function asAdmin(serving: LargeCatalog): Promise<Contender> {
  return { serving, workload: await listingHealth(serving.admin, PAGE) };
}

async function byTableGrants(serving: LargeCatalog): Promise<Contender> {
  return { serving, workload: await listingHealth(serving.fewGrants, FEW_GRANTS / 2) };
}

/**
 * A round lasts one pause between sweeps, and holds one sweep. Nothing sweeps between rounds, so that no work of one
 * contender falls into the other's time.
 */
async function committingBeside(stage: Stage, name: string, steps: SweepSteps): Promise<Contender> {
  const { databaseUrl, postgresPid } = await stage.newDatabase(name);
  const dataDir = join(stage.directory, name);
  const database = await openDatabase({ dataDir, databaseUrl, log: createLog("warn") });
  stage.defer(database.close);
  const { services, admin, close } = await serveInProcess(dataDir, { db: database.db });
  stage.defer(close);
  const tables = await fillDatabase(admin, "writes", CONNECTIONS);
  for (const table of tables) await writeManifests(admin, table);
  await settleHealth(admin, tables);
  const commits = committing(admin, tables);
  const workload: Workload = async (urls) =>
    (await Promise.all([commits(urls, DEFAULT_SWEEP_SECONDS), sweep(services, steps)]))[0];
  return { serving: { urls: [admin.url], pids: [], postgresPid }, workload };
}

const WITHOUT_HEALTH = Object.fromEntries(Object.entries(SWEEP_STEPS).filter(([, step]) => step !== maintainHealth));

export const HEALTH_COMPARISONS: Record<string, Comparison> = {
  listHealth10x: {
    contenders: {
      large: (stage) => stage.large().then(asAdmin),
      medium: (stage) => stage.medium().then(asAdmin),
      largeByGrants: (stage) => stage.large().then(byTableGrants),
      mediumByGrants: (stage) => stage.medium().then(byTableGrants),
    },
    // A cost of 1.25 times is a throughput of 0.8 times.
    ratios: {
      "listHealth10x/listHealth": { of: "large", against: "medium", target: 0.8 },
      "listHealth10x:tableGrants/listHealth:tableGrants": {
        of: "largeByGrants",
        against: "mediumByGrants",
        target: 0.8,
      },
    },
  },
  commitWithHealth: {
    contenders: {
      on: (stage) => committingBeside(stage, "health_on", SWEEP_STEPS),
      off: (stage) => committingBeside(stage, "health_off", WITHOUT_HEALTH),
    },
    ratios: { "commit:health/commit:noHealth": { of: "on", against: "off", target: 0.95 } },
  },
};
