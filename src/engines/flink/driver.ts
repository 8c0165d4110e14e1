import { flinkString } from "../../expression/quoting.ts";
import { CALL_TIMEOUT_MS, CATALOG_NAME, type EngineDriver, EngineError, type Handle } from "../driver.ts";
import { GatewayError, gatewayAt } from "./gateway.ts";
import { closeSession, openSession, progressOf, startStatement } from "./session.ts";
import { jobIdOf, stopJob } from "./stop-job.ts";

/** With what `stopJob` may take, this stays within `CALL_TIMEOUT_MS`. */
const CLOSE_MS = 20_000;

/** These replace whatever the gateway is configured with. */
const SESSION_PROPERTIES = {
  "table.sql-dialect": "default",
  // In streaming mode a compaction never ends, and without dml-sync a call returns before its job has.
  "execution.runtime-mode": "batch",
  "table.dml-sync": "true",
  // Paimon's sinks refuse to run with it.
  "execution.batch.adaptive.auto-parallelism.enabled": "false",
  // Paimon's shared threads and caches keep the class loader of the session that made them, after it has closed.
  "classloader.check-leaked-classloader": "false",
  // A store on disk would keep the catalog, with its token, and show it to other sessions.
  "table.catalog-store.kind": "generic_in_memory",
};

function createCatalog(catalogOptions: Readonly<Record<string, string>>): string {
  const options = {
    ...catalogOptions,
    type: "paimon",
    "cache-enabled": "false",
    // Otherwise opening the catalog creates the database `default`.
    "default-database": "sys",
    "disable-create-table-in-default-db": "true",
  };
  const pairs = Object.entries(options).map((pair) => pair.map(flinkString).join(" = "));
  return `CREATE CATALOG ${CATALOG_NAME} WITH (${pairs.join(", ")})`;
}

function sessionOf({ session }: Handle): string {
  if (session === undefined) throw new EngineError("The run was not started on a Flink SQL Gateway.");
  return session;
}

/** Drives a Flink SQL Gateway, with one session for each run. */
export const flinkDriver: EngineDriver = {
  // Paimon's `FactoryUtil` caches one object for each procedure in the gateway, and every lookup sets its catalog.
  sharesProcedures: true,

  async open(engine) {
    return { session: await openSession(gatewayAt(engine, CALL_TIMEOUT_MS), SESSION_PROPERTIES) };
  },

  async submit(engine, handle, { catalogOptions, sql, settings }) {
    const gateway = gatewayAt(engine, CALL_TIMEOUT_MS);
    const session = sessionOf(handle);
    for (const statement of [createCatalog(catalogOptions), `USE CATALOG ${CATALOG_NAME}`]) {
      await gateway("POST", `sessions/${session}/configure-session`, { statement });
    }
    const config = { ...settings, "$internal.pipeline.job-id": jobIdOf(session) };
    const operation = await startStatement(gateway, session, sql, config);
    return { session, operation };
  },

  async poll(engine, handle) {
    if (handle.operation === undefined) return { state: "lost" };
    return progressOf(gatewayAt(engine, CALL_TIMEOUT_MS), sessionOf(handle), handle.operation);
  },

  async cancel(engine, handle) {
    const gateway = gatewayAt(engine, CLOSE_MS);
    const session = sessionOf(handle);
    const isDone =
      handle.operation !== undefined &&
      (await gateway("GET", `sessions/${session}/operations/${handle.operation}/status`).then(
        ({ status }) => status === "FINISHED",
        (error: unknown) => (error instanceof GatewayError ? false : Promise.reject(error)),
      ));
    // The session goes first, so that it cannot start the job afterwards.
    try {
      await closeSession(gateway, session);
    } finally {
      if (!isDone) await stopJob(engine, jobIdOf(session));
    }
  },
};
