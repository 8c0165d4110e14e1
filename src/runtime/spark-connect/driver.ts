import { status } from "@grpc/grpc-js";
import {
  CALL_TIMEOUT_MS,
  CATALOG_NAME,
  type EngineAddress,
  type EngineDriver,
  EngineError,
} from "../../engines/driver.ts";
import { type Answer, type Call, withSession } from "./connection.ts";
import { callFailure, isCondition, isThrown } from "./errors.ts";
import { listen, UNKNOWN_HANDLE } from "./listen.ts";

const CATALOG = `spark.sql.catalog.${CATALOG_NAME}`;
const REPORT_INTERVAL = "spark.connect.progress.reportInterval";

const SESSION = {
  // Names and partition values must reach Paimon as they were quoted.
  "spark.sql.parser.escapedStringLiterals": "false",
  "spark.sql.variable.substitute": "false",
  [REPORT_INTERVAL]: "100ms",
};

/** How long to listen to a run, beyond the server's latency. Spark sends nothing while it is under way. */
const LISTEN_MS = 500;
const STOP_MS = 20_000;
const INTERRUPT_ALL = 1;

function configure(call: Call, settings: Record<string, string>): Promise<Answer> {
  const pairs = Object.entries(settings).map(([key, value]) => ({ key, value }));
  return call("Config", { operation: { set: { pairs } } });
}

function requireOk(engine: EngineAddress, { end }: Answer): void {
  if (end.code !== status.OK) throw callFailure(engine, end);
}

/**
 * Returns once Spark has replied, since it drops a call that is cancelled before it is read, and ends a run that is
 * attached to before it has begun. A report of progress is the earliest reply.
 */
async function start(call: Call, engine: EngineAddress, operation: string, query: string): Promise<void> {
  const request = { plan: { root: { sql: { query } } }, options: [{ reattach: { reattachable: true } }], operation };
  const answer = await call("ExecutePlan", request, { forMs: CALL_TIMEOUT_MS / 2, untilReply: true });
  // Spark 3.5 reports no progress. The first poll shows whether it has the run.
  if (!isThrown(answer.end) && answer.end.code !== status.DEADLINE_EXCEEDED) requireOk(engine, answer);
}

/**
 * Each run has a session of its own, which holds its catalog. The execution is reattachable, so it needs no caller,
 * though by default Spark ends one that nobody has polled for five minutes.
 */
export const sparkDriver: EngineDriver = {
  async open(engine) {
    const handle = { session: crypto.randomUUID(), operation: crypto.randomUUID() };
    requireOk(engine, await withSession(engine, handle.session, (call) => configure(call, {})));
    return handle;
  },

  async submit(engine, handle, { catalogOptions, sql, settings: own }) {
    const { session = "", operation = "" } = handle;
    // Paimon creates its default database if that is missing. `sys` is always there.
    const options = Object.entries({ ...catalogOptions, defaultDatabase: "sys" });
    const settings = {
      ...SESSION,
      ...own,
      ...Object.fromEntries(options.map(([key, value]) => [`${CATALOG}.${key}`, value])),
      [CATALOG]: "org.apache.paimon.spark.SparkCatalog",
      "spark.sql.defaultCatalog": CATALOG_NAME,
    };
    await withSession(engine, session, async (call) => {
      requireOk(engine, await configure(call, settings));
      await start(call, engine, operation, sql);
      // Each poll reads the run's replies from the first, so they must not pile up.
      requireOk(engine, await configure(call, { [REPORT_INTERVAL]: "0" }));
    });
    return handle;
  },

  poll: (engine, { session = "", operation = "" }) =>
    withSession(engine, session, async (call) => {
      // Silence means that the run goes on only if the server is known to answer.
      const began = performance.now();
      const ping = await configure(call, {});
      if (isCondition(ping.end, UNKNOWN_HANDLE)) return { state: "lost" };
      requireOk(engine, ping);
      return listen(call, engine, operation, LISTEN_MS + (performance.now() - began));
    }),

  cancel: (engine, { session = "", operation = "" }) =>
    withSession(engine, session, async (call) => {
      const interrupted = await call("Interrupt", { type: INTERRUPT_ALL });
      if (isCondition(interrupted.end, UNKNOWN_HANDLE)) return;
      requireOk(engine, interrupted);
      // An interrupt only asks. Until the run's thread has ended it may delete files, and its session cannot be closed.
      const { state } = await listen(call, engine, operation, STOP_MS);
      if (state === "running") throw new EngineError("Spark has interrupted the run, which has not stopped yet.");
      const released = await call("ReleaseSession", {});
      // Spark 3.5 has no such call, and frees an idle session by itself.
      if (released.end.code !== status.UNIMPLEMENTED) requireOk(engine, released);
    }),
};
