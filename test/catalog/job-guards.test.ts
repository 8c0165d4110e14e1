import { describe, expect, it } from "vitest";
import { purgeDue } from "../../src/catalog/trash/purge.ts";
import { filesUnder } from "../support/copies.ts";
import { branchAt, expireBelow, forward, rollBack } from "../support/history.ts";
import { commitFiles, movingScene } from "../support/moving.ts";
import { runningJob } from "../support/running-job.ts";
import { useServer } from "../support/server.ts";
import { FIELDS, newTable } from "../support/tables.ts";

const server = useServer();

const tag = (table, tagName, snapshotId) => table.call("createTag", { body: { tagName, snapshotId } });
const branch = (table, name, fromTag) => table.call("createBranch", { body: { branch: name, fromTag } });
const dropBranch = (table, name) => table.call("dropBranch", { path: { branch: name } });
const resetConsumer = (table, nextSnapshotId) =>
  table.call("resetConsumer", { body: { consumerId: "reader", nextSnapshotId } });

/** Main has the snapshots 2 to 6, and the tags `old` of 1 and `new` of 5. Branch `side` was made from 2, and has 3 too. */
async function history() {
  const table = await newTable(server);
  for (let id = 1; id <= 6; id++) await table.commitReadable();
  await tag(table, "old", 1);
  await tag(table, "new", 5);
  await (await branchAt(table, table, "side", 2)).commit();
  await expireBelow(table, "main", 2);
  return table;
}

const CHANGES = {
  "tag 4": (table) => tag(table, "four", 4),
  "tag 3": (table) => tag(table, "three", 3),
  "tag deletion": (table) => table.call("deleteTag", { path: { tag: "four" } }),
  "consumer to 4": (table) => resetConsumer(table, 4),
  "consumer to 3": (table) => resetConsumer(table, 3),
  "empty branch": (table) => branch(table, "empty"),
  "branch from 5": (table) => branch(table, "late", "new"),
  "branch from 1": (table) => branch(table, "early", "old"),
  alter: (table) => table.alter({ action: "setOption", key: "note", value: "x" }),
  "schema rollback": (table) => table.call("rollbackSchema", { body: { schemaId: 0 } }),
  "rollback to 4": (table) => rollBack(table, 4),
  "rollback to 3": (table) => rollBack(table, 3),
  "fast-forward": (table) => forward(table, "side"),
  "branch rename": (table) => table.call("renameBranch", { path: { branch: "side" }, body: { toBranch: "moved" } }),
  "branch drop": async (table) =>
    dropBranch(table, (await table.call("listBranches")).branches.includes("side") ? "side" : "moved"),
  "rollback to an expired tag": (table) => rollBack(table, 1),
  replace: (table) => table.call("replaceTable", { body: { schema: { fields: FIELDS } } }),
  drop: (table) => table.call("dropTable"),
};

const OF_TAGS = ["branch from 5", "branch from 1", "fast-forward", "rollback to an expired tag"];
const BELOW_4 = ["tag 3", "consumer to 3", "branch from 1", "rollback to 3"];

describe("while a job runs", () => {
  it.each([
    ["compact", "main", ["schema rollback"]],
    ["expirePartitions", "main", []],
    ["expireSnapshots", "main", [...BELOW_4, "fast-forward", "rollback to an expired tag"]],
    ["expireSnapshots", "side", ["fast-forward", "branch rename", "branch drop", "rollback to an expired tag"]],
    ["expireTags", "main", [...OF_TAGS, "tag deletion"]],
    ["removeOrphans", "main", [...OF_TAGS, "branch rename"]],
  ])("%s on %s stands in the way of exactly %j", async (task, on, expected) => {
    const table = await history();
    const job = await runningJob(server, table, task, {
      branch: on,
      expiresBelow: task === "expireSnapshots" ? 4 : null,
    });
    const refused = [];
    for (const [name, change] of Object.entries(CHANGES)) {
      await change(table).catch((error) => {
        expect(error.message, name).toContain(`Maintenance job ${job.id} (${task}) is running`);
        expect(error.status).toBe(400);
        refused.push(name);
      });
    }
    expect(refused.sort()).toEqual(expected.toSorted());
  });

  it("a refused rollback changes nothing, shows in its preview, and succeeds once the job has ended", async () => {
    const table = await history();
    const job = await runningJob(server, table, "expireSnapshots", { expiresBelow: 4 });
    const before = await filesUnder(server, table.root);
    await expect(rollBack(table, 3)).rejects.toThrow("the snapshots of branch main below 4 are being expired");
    expect((await table.fail("previewRollback", { query: { snapshotId: 3 } })).message).toContain(job.id);
    expect(await filesUnder(server, table.root)).toEqual(before);
    await job.end();
    expect((await rollBack(table, 3)).toSnapshot).toBe(3);
  });

  it("no loss is accepted", async () => {
    const table = await history();
    const job = await runningJob(server, table, "removeOrphans");
    await table.files.delete("snapshot/snapshot-6");
    const { database, table: name } = table.path;
    const body = { catalog: "default", database, table: name, repair: true, acceptLoss: true };
    expect(JSON.stringify(await table.call("runDoctor", { body }))).toContain(job.id);
    expect(await table.files.read("snapshot/LATEST")).toBe("6");
  });

  it("a dropped table restores whole", async () => {
    const table = await history();
    const before = await filesUnder(server, table.root);
    await runningJob(server, table, "removeOrphans");
    await table.call("dropTable");
    await table.call("restoreFromTrash", { path: { id: table.id }, body: {} });
    expect(await filesUnder(server, table.root)).toEqual(before);
    expect((await table.commit()).snapshot.id).toBe(7);
  });

  it("a purge waits, and then removes what the engine wrote last", async () => {
    const table = await history();
    const job = await runningJob(server, table, "expireSnapshots", { expiresBelow: 4 });
    await table.call("dropTable");
    await table.call("purgeFromTrash", { path: { id: table.id } });
    expect(await table.files.list("schema")).toEqual(["schema-0"]);
    await expireBelow(table, "main", 4);
    await job.end("cancelled");
    await purgeDue(server.services);
    expect(await filesUnder(server, table.root)).toEqual({});
  });

  it("a warehouse does not move", async () => {
    const { table, copy, move } = await movingScene(server);
    const job = await runningJob(server, table, "compact");
    await copy();
    expect(await move()).toMatchObject({ moved: false, problems: [{ detail: expect.stringContaining(job.id) }] });
    await job.end();
    expect((await move()).moved).toBe(true);
  });
});

it("after an interrupted expiry, a snapshot that has lost files can be neither rolled back to nor tagged", async () => {
  const table = await newTable(server);
  for (const name of ["first", "second", "third"]) await commitFiles(server.storeOf, table, name);
  const job = await runningJob(server, table, "expireSnapshots", { expiresBelow: 3 });
  await table.files.delete("bucket-0/first");
  await job.end("failed");
  await expect(rollBack(table, 1)).rejects.toThrow(`its file first has gone since maintenance job ${job.id} began`);
  await expect(tag(table, "one", 1)).rejects.toThrow("Snapshot 1 has partly expired");
  expect((await rollBack(table, 2)).toSnapshot).toBe(2);
});
