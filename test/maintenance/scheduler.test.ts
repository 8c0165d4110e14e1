import { eq, sql } from "drizzle-orm";
import { afterEach, expect, it } from "vitest";
import { scheduleJobs } from "../../src/catalog/maintenance/scheduler.ts";
import { timeOfDay } from "../../src/catalog/state/maintenance-policy.ts";
import { warehouses } from "../../src/db/schema/catalogs.ts";
import { health } from "../../src/db/schema/health.ts";
import { jobs } from "../../src/db/schema/jobs.ts";
import { maintenancePolicies } from "../../src/db/schema/maintenance.ts";
import { ago, DAY, HOUR, MINUTE, settle, tableOf } from "../health/support.ts";
import { useJobs } from "../jobs/setup.ts";
import { skipJobWaits, tableWithSmallFiles } from "../support/jobs.ts";
import { added, newDatabase } from "../support/tables.ts";
import { preview, scopeOf, setPolicy } from "./planned.ts";

const { server, engine, step } = useJobs();
afterEach(() => server.services.db.delete(maintenancePolicies));

const COMPACT = { tasks: ["compact"] };

/** Oldest first. */
const jobsOf = async (api) => (await api.call("listJobs", { query: scopeOf(api) })).jobs.reverse();
const queuedIn = async (api) => (await jobsOf(api)).filter(({ state }) => state === "queued").map(({ table }) => table);

async function schedule() {
  await settle(server);
  await scheduleJobs(server.services);
}

async function finishJobs() {
  while ((await server.services.db.$count(jobs, sql`ended_at is null`)) > 0) {
    await skipJobWaits(server);
    await step();
  }
}

async function rounds(count) {
  for (let done = 0; done < count; done++) {
    await schedule();
    await finishJobs();
  }
}

/** Moves back all that the scheduler times by the database's clock. */
async function pass(milliseconds) {
  const { db } = server.services;
  const earlier = (column) => sql`${column} - ${milliseconds}::bigint`;
  await db.update(jobs).set({ endedAt: earlier(jobs.endedAt) });
  await db.update(health).set({ queueAt: earlier(health.queueAt), turn: earlier(health.turn) });
  await db.update(maintenancePolicies).set({ updatedAt: earlier(maintenancePolicies.updatedAt) });
}

it("runs nothing until a policy is set, then each task in order, and then goes quiet", async () => {
  const table = await tableWithSmallFiles(server, 31);
  await rounds(1);
  expect(await jobsOf(table)).toEqual([]);
  await setPolicy(table, { tasks: ["removeOrphans", "expireSnapshots", "compact", "expireTags"] });
  await rounds(5);
  expect((await jobsOf(table)).map(({ task, state, requestedBy }) => `${task} ${state} ${requestedBy}`)).toEqual([
    "compact succeeded system:lakeward",
    "expireSnapshots succeeded system:lakeward",
    "removeOrphans succeeded system:lakeward",
  ]);
  expect((await table.latest()).fileCount).toBe(1);
});

it("gives a table that always needs compaction its other tasks too", async () => {
  const table = await tableOf(server, 20);
  await setPolicy(table, { tasks: ["compact", "removeOrphans"] });
  await rounds(1);
  await table.commitReadable([added({}, 20)], ago(0));
  await rounds(2);
  expect((await jobsOf(table)).map(({ task }) => task)).toEqual(["compact", "removeOrphans", "compact"]);
});

it("queues the worst tables first, up to the policy's limit, however many replicas run it", async () => {
  const database = await newDatabase(server.admin);
  for (const files of [20, 5_000, 300]) await tableOf(server, files, database, `t${files}`);
  await setPolicy(database, { ...COMPACT, maxJobs: 2 });
  await settle(server);
  const replicas = [server, await server.replica(), await server.replica()];
  for (const _ of [1, 2]) await Promise.all(replicas.map(({ services }) => scheduleJobs(services)));
  expect((await queuedIn(database)).sort()).toEqual(["t300", "t5000"]);
  await finishJobs();
  await schedule();
  expect(await queuedIn(database)).toEqual(["t20"]);
});

it("lets a table that has waited long go before a worse one", async () => {
  const database = await newDatabase(server.admin);
  await tableOf(server, 20, database, "mild");
  const busy = await tableOf(server, 5_000, database, "busy");
  await setPolicy(database, { ...COMPACT, maxJobs: 1 });
  await rounds(1);
  await pass(3 * HOUR);
  await busy.commitReadable([added({}, 5_000)], ago(0));
  await schedule();
  expect(await queuedIn(database)).toEqual(["mild"]);
});

it("queues one job at a time for a table with branches", async () => {
  const table = await tableOf(server, 20);
  await table.call("createBranch", { body: { branch: "side" } });
  await (await table.onBranch("side")).commitReadable([added({}, 20)], ago(0));
  await setPolicy(table, COMPACT);
  await schedule();
  await schedule();
  expect(await queuedIn(table)).toHaveLength(1);
  await rounds(2);
  expect((await jobsOf(table)).map(({ branch, state }) => `${branch} ${state}`).sort()).toEqual([
    "main succeeded",
    "side succeeded",
  ]);
});

it("waits for the window", async () => {
  const table = await tableOf(server, 20);
  const window = (from, to) => ({ start: timeOfDay(Date.now() + from), end: timeOfDay(Date.now() + to) });
  await setPolicy(table, { ...COMPACT, window: window(HOUR, -HOUR) });
  await schedule();
  expect(await queuedIn(table)).toEqual([]);
  await server.services.db.update(maintenancePolicies).set({ window: JSON.stringify(window(-HOUR, HOUR)) });
  await scheduleJobs(server.services);
  expect(await queuedIn(table)).toHaveLength(1);
});

it("skips tables that are dropped, exempt, or compacted by their writer", async () => {
  const database = await newDatabase(server.admin);
  const [dropped, exempt, kept] = [
    await tableOf(server, 20, database),
    await tableOf(server, 20, database),
    await tableOf(server, 20, database),
  ];
  await tableOf(server, 20, database, "plain");
  await kept.commitReadable([], ago(0, { commitKind: "COMPACT" }));
  await setPolicy(exempt, { tasks: [] });
  await setPolicy(database, { ...COMPACT, maxJobs: 9 });
  await settle(server);
  await dropped.call("dropTable");
  await scheduleJobs(server.services);
  expect((await server.services.db.select().from(jobs)).length).toBe(1);
  await exempt.call("deleteMaintenancePolicy", { query: scopeOf(exempt) });
  await scheduleJobs(server.services);
  expect(await queuedIn(database)).toEqual(["plain", exempt.path.table]);
});

it("queues nothing in a warehouse that another deployment owns, and says so", async () => {
  const table = await tableOf(server, 20);
  await setPolicy(table, COMPACT);
  await settle(server);
  const mark = (from, to) => server.services.db.update(warehouses).set({ mark: to }).where(eq(warehouses.mark, from));
  await mark("ours", "theirs");
  await scheduleJobs(server.services);
  const { tasks } = await preview(table, ["compact"]);
  await mark("theirs", "ours");
  expect(tasks[0].leftAlone).toMatch(/does not own/);
  expect(await queuedIn(table)).toEqual([]);
  await pass(10 * MINUTE);
  await scheduleJobs(server.services);
  expect(await queuedIn(table)).toHaveLength(1);
});

it("doubles the pause after each job that achieves nothing, and meanwhile runs other tasks", async () => {
  const table = await tableOf(server, 20);
  await setPolicy(table, { tasks: ["compact", "removeOrphans"] });
  const compactions = async () => (await jobsOf(table)).filter(({ task }) => task === "compact").length;
  engine.instead = (_, statement) => (statement.includes("orphan") ? [["0"], ["0"]] : undefined);
  await rounds(3);
  expect((await jobsOf(table)).map(({ state }) => state)).toEqual(["failed", "succeeded"]);
  for (const [wait, count] of [
    [9, 1],
    [2, 2],
    [19, 2],
    [2, 3],
    [39, 3],
  ]) {
    await pass(wait * MINUTE);
    await rounds(1);
    expect(await compactions(), `after ${wait} minutes more`).toBe(count);
  }
  await setPolicy(table, COMPACT);
  await rounds(1);
  expect(await compactions()).toBe(4);
});

it("does not queue again for hours what a user has cancelled", async () => {
  const table = await tableOf(server, 20);
  await setPolicy(table, COMPACT);
  await pass(MINUTE);
  await schedule();
  await table.call("cancelJob", { path: { id: (await jobsOf(table))[0].id } });
  await pass(5 * HOUR);
  await schedule();
  expect(await queuedIn(table)).toEqual([]);
  await pass(DAY);
  await schedule();
  expect(await queuedIn(table)).toHaveLength(1);
});

it("cancels the queued jobs that a change of policy takes away, and no user's", async () => {
  const database = await newDatabase(server.admin);
  const [first, second] = [await tableOf(server, 20, database, "first"), await tableOf(server, 20, database, "second")];
  await setPolicy(database, COMPACT);
  await schedule();
  await setPolicy(database, { ...COMPACT, maxJobs: 3 });
  await setPolicy(first, { tasks: [] });
  expect(await queuedIn(database)).toEqual(["second"]);
  await first.call("startJob", { body: { task: "compact" } });
  await database.call("deleteMaintenancePolicy", { query: scopeOf(database) });
  expect(await queuedIn(database)).toEqual(["first"]);
  expect(await jobsOf(second)).toMatchObject([{ state: "cancelled", cause: expect.stringMatching(/no longer/) }]);
});
