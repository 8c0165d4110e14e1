import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import type { OidcOptions } from "../access/oidc-options.ts";
import { type OidcSettings, oidcSettings } from "../access/oidc-settings.ts";
import { createApp } from "../api/app.ts";
import { measureBacklog } from "../catalog/backlog.ts";
import { attempt } from "../catalog/core/failures.ts";
import { flushRefusals } from "../catalog/core/refusals.ts";
import type { AuditBounds } from "../catalog/core/services.ts";
import { createServices } from "../catalog/core/services.ts";
import { countFindings } from "../catalog/health/counts.ts";
import { initialize } from "../catalog/initialize.ts";
import { sweep } from "../catalog/sweep.ts";
import type { Logger } from "../db/replica.ts";
import type { StorageSettings } from "../generated/types.ts";
import { readConsoleFile } from "./console-files.ts";
import type { Connection } from "./database/connection.ts";
import { type DatabaseOptions, openDatabase } from "./database/open.ts";
import { engineDrivers } from "./engine-drivers.ts";
import { ADMIN_TOKEN_FILE, type KeptSecret, keptSecret, SECRET_KEY_FILE } from "./kept-secrets.ts";
import type { Metrics } from "./metrics.ts";
import { packageFile } from "./package-files.ts";
import { keepPushing } from "./pushing.ts";
import { repeat } from "./repeat.ts";
import { DEFAULT_SWEEP_SECONDS } from "./settings.ts";
import { readTextFile } from "./text-file.ts";
import { type Files, openFiles } from "./warehouse.ts";

/** Short enough for the whole shutdown to fit in the 30 seconds that Kubernetes allows by default. */
export const GRACE_MS = 20_000;
/** Counting findings reads a row for each table. By default this makes it once a minute. */
const SWEEPS_PER_COUNT = 6;

export interface InstanceOptions extends DatabaseOptions, AuditBounds, OidcOptions {
  readonly log: Logger;
  /** A path or a URL. By default, `warehouse` in the data directory. */
  readonly warehouse?: string | undefined;
  readonly storage?: StorageSettings | undefined;
  /** By default, the one kept in the data directory. */
  readonly adminToken?: string | undefined;
  /** By default, the one kept in the data directory for the embedded database, and none on Postgres. */
  readonly secretKey?: string | undefined;
  /** With a leading slash and no trailing one. */
  readonly basePath?: string | undefined;
  readonly maxInFlight?: number | undefined;
  readonly sweepSeconds?: number | undefined;
  /** Other machines can reach it, and its data outlasts it. */
  readonly exposed?: boolean | undefined;
}

/** A replica with its database, files and background work, but without a port. */
export interface Instance {
  readonly app: ReturnType<typeof createApp>;
  /** Absent if the options gave a token. */
  readonly keptAdminToken?: KeptSecret | undefined;
  /** Fails the readiness probe and stops the background work. The database is closed once `finishRequests` resolves. */
  close(finishRequests: () => Promise<void>): Promise<void>;
}

/** If it rejects, nothing is left open. */
export async function openInstance(options: InstanceOptions, metrics?: Metrics): Promise<Instance> {
  const oidc = oidcSettings(options, readTextFile);
  const files = await openFiles(options.dataDir, options.warehouse, options.storage);
  const connection = await openDatabase(options);
  try {
    return await run(options, oidc, files, connection, metrics);
  } catch (error) {
    await connection.close();
    throw error;
  }
}

async function run(
  options: InstanceOptions,
  oidc: OidcSettings | undefined,
  files: Files,
  connection: Connection,
  metrics?: Metrics,
): Promise<Instance> {
  const { dataDir, basePath, maxInFlight, sweepSeconds = DEFAULT_SWEEP_SECONDS, auditDays, auditRows } = options;
  const keptAdminToken = options.adminToken ? undefined : keptSecret(dataDir, ADMIN_TOKEN_FILE);
  const services = createServices({
    ...files,
    db: connection.db,
    reconnect: connection.reconnect,
    writesFinished: connection.writesFinished,
    dataFiles: connection.dataFiles,
    log: metrics?.log ?? options.log,
    oidc,
    auditDays,
    auditRows,
    adminToken: options.adminToken ?? keptAdminToken?.value,
    // A key in one replica's data directory would encrypt what the others cannot read.
    secretKey: options.secretKey ?? (options.databaseUrl ? undefined : keptSecret(dataDir, SECRET_KEY_FILE).value),
    sleep: (milliseconds) => setTimeout(milliseconds),
    newId: () => crypto.randomUUID(),
    defer: setImmediate,
    engineDrivers,
  });
  await initialize(services, { moveWarehouse: options.warehouse !== undefined, exposed: options.exposed });

  let closing = false;
  const app = createApp(services, {
    contract: await readFile(packageFile("openapi.yaml"), "utf8"),
    basePath,
    maxInFlight,
    observe: metrics?.observe,
    scrape: metrics?.scrape,
    draining: () => closing,
    console: { read: readConsoleFile },
  });
  let sweeps = 0;
  const stopSweeping = repeat(async () => {
    await sweep(services);
    if (!metrics) return;
    await attempt(services, "measure the backlog", async () => {
      if (sweeps++ % SWEEPS_PER_COUNT === 0) metrics.countedHealth(await countFindings(services.db));
      metrics.swept(await measureBacklog(services));
    });
  }, sweepSeconds * 1_000);

  const stopPushing = keepPushing(services);

  async function close(finishRequests: () => Promise<void>): Promise<void> {
    closing = true;
    const sweepEnded = Promise.race([
      Promise.all([stopSweeping(), stopPushing()]),
      setTimeout(GRACE_MS, undefined, { ref: false }),
    ]);
    await finishRequests();
    await sweepEnded;
    await attempt(services, "count refusals", () => flushRefusals(services));
    await connection.close();
  }

  return { app, keptAdminToken, close };
}
