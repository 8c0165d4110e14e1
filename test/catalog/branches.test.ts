import { PgPreparedQuery } from "drizzle-orm/pg-core";
import { expect, it, vi } from "vitest";
import { stringifyJson } from "../../src/paimon/json.ts";
import { useServer } from "../support/server.ts";
import { added, newTable } from "../support/tables.ts";

const server = useServer();
const addColumn = { action: "addColumn", fieldNames: ["extra"], dataType: "INT" };
const counts = async (table) =>
  (await table.call("listPartitions")).partitions.map(({ spec, fileCount }) => [spec.dt, fileCount]);

/** Main has snapshots 1 to 3, and branch `b` begins at 2. */
async function forked() {
  const main = await newTable(server, { partitionKeys: ["dt"] });
  await main.commit([added({ dt: "a" })]);
  const fork = await main.commit([added({ dt: "a" }), added({ dt: "b" })]);
  await main.call("createTag", { body: { tagName: "fork" } });
  const last = await main.commit([added({ dt: "c" })]);
  await main.call("createBranch", { body: { branch: "b", fromTag: "fork" } });
  return { main, fork, last, branch: await main.onBranch("b") };
}

it("makes an empty branch with a history and schema of its own", async () => {
  const main = await newTable(server);
  await main.commit();
  await main.call("createBranch", { body: { branch: "b", fromTag: null } });
  const branch = await main.onBranch("b");
  expect(await branch.latest()).toBeUndefined();

  await branch.alter(addColumn);
  await branch.commit([], { schemaId: 1 });
  expect(await branch.call("getTable")).toMatchObject({
    id: main.id,
    name: branch.path.table,
    path: main.root,
    schemaId: 1,
  });
  expect(await main.files.list("branch/branch-b/snapshot")).toEqual(["LATEST", "snapshot-1"]);
  expect((await (await main.onBranch("MAIN")).call("getTable")).schemaId).toBe(0);
});

it("starts a branch from a tag with the statistics of that moment", async () => {
  const { main, branch, fork } = await forked();
  expect(await branch.latest()).toMatchObject({ snapshot: fork.snapshot, fileCount: 3, fileSizeInBytes: 300 });
  expect(await counts(branch)).toEqual([
    ["b", 1],
    ["a", 2],
  ]);
  expect((await branch.call("listTags")).tags).toEqual(["fork"]);
  expect((await main.latest()).fileCount).toBe(4);
});

it("fast-forwards main, statistics and schema included, and can roll that back", async () => {
  const { main, branch, fork, last } = await forked();
  await branch.alter(addColumn);
  await branch.commit([added({ dt: "d" })], { schemaId: 1 });
  const tip = await branch.commit([added({ dt: "a" }, -2)], { schemaId: 1 });
  await main.call("createTag", { body: { tagName: "lost" } });

  await main.call("forwardBranch", { path: { branch: "b" }, body: {} });
  expect(await main.latest()).toMatchObject({ snapshot: tip.snapshot, fileCount: 2 });
  expect(await counts(main)).toEqual([
    ["d", 1],
    ["b", 1],
  ]);
  expect((await main.call("getTable")).schemaId).toBe(1);
  expect((await main.call("listTags")).tags).toEqual(["fork"]);
  expect([await main.files.read("snapshot/EARLIEST"), await main.files.read("snapshot/LATEST")]).toEqual(["1", "4"]);
  expect([await main.send(fork), await main.send(last)]).toEqual([true, false]);

  await main.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 1 } } });
  expect(await counts(main)).toEqual([["a", 1]]);
});

it("points EARLIEST past the gap that a fast-forward can leave", async () => {
  const { main, branch } = await forked();
  for (let i = 0; i < 4; i++) await branch.commit();
  await main.files.delete(...[2, 3, 4].map((id) => `branch/branch-b/snapshot/snapshot-${id}`));
  await main.call("forwardBranch", { path: { branch: "b" }, body: {} });
  expect(await main.files.read("snapshot/EARLIEST")).toBe("5");
  expect((await main.call("getSnapshot", { path: { version: "EARLIEST" } })).snapshot.id).toBe(5);
  await main.commit();
});

it("points EARLIEST below such a gap again when main is rolled back past it", async () => {
  const { main, branch } = await forked();
  for (let i = 0; i < 4; i++) await branch.commit();
  await main.files.delete(...[2, 3, 4].map((id) => `branch/branch-b/snapshot/snapshot-${id}`));
  await main.call("forwardBranch", { path: { branch: "b" }, body: {} });
  await main.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 2 } } });
  expect(await main.files.read("snapshot/EARLIEST")).toBe("1");
});

it("never gives a tag the statistics of another snapshot that has its id", async () => {
  const { main, branch } = await forked();
  // As a fast-forward does for a tag whose snapshot has expired on the branch.
  const theirs = await branch.commit([added({ dt: "d" }, 7)]);
  await main.files.write("tag/tag-theirs", stringifyJson(theirs.snapshot));
  await main.commit([added({ dt: "a" })]);

  // These tables have no manifests to compute the figures from, so the true answer is "unknown".
  const unknown = { snapshot: theirs.snapshot, fileCount: -1 };
  await main.call("createBranch", { body: { branch: "c", fromTag: "theirs" } });
  expect(await (await main.onBranch("c")).latest()).toMatchObject(unknown);
  await main.files.delete(...[1, 2, 3].map((id) => `snapshot/snapshot-${id}`));
  await main.call("rollbackTable", { body: { instant: { type: "tag", tagName: "theirs" } } });
  expect(await main.latest()).toMatchObject(unknown);
});

it("renames and drops a branch with its files", async () => {
  const { main, branch, fork } = await forked();
  await branch.call("resetConsumer", { body: { consumerId: "job", nextSnapshotId: 2 } });
  await main.call("renameBranch", { path: { branch: "b" }, body: { toBranch: "c" } });
  const renamed = await main.onBranch("c");
  expect((await main.call("listBranches")).branches).toEqual(["c"]);
  expect((await renamed.latest()).snapshot).toEqual(fork.snapshot);
  expect((await renamed.call("listConsumers")).consumers).toHaveLength(1);
  expect(await branch.fail("getTable")).toMatchObject({ status: 404, resourceType: "TABLE" });

  await main.call("dropBranch", { path: { branch: "c" } });
  expect((await main.call("listBranches")).branches).toEqual([]);
  expect(await main.files.list("branch/branch-c/schema")).toEqual([]);
  expect((await main.fail("dropBranch", { path: { branch: "c" } })).resourceType).toBe("BRANCH");
});

it("refuses what would break the table", async () => {
  const { main } = await forked();
  const create = (body) => main.fail("createBranch", { body });
  expect((await create({ branch: "b" })).status).toBe(409);
  expect((await create({ branch: "x", fromTag: "nope" })).resourceType).toBe("TAG");
  for (const branch of ["Main", "12", "a/b", "a$b", "é".repeat(125)])
    expect((await create({ branch })).status).toBe(400);

  await main.call("createBranch", { body: { branch: "empty" } });
  for (const branch of ["empty", "main"])
    expect((await main.fail("forwardBranch", { path: { branch }, body: {} })).status).toBe(400);
  await main.alter({ action: "setOption", key: "scan.fallback-branch", value: "b" });
  for (const branch of ["b", "main"]) expect((await main.fail("dropBranch", { path: { branch } })).status).toBe(400);
});

it("answers 404 to a losing commit whose branch is dropped just before it is refused", async () => {
  const { main, branch } = await forked();
  const body = await branch.nextCommit();
  await branch.commit();
  const { queryWithCache } = PgPreparedQuery.prototype;
  const spy = vi.spyOn(PgPreparedQuery.prototype, "queryWithCache").mockImplementation(async function (text, ...rest) {
    if (text.startsWith('insert into "receipts"')) {
      spy.mockRestore();
      await server.replica().then((other) => main.via(other).call("dropBranch", { path: { branch: "b" } }));
    }
    return queryWithCache.call(this, text, ...rest);
  });
  expect((await branch.fail("commitTable", { body }).finally(() => spy.mockRestore())).status).toBe(404);
});

it("brings back no schema that falls back on a branch which is gone", async () => {
  const { main, branch } = await forked();
  const key = "scan.fallback-branch";
  await main.call("createBranch", { body: { branch: "old" } });
  for (const table of [main, branch]) await table.alter({ action: "setOption", key, value: "old" });
  await main.alter({ action: "removeOption", key });
  await main.call("dropBranch", { path: { branch: "old" } });

  const gone = { status: 400, message: expect.stringContaining("names branch old, which is gone") };
  expect(await main.fail("rollbackSchema", { body: { schemaId: 1 } })).toMatchObject(gone);
  expect(await main.fail("forwardBranch", { path: { branch: "b" }, body: {} })).toMatchObject(gone);
  await main.call("createBranch", { body: { branch: "old" } });
  await main.call("rollbackSchema", { body: { schemaId: 1 } });
});

it("starts no branch at a tag whose schema falls back on another branch which is gone", async () => {
  const main = await newTable(server);
  const key = "scan.fallback-branch";
  await main.call("createBranch", { body: { branch: "old" } });
  await main.alter({ action: "setOption", key, value: "old" });
  await main.commit([], { schemaId: 1 });
  await main.call("createTag", { body: { tagName: "then" } });
  await main.alter({ action: "removeOption", key });
  await main.call("dropBranch", { path: { branch: "old" } });

  expect(await main.fail("createBranch", { body: { branch: "b", fromTag: "then" } })).toMatchObject({
    status: 400,
    message: expect.stringContaining("names branch old, which is gone"),
  });
  expect((await main.call("listBranches")).branches).toEqual([]);
  await main.call("createBranch", { body: { branch: "old", fromTag: "then" } });
  await main.call("createBranch", { body: { branch: "b", fromTag: "then" } });
});

it("lists a branch that only storage knows of, so that orphan clean-up spares its data", async () => {
  const main = await newTable(server);
  await main.files.write("branch/branch-found/schema/schema-0", await main.files.read("schema/schema-0"));
  await main.files.write("branch/branch-junk/readme", "no schema here");
  expect((await main.call("listBranches")).branches).toEqual(["found"]);
});

it("neither renames nor fast-forwards to a branch whose head is missing, until it returns", async () => {
  const { main, branch, last } = await forked();
  await branch.commit();
  const path = "branch/branch-b/snapshot/snapshot-3";
  const text = await main.files.read(path);
  await main.files.delete(path);
  expect((await main.fail("renameBranch", { path: { branch: "b" }, body: { toBranch: "c" } })).status).toBe(503);
  expect((await main.fail("forwardBranch", { path: { branch: "b" }, body: {} })).status).toBe(503);
  expect((await main.latest()).snapshot).toEqual(last.snapshot);

  await main.files.write(path, text);
  await main.call("forwardBranch", { path: { branch: "b" }, body: {} });
  await main.call("renameBranch", { path: { branch: "b" }, body: { toBranch: "c" } });
});
