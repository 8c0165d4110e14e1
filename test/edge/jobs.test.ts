import { expect, test } from "vitest";
import { startFlinkGateway } from "../support/flink-gateway.ts";
import { PROCEDURES } from "../support/procedures.ts";
import { added, newTable } from "../support/tables.ts";
import { newDeployment, startWorker } from "./deployment.ts";

test("the scheduled trigger finds a need, queues a policy's job, and runs it on a Flink SQL Gateway", async () => {
  const [deployment, gateway] = await Promise.all([newDeployment(), startFlinkGateway()]);
  const worker = await startWorker(deployment.env);
  const table = await newTable(deployment, {}, worker.admin);
  await table.commitReadable([added({}, 10)], { timeMillis: Date.now() - 3_600_000 });
  const started = (words) => [...gateway.jobs.values()].find(({ statement }) => statement.includes(words));
  const sweepUntil = (read) => expect.poll(async () => (await worker.scheduled()) && read(), { timeout: 25_000 });

  const body = { kind: "flink", url: gateway.url, catalogUri: worker.url };
  const saved = table.call("saveEngine", { path: { name: "flink" }, body });
  await expect.poll(() => started("SHOW DATABASES"), { timeout: 25_000 }).toBeDefined();
  Object.assign(started("SHOW DATABASES"), { status: "FINISHED", rows: [] });
  await saved;
  await table.call("setMaintenancePolicy", { body: { engine: "flink", tasks: ["compact"] } });

  // The trigger waits for the engine to load the table.
  async function loadTable() {
    await expect.poll(() => started("sys.compact"), { timeout: 25_000 }).toBeDefined();
    const [{ configured }] = gateway.sessions.values();
    await table.as(/lwj_\w+/.exec(configured[0])[0]).call("getTable");
  }
  await Promise.all([sweepUntil(() => started("sys.compact")?.status).toBe("RUNNING"), loadTable()]);
  await PROCEDURES.compact(table);
  Object.assign(started("sys.compact"), { status: "FINISHED", rows: [["Success"]] });
  await sweepUntil(async () => (await table.call("listJobs")).jobs).toMatchObject([
    { state: "succeeded", attempts: 1, before: { fileCount: 10 }, after: { fileCount: 1 } },
  ]);
  expect(gateway.sessions.size).toBe(0);
  expect(worker.log).toEqual([]);
});
