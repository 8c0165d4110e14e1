import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { countJobs } from "../../src/catalog/jobs/count.ts";
import { pruneJobs } from "../../src/catalog/jobs/history.ts";
import { jobs } from "../../src/db/schema/jobs.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { branchAt } from "../support/history.ts";
import { runToEnd, startJob, tableWithSmallFiles } from "../support/jobs.ts";
import { added, newDatabase, newTable } from "../support/tables.ts";
import { newUser } from "../support/users.ts";
import { useJobs } from "./setup.ts";

const { server, engine, step } = useJobs();

const refusal = (table, task = "compact", more = {}) => table.fail("startJob", { body: { task, ...more } });
const idsOf = async (api, query = {}) => (await api.call("listJobs", { query })).jobs.map(({ id }) => id);
const commitByWriter = (table) =>
  table.commitReadable([added({}, 1)], { commitKind: "COMPACT", commitIdentifier: 7, timeMillis: Date.now() });

describe("starting a job", () => {
  it("answers with the open job of that task", async () => {
    const table = await tableWithSmallFiles(server);
    const [first, second] = await Promise.all([startJob(table), startJob(table)]);
    expect(second.id).toBe(first.id);
    await runToEnd(server, first);
    expect((await startJob(table)).id).not.toBe(first.id);
  });

  it("names what stands in the way, and queues nothing", async () => {
    const table = await tableWithSmallFiles(server);
    const format = await newTable(server, { options: { type: "format-table", "file.format": "csv" } });
    expect((await refusal(format)).message).toMatch(/format-table. Only Paimon tables/);
    expect(await refusal(table, "compact", { engine: "none" })).toMatchObject({ status: 404 });
    expect((await refusal(await branchAt(table, table, "b", 1), "removeOrphans")).message).toMatch(
      /on the table itself/,
    );
    expect(await idsOf(server.admin)).toEqual([]);
  });

  it("refuses to compact beside a writer that does, also one that began while the job was queued", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    await commitByWriter(table);
    const cause = expect.stringContaining("Another job compacts it");
    expect(await runToEnd(server, job)).toMatchObject({ state: "failed", cause });
    expect(await refusal(table)).toMatchObject({ status: 400, message: cause });
    expect(engine.calls).toEqual([]);
  });

  it("works on an external table", async () => {
    const table = await newTable(server, { options: { path: `${server.directory}/external` } });
    await table.commitReadable([added({}, 10)]);
    expect(await runToEnd(server, await startJob(table))).toMatchObject({
      state: "succeeded",
      after: { fileCount: 1 },
    });
  });
});

describe("listing jobs", () => {
  it("pages newest first, by scope and state", async () => {
    const catalog = await inNewCatalog(server.admin);
    const [one, other] = [await tableWithSmallFiles(server, 1, catalog), await tableWithSmallFiles(server, 1, catalog)];
    const started = [await startJob(one), await startJob(await branchAt(one, one, "b", 1)), await startJob(other)];
    const [a, b, c] = started.map(({ id }) => id);
    await started[0].cancel();

    const page = await catalog.call("listJobs", { query: { maxResults: 2 } });
    expect(page.jobs.map(({ id }) => id)).toEqual([c, b]);
    expect(await idsOf(catalog, { pageToken: page.nextPageToken })).toEqual([a]);
    const { database, table } = one.path;
    expect(await idsOf(catalog, { database })).toEqual([b, a]);
    expect(await idsOf(catalog, { database, table, state: "cancelled" })).toEqual([a]);
    expect(await idsOf(catalog, { database, table: `${table}$branch_b` })).toEqual([b]);
    expect(await idsOf(server.admin)).toEqual([]);
    expect((await server.admin.fail("getJob", { path: { id: a } })).status).toBe(404);
    expect(await countJobs(server.services.db)).toEqual({
      byState: { queued: 2, cancelled: 1 },
      oldestQueuedAt: page.jobs[1].createdAt,
    });
  });

  it("refuses a table without its database, and a marker or an id that it did not give out", async () => {
    expect((await server.admin.fail("listJobs", { query: { table: "t" } })).status).toBe(400);
    expect((await server.admin.fail("listJobs", { query: { pageToken: "1.x" } })).status).toBe(400);
    expect((await server.admin.fail("getJob", { path: { id: "x" } })).status).toBe(404);
  });

  it("fills a page with what the caller may read, and shows a narrowed one no figures", async () => {
    const table = await newTable(server, { options: { "query-auth.enabled": "true" } });
    await table.commitReadable([added({}, 10)]);
    const ended = await runToEnd(server, await startJob(table));
    const hidden = await startJob(await tableWithSmallFiles(server, 1, table));
    const { api, principal } = await newUser(server);
    const resource = { type: "TABLE", database: table.path.database, table: table.path.table };
    await table.call("grantPermission", { body: { resource, access: "SELECT", principal } });
    expect(await api.call("listJobs", { query: { maxResults: 1 } })).toEqual({ jobs: [ended], nextPageToken: null });
    expect((await api.fail("getJob", { path: { id: hidden.id } })).message).not.toContain(resource.database);

    const columnMask = { onColumn: "name", transform: '{"name":"NULL"}' };
    await table.call("createPolicy", { body: { principal, columnMask } });
    const { summary, before, after, ...rest } = ended;
    expect((await api.call("listJobs")).jobs).toEqual([rest]);
  });
});

describe("a policy's job", () => {
  const setPolicy = (database, more = {}) =>
    database.call("setMaintenancePolicy", {
      query: { database: database.path.database },
      body: { tasks: ["compact"], ...more },
    });

  /** A job as the scheduler queues it, for a table in a database that has a policy. */
  async function queuedByPolicy(database) {
    const job = await startJob(await tableWithSmallFiles(server, 1, database));
    const { id: policyId } = await database.call("getDatabase");
    await server.services.db.update(jobs).set({ policyId }).where(eq(jobs.id, job.id));
    return job;
  }

  const clockAt = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString().slice(11, 16);
  const closed = { window: { start: clockAt(2), end: clockAt(3) } };

  it("waits for the policy's limit, which holds back no user's job", async () => {
    const database = await newDatabase(server.admin);
    await setPolicy(database, { maxJobs: 1 });
    const [first, second] = [await queuedByPolicy(database), await queuedByPolicy(database)];
    engine.busy = true;
    await step();
    const waiting = await second.read();
    expect(waiting).toMatchObject({ state: "queued", cause: expect.stringContaining("under its policy") });

    expect((await startJob(database.at({ table: waiting.table }))).id).toBe(second.id);
    await step();
    expect((await second.read()).state).toBe("running");
    engine.busy = false;
    for (const job of [first, second]) await runToEnd(server, job);
  });

  it.each([
    ["its window has closed", (database) => setPolicy(database, closed)],
    ["its task has been turned off", (database) => setPolicy(database, { tasks: [] })],
    [
      "its policy has gone",
      (database) => database.call("deleteMaintenancePolicy", { query: { database: database.path.database } }),
    ],
  ])("does not start once %s", async (_what, change) => {
    const database = await newDatabase(server.admin);
    await setPolicy(database);
    await change(database);
    const job = await queuedByPolicy(database);
    await step();
    expect((await job.read()).state).toBe("cancelled");
    expect(engine.calls).toEqual([]);
  });
});

it("keeps a task's newest twenty jobs and its last success, for ninety days", async () => {
  const { db } = server.services;
  const table = await tableWithSmallFiles(server);
  const success = await runToEnd(server, await startJob(table));
  const [row] = await db.select().from(jobs);
  const failures = Array.from({ length: 25 }, () => ({
    ...row,
    id: randomUUID(),
    state: "failed",
    createdAt: row.createdAt + 1,
  }));
  await db.insert(jobs).values(failures);
  const last = await startJob(table);
  await last.cancel();
  const kept = await idsOf(table);
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([21, last.id, success.id]);

  await db
    .update(jobs)
    .set({ endedAt: sql`${jobs.endedAt} - ${91 * 24 * 3_600_000}` })
    .where(eq(jobs.state, "failed"));
  await pruneJobs(server.services);
  expect(await idsOf(table)).toEqual([last.id, success.id]);
});

it("keeps a table's last orphan clean-up for good, and counts only the last day's jobs", async () => {
  const table = await tableWithSmallFiles(server);
  const cleanUp = async () => (await runToEnd(server, await startJob(table, "removeOrphans"))).id;
  const first = await cleanUp();
  await server.services.db.update(jobs).set({ endedAt: sql`${jobs.endedAt} - ${91 * 24 * 3_600_000}` });
  await pruneJobs(server.services);
  expect(await idsOf(table)).toEqual([first]);
  expect((await countJobs(server.services.db)).byState).toEqual({});
  const second = await cleanUp();
  expect(await idsOf(table)).toEqual([second]);
});
