import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { CALL_TIMEOUT_MS } from "../../../src/engines/driver.ts";
import { flinkDriver } from "../../../src/engines/flink/driver.ts";
import { gatewayAt } from "../../../src/engines/flink/gateway.ts";
import { closeSession, startStatement } from "../../../src/engines/flink/session.ts";
import { flinkString } from "../../../src/expression/quoting.ts";
import { sparkDriver } from "../../../src/runtime/spark-connect/driver.ts";
import type { Api } from "../../support/api.ts";
import { ENGINE_URLS } from "../maintenance/tables.ts";

async function flinkSession(catalogOptions) {
  const engine = { url: ENGINE_URLS.flink };
  const gateway = (...request) => gatewayAt(engine, CALL_TIMEOUT_MS)(...request);
  const { session } = await flinkDriver.open(engine);
  const options = { ...catalogOptions, type: "paimon", "default-database": "sys" };
  const pairs = Object.entries({ ...options, "disable-create-table-in-default-db": "true" });
  const create = `CREATE CATALOG lakeward WITH (${pairs.map((pair) => pair.map(flinkString).join(" = ")).join(", ")})`;
  for (const statement of [create, "USE CATALOG lakeward"]) {
    await gateway("POST", `sessions/${session}/configure-session`, { statement });
  }
  return {
    async run(sql: string) {
      const rows = [];
      let path = `sessions/${session}/operations/${await startStatement(gateway, session, sql)}/result/0`;
      while (path) {
        const { results, nextResultUri } = await gateway("GET", path);
        const page = results?.data ?? [];
        rows.push(...page.map(({ fields }) => fields.map((value) => String(value ?? ""))));
        path = nextResultUri?.replace(/^\/v2\//, "");
        if (path && page.length === 0) await sleep(100);
      }
      return rows;
    },
    close: () => closeSession(gateway, session),
  };
}

async function sparkSession(catalogOptions) {
  const engine = { url: ENGINE_URLS.spark };
  let handle = await sparkDriver.open(engine);
  return {
    async run(sql: string) {
      handle = await sparkDriver.submit(engine, { ...handle, operation: randomUUID() }, { catalogOptions, sql });
      while (true) {
        const progress = await sparkDriver.poll(engine, handle);
        if (progress.state === "succeeded") return progress.rows;
        if (progress.state !== "running") throw new Error(progress.cause ?? progress.state);
      }
    },
    close: () => sparkDriver.cancel(engine, handle),
  };
}

export function paimonOptions({ url, token, path }: Api) {
  return { metastore: "rest", uri: url, warehouse: path.catalog, "token.provider": "bear", token };
}

/**
 * A batch session on an engine, with the caller's token, and their catalog as the current one. `run` gives rows of
 * text, in which null is empty, or throws the engine's root cause.
 */
export function openSql(engine: string, caller: Api, catalogOptions = {}) {
  return (engine === "flink" ? flinkSession : sparkSession)({ ...paimonOptions(caller), ...catalogOptions });
}

/** Runs the statements in a session of their own, and gives the rows of the last. */
export async function runSql(engine: string, caller: Api, ...statements: string[]) {
  const session = await openSql(engine, caller);
  try {
    let rows = [];
    for (const statement of statements) rows = await session.run(statement);
    return rows;
  } finally {
    await session.close();
  }
}
