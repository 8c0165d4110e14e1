import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { runJobs } from "../../src/catalog/jobs/run.ts";
import { jobs } from "../../src/db/schema/jobs.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { backUp, filesUnder, restored } from "../support/copies.ts";
import { runToEnd, skipJobWaits, startJob, tableWithSmallFiles } from "../support/jobs.ts";
import { useJobs } from "./setup.ts";

const { server, engine, step, tokenStatus } = useJobs();

const statesOf = async (started) => (await Promise.all(started.map((job) => job.read()))).map(({ state }) => state);

/** Runs jobs on the replica until it stalls just after that call to the engine. The result wakes it. */
async function stallAfter(replica, call) {
  let wake: () => void;
  const stalled = new Promise((reached) => {
    engine.after = (name) => {
      if (name !== call) return;
      engine.after = undefined;
      reached();
      return new Promise((resolve) => (wake = resolve));
    };
  });
  const running = runJobs(replica.services).then(() => runJobs(replica.services));
  await stalled;
  return () => {
    wake();
    return running;
  };
}

describe("two replicas", () => {
  it("run each job once, within the engine's limit and one to a table", async () => {
    const other = await server.replica();
    const both = () => Promise.all([step(), runJobs(other.services), step()]);
    const first = await tableWithSmallFiles(server, 11);
    const started = [await startJob(first), await startJob(first, "expireSnapshots")];
    for (let more = 0; more < 2; more++) started.push(await startJob(await tableWithSmallFiles(server)));

    engine.busy = true;
    await both();
    await both();
    expect(await statesOf(started)).toEqual(["running", "queued", "running", "queued"]);
    expect((await started[1].read()).cause).toBe("It waits for another job on this table.");
    expect((await started[3].read()).cause).toMatch(/^It waits for room on engine memory/);

    engine.busy = false;
    for (let steps = 0; steps < 4; steps++) await both();
    expect(await statesOf(started)).toEqual(Array(4).fill("succeeded"));
    expect(engine.statements).toHaveLength(4);
  });

  it.each([
    ["open", 2],
    ["submit", 2],
    ["poll", 1],
    ["cancel", 1],
  ])("finish a job whose holder stalls after %s, and it changes nothing when it wakes", async (call, attempts) => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    const wake = await stallAfter(await server.replica(), call);
    const calls = engine.calls.length;
    await step();
    expect(engine.calls, "while its lease lasts").toHaveLength(calls);

    const ended = await runToEnd(server, job);
    expect(ended).toMatchObject({ state: "succeeded", attempts, before: { fileCount: 10 }, after: { fileCount: 1 } });
    if (call !== "open") expect(engine.sessions.size).toBe(0);
    await wake();
    expect(await job.read()).toEqual(ended);
    expect((await table.latest()).snapshot.id).toBe(2);
  });

  it("cancel a dead holder's run, and revoke its token, before another starts", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    await stallAfter(await server.replica(), "submit");
    await skipJobWaits(server);
    await step();
    expect(engine.calls).toEqual(["open", "submit", "cancel"]);
    expect(await tokenStatus(table)).toBe(401);
    expect(await job.read()).toMatchObject({
      state: "queued",
      cause: "The server stopped while it was starting the job.",
    });
  });

  it("leave a job with a slow holder that renews its lease", async () => {
    const job = await startJob(await tableWithSmallFiles(server));
    const timers = [];
    const wake = await stallAfter(
      await server.replica({ sleep: () => new Promise((ring) => timers.push(ring)) }),
      "submit",
    );
    await skipJobWaits(server);
    timers.shift()();
    await expect.poll(() => timers).toHaveLength(1);
    await step();
    await wake();
    expect(await job.read()).toMatchObject({ state: "succeeded", attempts: 1 });
  });
});

describe("a replica without the engine's driver", () => {
  it("leaves the job queued, and says what it waits for", async () => {
    const bare = await server.replica({ engineDrivers: {} });
    const job = await startJob((await tableWithSmallFiles(server)).via(bare));
    await runJobs(bare.services);
    const cause = expect.stringContaining("waits for a server that can reach engine memory");
    expect(await job.read()).toMatchObject({ state: "queued", attempts: 0, cause });
    expect((await runToEnd(server, job)).state).toBe("succeeded");
  });

  it("takes over a running job only when no other has looked at it for long", async () => {
    const bare = await server.replica({ engineDrivers: {} });
    const job = await startJob(await tableWithSmallFiles(server));
    await step();
    await runJobs(bare.services);
    expect((await job.read()).cause).toBeUndefined();
    await server.services.db.update(jobs).set({ nextAt: sql`${jobs.nextAt} - 3600000` });
    await runJobs(bare.services);
    expect((await job.read()).cause).toMatch(/^No server that can reach/);
    expect((await runToEnd(server, job)).state).toBe("succeeded");
  });
});

it("a job that was queued before its warehouse moved runs in the new one", async () => {
  const catalog = await inNewCatalog(server.admin);
  const table = await tableWithSmallFiles(server, 1, catalog);
  const job = await startJob(table);
  const from = table.root.split("/").slice(0, -2).join("/");
  const store = server.storeOf(from);
  for (const [path, content] of Object.entries(await filesUnder(server, from)))
    await store.write(`${from}-moved/${path}`, Buffer.from(content, "base64"));
  expect((await catalog.call("moveWarehouse", { body: { to: `${from}-moved` } })).moved).toBe(true);

  expect((await runToEnd(server, job)).state).toBe("succeeded");
  expect(await table.files.list("snapshot"), "in the old warehouse").not.toContain("snapshot-2");
});

it("a restored database ends its jobs without touching the original's runs, and starts none", async () => {
  const table = await tableWithSmallFiles(server);
  const [running, queued] = [await startJob(table), await startJob(table, "removeOrphans")];
  await step();
  const copy = await restored(server, await backUp(server));
  for (let steps = 0; steps < 2; steps++) await runJobs(copy.services);

  const inCopy = ({ id }) => copy.admin.call("getJob", { path: { id } });
  expect(await inCopy(running)).toMatchObject({ state: "cancelled", cause: expect.stringContaining("backed up") });
  expect(await inCopy(queued)).toMatchObject({ state: "failed", cause: expect.stringContaining("another deployment") });
  expect((await table.via(copy).fail("startJob", { body: { task: "compact" } })).message).toMatch(/another deployment/);
  expect(engine.calls).toEqual(["open", "submit"]);
  server.logs.length = 0;
  for (const job of [running, queued]) expect((await runToEnd(server, job)).state).toBe("succeeded");
});

it("a deployment whose warehouse is taken over stops its own runs", async () => {
  const catalog = await inNewCatalog(server.admin);
  const table = await tableWithSmallFiles(server, 1, catalog);
  const copy = await restored(server, await backUp(server));
  const job = await startJob(table);
  await step();
  await catalog.via(copy).call("takeOverWarehouse", { body: { force: true } });
  await step();
  expect(await job.read()).toMatchObject({ state: "cancelled", cause: expect.stringContaining("another deployment") });
  expect(engine.calls).toEqual(["open", "submit", "cancel"]);
  server.logs.length = 0;
});
