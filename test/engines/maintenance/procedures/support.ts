import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll } from "vitest";
import { catalogOptions } from "../../../../src/catalog/engines/open.ts";
import { flinkDriver } from "../../../../src/engines/flink/driver.ts";
import { outcomeOf, sqlFor } from "../../../../src/engines/sql.ts";
import { sparkDriver } from "../../../../src/runtime/spark-connect/driver.ts";
import { runningJob } from "../../../support/running-job.ts";
import type { TestServer } from "../../../support/server.ts";

export const ENGINES = [
  { kind: "flink", driver: flinkDriver, url: process.env.LAKEWARD_TEST_FLINK },
  { kind: "spark", driver: sparkDriver, url: process.env.LAKEWARD_TEST_SPARK },
];

/** One pypaimon for the file. It commits each batch of rows, and gives all of the table's rows. */
export function usePypaimon(server: TestServer) {
  const script = new URL("rows.py", import.meta.url).pathname;
  const python = spawn(process.env.LAKEWARD_TEST_PYTHON, [script], { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
  afterAll(() => void python.kill());
  return async ({ path: { database, table } }, batches = []) => {
    const catalog = catalogOptions({ catalogUri: server.url }, "default", server.admin.token);
    python.stdin.write(`${JSON.stringify({ catalog, database, table, batches })}\n`);
    const { value, done } = await replies.next();
    if (done) throw new Error("pypaimon has ended");
    return JSON.parse(value);
  };
}

/** Runs the work's statement with a job's token, whether or not the table needs it, and gives what the engine reported. */
export async function perform(server: TestServer, { kind, driver, url }, table, work) {
  const [name, branch = "main"] = table.path.table.split("$branch_");
  const { schema } = await table.call("getTable");
  const sql = sqlFor(kind, { database: table.path.database, table: name, branch }, work, schema);
  const job = await runningJob(server, table, work.task, { branch });
  const statement = { catalogOptions: catalogOptions({ catalogUri: server.url }, "default", job.api.token), sql };
  let handle = await driver.open({ url });
  try {
    handle = await driver.submit({ url }, handle, statement);
    while (true) {
      const progress = await driver.poll({ url }, handle);
      if (progress.state === "succeeded") return outcomeOf(work, progress.rows);
      if (progress.state !== "running") throw new Error(`${sql}\n${progress.cause ?? progress.state}`);
      await sleep(50);
    }
  } finally {
    await driver.cancel({ url }, handle);
    await job.end();
  }
}
