import { describe, expect, it } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { branchAt, lastAudited } from "../support/history.ts";
import { ageRun, runToEnd, skipJobWaits, startJob, tableWithSmallFiles } from "../support/jobs.ts";
import { PROCEDURES } from "../support/procedures.ts";
import { added, newTable } from "../support/tables.ts";
import { useJobs } from "./setup.ts";

const { server, engine, step, tokenStatus } = useJobs();

describe("a job that works", () => {
  it("compacts, shows the table before and after, and leaves nothing behind", async () => {
    const table = await tableWithSmallFiles(server, 2);
    const job = await startJob(table);
    expect(await job.read()).toMatchObject({ state: "queued", attempts: 0, engine: "memory", requestedBy: "admin" });

    await step();
    expect(await job.read()).toMatchObject({ state: "running", summary: expect.stringContaining("20") });
    expect(await tokenStatus(table)).toBe(200);

    await step();
    const effect = {
      state: "succeeded",
      summary: "Compacted the table.",
      before: { fileCount: 20, fileSizeInBytes: 2000, snapshotCount: 2 },
      after: { fileCount: 1, fileSizeInBytes: 1800, snapshotCount: 3 },
    };
    expect(await job.read()).toMatchObject({ ...effect, attempts: 1 });
    expect(engine.calls).toEqual(["open", "submit", "poll", "cancel"]);
    expect(await tokenStatus(table)).toBe(401);
    expect((await lastAudited(server, table, "endJob")).detail).toMatchObject({ ...effect, job: job.id });
  });

  it("says how many snapshots and orphans went", async () => {
    const table = await tableWithSmallFiles(server, 13);
    await table.files.write("bucket-0/orphan", "12345");
    expect(await runToEnd(server, await startJob(table, "expireSnapshots"))).toMatchObject({
      summary: "Expired 3 snapshots.",
      before: { snapshotCount: 13 },
      after: { snapshotCount: 10 },
    });
    expect((await runToEnd(server, await startJob(table, "removeOrphans"))).summary).toBe(
      "Removed 1 orphan file (5 B).",
    );
  });

  it("works on the branch that it was asked for", async () => {
    const table = await tableWithSmallFiles(server);
    const branch = await branchAt(table, table, "b", 1);
    expect(await runToEnd(server, await startJob(branch))).toMatchObject({ branch: "b", after: { fileCount: 1 } });
    expect((await table.latest()).fileCount).toBe(10);
  });

  it("calls no engine when there is nothing to do", async () => {
    const ended = await runToEnd(server, await startJob(await newTable(server)));
    expect(ended).toMatchObject({ state: "succeeded", summary: "There was nothing to do." });
    expect(engine.calls).toEqual([]);
  });

  it("succeeds although a writer has added more files than it merged", async () => {
    const table = await tableWithSmallFiles(server);
    engine.instead = async (asEngine) => {
      await PROCEDURES.compact(asEngine);
      await table.commitReadable([added({}, 50)]);
    };
    expect(await runToEnd(server, await startJob(table))).toMatchObject({
      state: "succeeded",
      after: { fileCount: 51 },
    });
  });

  it("does not hold up the sweep while its engine is slow", async () => {
    const replica = await server.replica({ sleep: (milliseconds) => server.platform.sleep(milliseconds / 100) });
    const job = await startJob(await tableWithSmallFiles(server));
    let answer: () => void;
    engine.after = (call) => call === "submit" && new Promise((resolve) => (answer = resolve));
    await sweep(replica.services);
    await expect.poll(() => answer).toBeDefined();
    answer();
    await expect.poll(() => step().then(job.read)).toMatchObject({ state: "succeeded", attempts: 1 });
  });
});

describe("a job that does not", () => {
  it.each([
    ["changes nothing", () => {}],
    ["commits and leaves as many files", (table) => PROCEDURES.compact_manifest(table)],
  ])("fails without another attempt if the engine reports success but %s", async (_what, work) => {
    engine.instead = work;
    const ended = await runToEnd(server, await startJob(await tableWithSmallFiles(server)));
    expect(ended).toMatchObject({ state: "failed", attempts: 1, cause: expect.stringContaining("needs as much") });
  });

  it("backs off with the cause shown, and fails after three attempts", async () => {
    engine.instead = () => Promise.reject(new Error("Out of memory"));
    const job = await startJob(await tableWithSmallFiles(server));
    for (let steps = 0; steps < 3; steps++) await step();
    const waiting = await job.read();
    expect(waiting).toMatchObject({ state: "queued", attempts: 1, cause: "Out of memory" });
    expect(waiting.retryAt).toBeGreaterThan(waiting.startedAt + 15_000);

    expect(await runToEnd(server, job)).toMatchObject({ state: "failed", attempts: 3, cause: "Out of memory" });
    expect(new Set(engine.statements.map(({ catalogOptions }) => catalogOptions.token)).size).toBe(3);
  });

  it("keeps its token and the engine's address out of a cause, and cuts a long one", async () => {
    engine.instead = ({ token }) => Promise.reject(new Error(`127.0.0.1:1 got ${token}\0${"x".repeat(5_000)}`));
    const { cause } = await runToEnd(server, await startJob(await tableWithSmallFiles(server)));
    expect(cause).toMatch(/^memory got …\0x{900,1000}…$/);
  });

  it("is stopped at its time limit", async () => {
    engine.busy = true;
    const job = await startJob(await tableWithSmallFiles(server));
    await step();
    await ageRun(server, job, 13 * 3_600_000);
    expect(await runToEnd(server, job)).toMatchObject({ state: "failed", cause: "It ran for more than 12 hours." });
  });

  it("waits while the table's files are missing, and runs when they are back", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    const snapshot = await table.files.read("snapshot/snapshot-1");
    await table.files.delete("snapshot/snapshot-1");
    await step();
    expect(await job.read()).toMatchObject({ state: "queued", cause: expect.stringContaining("are missing") });
    expect(engine.calls).toEqual([]);
    await table.files.write("snapshot/snapshot-1", snapshot);
    expect((await runToEnd(server, job)).state).toBe("succeeded");
  });
});

it("cleans up no orphans while a branch lacks a snapshot, whose files would look like some", async () => {
  const table = await tableWithSmallFiles(server);
  const branch = await branchAt(table, table, "b", 1);
  for (let more = 0; more < 2; more++) await branch.commitReadable();
  const job = await startJob(table, "removeOrphans");
  await table.files.delete("branch/branch-b/snapshot/snapshot-2");
  expect(await runToEnd(server, job)).toMatchObject({ state: "failed", cause: expect.stringContaining("snapshot") });
  expect(engine.calls).toEqual([]);
});

describe("an engine that goes away", () => {
  it.each([
    ["before", 2],
    ["after", 1],
  ])("and restarts %s the work is done is judged by the table", async (when, attempts) => {
    const job = await startJob(await tableWithSmallFiles(server));
    await step();
    if (when === "after") await engine.work();
    engine.sessions.clear();
    expect(await runToEnd(server, job)).toMatchObject({ state: "succeeded", attempts, after: { fileCount: 1 } });
  });

  it("for a moment costs no attempt", async () => {
    const job = await startJob(await tableWithSmallFiles(server));
    await step();
    engine.down = true;
    await step();
    expect(await job.read()).toMatchObject({ state: "running", cause: "The engine refused the connection." });
    engine.down = false;
    expect(await runToEnd(server, job)).toMatchObject({ state: "succeeded", attempts: 1 });
  });

  it("for long loses its token, and gets no new run until it has cancelled the old one", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    await step();
    engine.down = true;
    await step();
    await ageRun(server, job, 3 * 60_000);
    await step();
    expect(await job.read()).toMatchObject({ state: "queued", attempts: 1 });
    expect(await tokenStatus(table)).toBe(401);

    engine.reset();
    await skipJobWaits(server);
    await step();
    expect(engine.calls).toEqual(["cancel", "open", "submit"]);
    expect((await runToEnd(server, job)).state).toBe("succeeded");
  });

  it("for good fails the job", async () => {
    engine.down = true;
    const ended = await runToEnd(server, await startJob(await tableWithSmallFiles(server)));
    expect(ended).toMatchObject({ state: "failed", attempts: 3, cause: "The engine refused the connection." });
  });
});
