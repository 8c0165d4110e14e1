import { describe, expect, it } from "vitest";
import { branchAt, lastAudited, rollBack } from "../support/history.ts";
import { ageRun, runToEnd, startJob, tableWithSmallFiles } from "../support/jobs.ts";
import { useJobs } from "./setup.ts";

const { server, engine, step, tokenStatus } = useJobs();

function rename(table, object) {
  const { database, table: name } = table.path;
  return table.call("renameTable", { body: { source: { database, object: name }, destination: { database, object } } });
}

describe("a job whose table changes", () => {
  it.each([
    ["The table was dropped.", (table) => table.call("dropTable")],
    ["The table's database was dropped.", (table) => table.call("dropDatabase")],
    ["The table was renamed.", (table) => rename(table, "other")],
    ["The table was rolled back or fast-forwarded.", (table) => rollBack(table, 1)],
  ])("is cancelled on its engine: %s", async (cause, change) => {
    const table = await tableWithSmallFiles(server, 2);
    const job = await startJob(table);
    await step();
    await change(table);
    await step();
    expect(await job.read()).toMatchObject({ state: "cancelled", cause });
    expect(engine.calls).toEqual(["open", "submit", "cancel"]);
  });

  it("is cancelled when its branch is deleted, though another takes the name", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(await branchAt(table, table, "b", 1));
    await step();
    await table.call("dropBranch", { path: { branch: "b" } });
    await table.call("createBranch", { body: { branch: "b", fromTag: "b" } });
    expect(await runToEnd(server, job)).toMatchObject({ state: "cancelled", cause: "The branch was deleted." });
  });

  it("is stopped and planned again when the table is altered", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    await step();
    await table.alter({ action: "setOption", key: "owner-team", value: "sales" });
    await step();
    expect(await job.read()).toMatchObject({ state: "queued", cause: "The table was altered." });
    expect(await runToEnd(server, job)).toMatchObject({ state: "succeeded", attempts: 2 });
  });

  it("while it is queued follows the table to its new name, and spares the one that took the old", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    await rename(table, "moved");
    const namesake = await tableWithSmallFiles(server, 1, table, table.path.table);
    expect(await runToEnd(server, job)).toMatchObject({ table: "moved", after: { fileCount: 1 } });
    expect((await namesake.latest()).fileCount).toBe(10);
  });

  it("while it is planned is planned again, so that no expiry outlives a rollback", async () => {
    const table = await tableWithSmallFiles(server, 14);
    const job = await startJob(table, "expireSnapshots");
    const { disk } = server.platform;
    let rollback: Promise<unknown> | undefined;
    async function list(location) {
      const listing = await disk.list(location);
      // Planning an expiry reads the consumers.
      if (location.endsWith("/consumer")) rollback ??= rollBack(table, 2);
      await rollback;
      return listing;
    }
    const replica = await server.replica({ disk: { ...disk, list } });
    expect(await runToEnd(replica, job)).toMatchObject({ state: "succeeded", attempts: 2 });
    expect(engine.calls).toEqual([]);
  });

  it("holds back a rollback to a snapshot that it may expire, until it has ended", async () => {
    const table = await tableWithSmallFiles(server, 12);
    const job = await startJob(table, "expireSnapshots");
    await step();
    await expect(rollBack(table, 1)).rejects.toThrow(/job/);
    await job.cancel();
    await step();
    await rollBack(table, 1);
  });
});

describe("cancelling", () => {
  it("ends a queued job at once, and leaves an ended one as it is", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    const cancelled = await job.cancel();
    expect(cancelled).toMatchObject({ state: "cancelled", cause: "User admin cancelled it." });
    expect((await lastAudited(server, table, "endJob")).detail).toMatchObject({ job: job.id, state: "cancelled" });
    await step();
    expect(await job.cancel()).toEqual(cancelled);
    expect(engine.calls).toEqual([]);
  });

  it("takes a running job's token at once, and ends it when the engine confirms", async () => {
    const table = await tableWithSmallFiles(server);
    const job = await startJob(table);
    await step();
    expect(await job.cancel()).toMatchObject({ state: "running", cause: expect.stringContaining("being stopped") });
    expect(await tokenStatus(table)).toBe(401);
    engine.down = true;
    await step();
    expect((await job.read()).state).toBe("running");
    engine.down = false;
    expect(await runToEnd(server, job)).toMatchObject({ state: "cancelled", attempts: 1, after: { fileCount: 10 } });
  });

  it("ends a job whose engine never confirms", async () => {
    const job = await startJob(await tableWithSmallFiles(server));
    await step();
    await job.cancel();
    engine.down = true;
    await step();
    await ageRun(server, job, 3 * 60_000);
    expect((await runToEnd(server, job)).state).toBe("cancelled");
    engine.sessions.clear();
  });

  it("while the engine is being opened submits nothing", async () => {
    const job = await startJob(await tableWithSmallFiles(server));
    engine.after = (call) => call === "open" && job.cancel();
    expect((await runToEnd(server, job)).state).toBe("cancelled");
    expect(engine.calls).toEqual(["open", "cancel"]);
  });
});
