import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import type { OidcSettings } from "../access/oidc-settings.ts";
import { createApp } from "../api/app.ts";
import { flushRefusals } from "../catalog/audit/refusals.ts";
import type { AuditBounds } from "../catalog/audit/retention.ts";
import { measureBacklog } from "../catalog/backlog.ts";
import { attempt } from "../catalog/failures.ts";
import { initialize } from "../catalog/initialize.ts";
import { createServices } from "../catalog/services.ts";
import { sweep } from "../catalog/sweep.ts";
import type { Logger } from "../db/replica.ts";
import type { StorageSettings } from "../generated/types.ts";
import type { Connection } from "./database/connection.ts";
import { type DatabaseOptions, openDatabase } from "./database/open.ts";
import { ADMIN_TOKEN_FILE, type KeptSecret, keptSecret, SECRET_KEY_FILE } from "./kept-secrets.ts";
import { type Listener, type ListenOptions, listen } from "./listener.ts";
import { createMetrics } from "./metrics.ts";
import { packageFile } from "./package-files.ts";
import { repeat } from "./repeat.ts";
import { type Files, openFiles } from "./warehouse.ts";

export const DEFAULT_SWEEP_SECONDS = 10;

/** Short enough for the whole shutdown to fit in the 30 seconds that Kubernetes allows by default. */
const GRACE_MS = 20_000;

export interface ServerOptions extends ListenOptions, DatabaseOptions, AuditBounds {
  readonly log: Logger;
  /** A path or a URL. By default, `warehouse` in the data directory. */
  readonly warehouse?: string | undefined;
  readonly storage?: StorageSettings | undefined;
  /** By default, the one kept in the data directory. */
  readonly adminToken?: string | undefined;
  /** By default, the one kept in the data directory for the embedded database, and none on Postgres. */
  readonly secretKey?: string | undefined;
  readonly oidc?: OidcSettings | undefined;
  /** With a leading slash and no trailing one. */
  readonly basePath?: string | undefined;
  readonly maxInFlight?: number | undefined;
  readonly sweepSeconds?: number | undefined;
  /** How long `close` goes on serving while the readiness probe fails, for a load balancer to notice. */
  readonly drainSeconds?: number | undefined;
}

export interface RunningServer {
  /** The `uri` for clients on this machine. */
  readonly url: string;
  /** Absent if the options gave a token. */
  readonly keptAdminToken?: KeptSecret | undefined;
  /** Fails the readiness probe, lets requests finish, and closes the database. */
  close(): Promise<void>;
}

/** Resolves once requests are being answered. If it rejects, nothing is left open. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  // The port comes first: it is the likeliest thing to fail, and the quickest.
  const listener = await listen(options);
  let connection: Connection | undefined;
  try {
    const files = await openFiles(options.dataDir, options.warehouse, options.storage);
    connection = await openDatabase(options);
    return await serve(options, listener, files, connection);
  } catch (error) {
    await listener.close(0);
    await connection?.close();
    throw error;
  }
}

async function serve(
  options: ServerOptions,
  listener: Listener,
  files: Files,
  connection: Connection,
): Promise<RunningServer> {
  const { dataDir, basePath = "", maxInFlight, sweepSeconds = DEFAULT_SWEEP_SECONDS, drainSeconds = 0 } = options;
  const { oidc, auditDays, auditRows } = options;
  const { log, observe, scrape, swept } = createMetrics(options.log);
  const keptAdminToken = options.adminToken ? undefined : keptSecret(dataDir, ADMIN_TOKEN_FILE);
  const services = createServices({
    ...files,
    db: connection.db,
    log,
    oidc,
    auditDays,
    auditRows,
    adminToken: options.adminToken ?? keptAdminToken?.value,
    // A key in one replica's data directory would encrypt what the others cannot read.
    secretKey: options.secretKey ?? (options.databaseUrl ? undefined : keptSecret(dataDir, SECRET_KEY_FILE).value),
    sleep: (milliseconds) => setTimeout(milliseconds),
    newId: () => crypto.randomUUID(),
    defer: setImmediate,
  });
  await initialize(services, { moveWarehouse: options.warehouse !== undefined });

  let closing: Promise<void> | undefined;
  const draining = (): boolean => closing !== undefined;
  const contract = await readFile(packageFile("openapi.yaml"), "utf8");
  listener.serve(createApp(services, { contract, basePath, maxInFlight, observe, scrape, draining }).fetch);
  const stopSweeping = repeat(async () => {
    await sweep(services);
    const backlog = await attempt(services, "measure the backlog", () => measureBacklog(services));
    if (backlog) swept(backlog);
  }, sweepSeconds * 1_000);

  async function shutDown(): Promise<void> {
    listener.shedConnections();
    const sweepEnded = Promise.race([stopSweeping(), setTimeout(GRACE_MS, undefined, { ref: false })]);
    await setTimeout(drainSeconds * 1_000);
    const requests = await listener.close(GRACE_MS);
    if (requests > 0) log.warn({ requests }, "cut off requests that did not finish in time");
    await sweepEnded;
    await attempt(services, "count refusals", () => flushRefusals(services));
    await connection.close();
  }

  return { url: listener.origin + basePath, keptAdminToken, close: () => (closing ??= shutDown()) };
}
