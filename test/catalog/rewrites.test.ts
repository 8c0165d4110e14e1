import { describe, expect, it } from "vitest";
import { outcomeText, previewText } from "../../src/client/history-text.ts";
import { guardedTable } from "../access/guarded-table.ts";
import { branchAt, commits, expireBelow, forward, lastAudited, rollBack } from "../support/history.ts";
import { useServer } from "../support/server.ts";
import { added, FIELDS, newTable } from "../support/tables.ts";

const server = useServer();

const place = (table, consumerId, nextSnapshotId) =>
  table.call("resetConsumer", { body: { consumerId, nextSnapshotId } });
const preview = (table, branch) => table.call("previewForward", { path: { branch } });

/** Main has snapshots 1 to 5, a consumer that has read them all and a tag on the last. Branch `b` has 2 and its own 3. */
async function diverged() {
  const main = await newTable(server);
  await commits(main, 5);
  await commits(await branchAt(main, main, "b", 2), 1);
  await place(main, "ahead", 6);
  await main.call("createTag", { body: { tagName: "late" } });
  return main;
}

describe("consumers beyond the new head", () => {
  it("are moved back by a rollback, which says so", async () => {
    const table = await newTable(server);
    await commits(table, 4);
    await table.call("createTag", { body: { tagName: "late" } });
    for (const [id, next] of Object.entries({ ahead: 5, level: 3, behind: 1 })) await place(table, id, next);

    const losses = { deletedTags: ["late"], movedConsumers: [{ consumerId: "ahead", from: 5, to: 3 }] };
    expect(await rollBack(table, 2)).toEqual({ fromSnapshot: 4, toSnapshot: 2, ...losses });
    expect((await lastAudited(server, table, "rollbackTable")).detail).toEqual({ from: 4, to: 2, ...losses });
    expect((await table.call("listConsumers")).consumers.map(({ nextSnapshot }) => nextSnapshot)).toEqual([3, 1, 3]);
  });

  it("are moved back by a fast-forward, which says so", async () => {
    const main = await diverged();
    const losses = {
      deletedTags: ["late"],
      movedConsumers: [{ consumerId: "ahead", from: 6, to: 4 }],
      skippingConsumers: [{ consumerId: "ahead", resetTo: 3 }],
    };
    expect(await forward(main, "b")).toEqual({ fromSnapshot: 5, toSnapshot: 3, ...losses });
    expect((await lastAudited(server, main, "forwardBranch")).detail).toMatchObject(losses);
    expect((await main.call("listConsumers")).consumers).toEqual([{ consumerId: "ahead", nextSnapshot: 4 }]);
  });

  it("are moved though other consumers' files are damaged", async () => {
    const table = await newTable(server);
    await commits(table, 2);
    await place(table, "sound", 3);
    for (const [id, text] of Object.entries({ empty: "", torn: '{"nextSn', other: "{}" })) {
      await table.files.write(`consumer/consumer-${id}`, text);
    }
    expect((await rollBack(table, 1)).movedConsumers).toEqual([{ consumerId: "sound", from: 3, to: 2 }]);
    expect(await table.files.read("consumer/consumer-torn")).toBe('{"nextSn');
  });
});

describe("consumers that a fast-forward makes skip snapshots", () => {
  it("are named with the snapshot to reset them to, and stay where they are", async () => {
    const main = await newTable(server);
    await commits(main, 3);
    await commits(await branchAt(main, main, "b", 1), 4);
    for (const [id, next] of Object.entries({ past: 4, partway: 3, safe: 2 })) await place(main, id, next);

    const skippingConsumers = ["partway", "past"].map((consumerId) => ({ consumerId, resetTo: 2 }));
    const [foreseen, done] = [await preview(main, "b"), await forward(main, "b")];
    const { detail } = await lastAudited(server, main, "forwardBranch");
    for (const report of [foreseen, done, detail]) expect(report.skippingConsumers).toEqual(skippingConsumers);
    for (const text of [previewText(foreseen), outcomeText("Done.", done)])
      expect(text).toMatch(/2 consumers will miss new snapshots unless reset to snapshot 2 .*: partway, past\./);
    expect((await main.call("listConsumers")).consumers.map(({ nextSnapshot }) => nextSnapshot)).toEqual([3, 4, 2]);
  });

  it("do not include one that has read only what both branches have", async () => {
    const main = await newTable(server);
    await commits(main, 1);
    const branch = await branchAt(main, main, "b", 1);
    await commits(branch, 2);
    await forward(main, "b");
    await place(main, "job", 4);
    await commits(branch, 2);
    expect((await forward(main, "b")).skippingConsumers).toEqual([]);
  });
});

it("names only the first deleted tags in the audit log, and counts them all", async () => {
  const table = await newTable(server);
  await commits(table, 2);
  const text = await table.files.read("snapshot/snapshot-2");
  for (let i = 0; i < 25; i++) await table.files.write(`tag/tag-t${i}`, text);
  expect((await rollBack(table, 1)).deletedTags).toHaveLength(25);
  const { detail } = await lastAudited(server, table, "rollbackTable");
  expect([detail.deletedTags.length, detail.deletedTagsCount]).toEqual([20, 25]);
});

describe("a rollback to 0", () => {
  it("undoes a first snapshot for good, with its statistics, tags and consumers", async () => {
    const table = await newTable(server, { partitionKeys: ["dt"] });
    const bad = await table.commit([added({ dt: "a" })]);
    await table.call("createTag", { body: { tagName: "v1" } });
    await place(table, "job", 2);

    expect(await rollBack(table, 0, { fromSnapshot: 1 })).toEqual({
      fromSnapshot: 1,
      toSnapshot: 0,
      deletedTags: ["v1"],
      movedConsumers: [{ consumerId: "job", from: 2, to: 1 }],
    });
    expect(await table.latest()).toBeUndefined();
    expect(await table.files.list("snapshot")).toEqual([]);
    expect((await table.call("listPartitions")).partitions).toEqual([]);
    expect(await table.send(bad)).toBe(false);

    await table.commit([added({ dt: "b" }, 2)]);
    expect(await table.latest()).toMatchObject({ snapshot: { id: 1 }, fileCount: 2 });
  });

  it("empties a branch whose statistics were never known", async () => {
    const main = await newTable(server);
    await main.commit([added({})]);
    const branch = await branchAt(main, main, "b", 1);
    await rollBack(branch, 0);
    await branch.commit([added({}, 2)]);
    expect(await branch.latest()).toMatchObject({ snapshot: { id: 1 }, fileCount: 2 });
    expect((await main.latest()).fileCount).toBe(1);
  });

  it("is refused at any other head", async () => {
    const table = await newTable(server);
    const refusal = () => table.fail("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 0 } } });
    expect(await refusal()).toMatchObject({ status: 400, message: expect.stringContaining("is empty already") });
    await commits(table, 2);
    expect(await refusal()).toMatchObject({ status: 400, message: expect.stringContaining("Roll back to 1 first") });
  });
});

describe("a guarded fast-forward", () => {
  it("discards no commit that came after its preview", async () => {
    const main = await diverged();
    const { tableId, fromSnapshot } = await preview(main, "b");
    const late = await main.commit();
    const refusal = (body) => main.fail("forwardBranch", { path: { branch: "b" }, body });
    expect(await refusal({ tableId, fromSnapshot })).toMatchObject({
      status: 400,
      message: expect.stringContaining("Latest snapshot 6 is not 5"),
    });
    expect((await refusal({ fromSnapshot: 0 })).status).toBe(400);
    expect((await refusal({ tableId: "other", fromSnapshot: 6 })).status).toBe(404);
    expect((await main.latest()).snapshot).toEqual(late.snapshot);
    await forward(main, "b", { tableId, fromSnapshot: 6 });
  });

  it("takes 0 for an empty target", async () => {
    const main = await newTable(server);
    await main.call("createBranch", { body: { branch: "b" } });
    await commits(await main.onBranch("b"), 1);
    expect(await preview(main, "b")).toMatchObject({ fromSnapshot: 0, discardedSnapshots: 0, discardedRows: 0 });
    await forward(main, "b", { fromSnapshot: 0 });
  });
});

describe("the preview of a fast-forward", () => {
  it("counts what goes, leaves compactions' rows out, and changes nothing", async () => {
    const main = await diverged();
    await main.commit([], { commitKind: "COMPACT" });
    const tags = await main.files.list("tag");
    expect(await preview(main, "b")).toEqual({
      previewId: expect.any(String),
      schemaChanges: [],
      tableId: main.id,
      fromSnapshot: 6,
      toSnapshot: 3,
      discardedSnapshots: 4,
      discardedRows: 30,
      deletedTags: ["late"],
      movedConsumers: [{ consumerId: "ahead", from: 6, to: 4 }],
      skippingConsumers: [{ consumerId: "ahead", resetTo: 3 }],
    });
    expect(await main.files.list("tag")).toEqual(tags);
    await forward(main, "b");
    expect(await preview(main, "b")).toMatchObject({ discardedSnapshots: 0, discardedRows: 0, deletedTags: [] });
  });

  it("counts commits that have expired too", async () => {
    const main = await diverged();
    await expireBelow(main, "main", 5);
    expect(await preview(main, "b")).toMatchObject({ discardedSnapshots: 3, discardedRows: 30 });
  });

  it("counts the whole history if the branch began empty, and is refused as the fast-forward would be", async () => {
    const main = await newTable(server);
    await commits(main, 2);
    await main.call("createBranch", { body: { branch: "b" } });
    expect((await main.fail("previewForward", { path: { branch: "b" } })).status).toBe(400);
    await commits(await main.onBranch("b"), 1);
    expect(await preview(main, "b")).toMatchObject({ discardedSnapshots: 2, discardedRows: 20 });
  });
});

it("previews a rollback to a snapshot or a tag", async () => {
  const main = await diverged();
  for (const query of [{ snapshotId: 2 }, { tagName: "b" }]) {
    expect(await main.call("previewRollback", { query })).toEqual({
      previewId: expect.any(String),
      schemaChanges: [],
      tableId: main.id,
      fromSnapshot: 5,
      toSnapshot: 2,
      discardedSnapshots: 3,
      discardedRows: 30,
      deletedTags: ["late"],
      movedConsumers: [{ consumerId: "ahead", from: 6, to: 3 }],
    });
  }
  for (const query of [{}, { snapshotId: 2, tagName: "b" }, { snapshotId: 0 }]) {
    expect((await main.fail("previewRollback", { query })).status).toBe(400);
  }
  expect((await main.latest()).snapshot.id).toBe(5);
});

it("writes no file for a replace that a policy refuses", async () => {
  const { table, filter } = await guardedTable(server);
  await table.commit();
  await filter();
  expect((await table.fail("replaceTable", { body: { schema: { fields: FIELDS } } })).status).toBe(400);
  expect(await table.files.list("manifest")).toEqual([]);
});
