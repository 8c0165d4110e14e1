import { isNotNull } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { jobs as rows } from "../../src/db/schema/jobs.ts";
import { flinkDriver } from "../../src/engines/flink/driver.ts";
import { runToEnd, startJob, tableWithSmallFiles } from "../support/jobs.ts";
import { useJobs } from "./setup.ts";

const { server, engine, step, tokenStatus } = useJobs();

/** Two queued jobs, on an engine that shares its procedures as Flink does. */
async function queueTwo(...tasks) {
  engine.drivers.flink.sharesProcedures = flinkDriver.sharesProcedures;
  onTestFinished(() => delete engine.drivers.flink.sharesProcedures);
  const tables = [await tableWithSmallFiles(server), await tableWithSmallFiles(server)];
  engine.busy = true;
  return { tables, jobs: [await startJob(tables[0], tasks[0]), await startJob(tables[1], tasks[1])] };
}

/** That many statements have reached the engine, and no step is under way. */
async function submitted(count) {
  const read = async () => [engine.statements.length, await server.services.db.$count(rows, isNotNull(rows.holder))];
  await expect.poll(read, { timeout: 8_000 }).toEqual([count, 0]);
}

async function finish(jobs, sweep) {
  engine.busy = false;
  await engine.work();
  await sweep;
  for (const job of jobs) expect(await runToEnd(server, job)).toMatchObject({ state: "succeeded", attempts: 1 });
}

it("a job starts once the last of its task has loaded its table, in the same sweep, and both then run", async () => {
  const { tables, jobs } = await queueTwo("compact", "compact");
  const sweep = step();
  await submitted(1);
  expect(await tokenStatus(tables[1])).toBe(403);
  await step();
  expect((await jobs[1].read()).state).toBe("queued");

  expect(await tokenStatus(tables[0])).toBe(200);
  await submitted(2);
  expect((await jobs[0].read()).state).toBe("running");
  await finish(jobs, sweep);
});

it("jobs of different tasks start together", async () => {
  const { jobs } = await queueTwo("compact", "removeOrphans");
  const sweep = step();
  await submitted(2);
  await finish(jobs, sweep);
});

it("a job that ends before it has loaded its table makes way", async () => {
  const { jobs } = await queueTwo("compact", "compact");
  const sweep = step();
  await submitted(1);
  await jobs[0].cancel();
  const next = step();
  await submitted(2);
  await finish([jobs[1]], Promise.all([sweep, next]));
});
