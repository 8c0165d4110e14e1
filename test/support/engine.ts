import { randomUUID } from "node:crypto";
import { engines } from "../../src/db/schema/engines.ts";
import { type EngineDriver, EngineError } from "../../src/engines/driver.ts";
import { apiOf } from "./api.ts";
import { PROCEDURES } from "./procedures.ts";
import { insertOverwrite } from "./refresh.ts";
import type { TestServer } from "./server.ts";
import { openTable } from "./tables.ts";

/**
 * A Flink engine in memory. It signs in with the statement's options, and changes the table as the procedure would,
 * when it is first polled. Give `{ engineDrivers: engine.drivers }` to the server, and then call `register`.
 */
export function memoryEngine() {
  let server: TestServer;
  const sessions = new Map();

  async function execute({ catalogOptions: { uri, token, warehouse }, sql }) {
    if (sql === "SHOW DATABASES") return { state: "succeeded", rows: [] };
    const isRefresh = sql.startsWith("INSERT OVERWRITE");
    const [, procedure, database, table] = isRefresh
      ? [sql, "", "refresh", "copy"]
      : /sys\.(\w+)\(\s*`table` => '([^.]+)\.([^']+)'/.exec(sql.replace(/`(?!table`| =>)/g, ""));
    try {
      const api = apiOf(uri, token, { prefix: warehouse, catalog: warehouse, database, table });
      const work = engine.instead ?? (isRefresh ? (copy) => insertOverwrite(server, copy, sql) : PROCEDURES[procedure]);
      return { state: "succeeded", rows: (await work(await openTable(server, api), sql)) ?? [["Success"]] };
    } catch (error) {
      return { state: "failed", cause: error.message };
    }
  }

  function resultOf(run) {
    run.result ??= execute(run.statement);
    return run.result;
  }

  const calls: EngineDriver = {
    async open() {
      const session = randomUUID();
      sessions.set(session, {});
      return { session };
    },
    async submit(_address, { session }, statement) {
      if (!sessions.has(session)) throw new EngineError("The session does not exist.");
      engine.statements.push(statement);
      sessions.set(session, { statement });
      return { session, operation: "1" };
    },
    async poll(_address, { session }) {
      const run = sessions.get(session);
      if (!run?.statement) return { state: "lost" };
      if (engine.busy && !run.result) return { state: "running" };
      return resultOf(run);
    },
    async cancel(_address, { session }) {
      sessions.delete(session);
    },
  };
  const observed = (name) => async (address, handle, statement) => {
    engine.calls.push(name);
    if (engine.down) throw new EngineError("The engine refused the connection.");
    const result = await calls[name](address, handle, statement);
    await engine.after?.(name);
    return result;
  };

  const engine = {
    drivers: { flink: Object.fromEntries(Object.keys(calls).map((name) => [name, observed(name)])) },
    /** The names of the driver's calls, and the statements submitted, in order. */
    calls: [],
    statements: [],
    /** Those not yet freed. Clearing them is a restart of the engine. */
    sessions,
    /** Runs do not end while this is set. */
    busy: false,
    down: false,
    /** `(table, sql) => rows`, run in place of the procedure. What it throws is the run's failure. */
    instead: undefined,
    /** `(call) => …`, awaited once a call has had its effect and before it returns. */
    after: undefined,
    /** Lets the runs do their work now, without the server hearing of it. */
    async work() {
      for (const run of sessions.values()) if (run.statement) await resultOf(run);
    },
    reset() {
      Object.assign(engine, {
        calls: [],
        statements: [],
        busy: false,
        down: false,
        instead: undefined,
        after: undefined,
      });
    },
    /** Returns the engine's row. */
    async register(on: TestServer, more = {}) {
      server = on;
      const row = { id: randomUUID(), name: "memory", kind: "flink", url: "http://127.0.0.1:1", catalogUri: on.url };
      const rest = { maxJobs: 2, updatedAt: Date.now(), updatedBy: "admin" };
      return (
        await on.services.db
          .insert(engines)
          .values({ ...row, ...rest, ...more })
          .returning()
      )[0];
    },
  };
  return engine;
}
