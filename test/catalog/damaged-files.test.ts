import { truncateSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { FILE_LIMITS } from "../../src/storage/file-limits.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

// On disk, where a huge file takes no space.
const server = useServer({ storage: undefined });

const pathOf = (table, file) => `${table.root.slice("file://".length)}/${file}`;
const DAMAGE = {
  damaged: (table, file) => writeFileSync(pathOf(table, file), '{"cut short'),
  oversized: (table, file) => truncateSync(pathOf(table, file), FILE_LIMITS[file.split("/").at(-2)].most + 1),
};
const findings = async ({ path: { database, table } }) =>
  (await server.admin.call("runDoctor", { body: { database, table } })).findings;
const reset = (table, consumerId, nextSnapshotId) =>
  table.call("resetConsumer", { body: { consumerId, nextSnapshotId } });

/** Three files of each kind. */
async function tableWithHistory() {
  const table = await newTable(server);
  for (const name of ["a", "b", "c"]) {
    if (name !== "a") await table.alter({ action: "setOption", key: "note", value: name });
    await table.commitReadable();
    await table.call("createTag", { body: { tagName: name } });
    await reset(table, name, 1);
  }
  return table;
}

/** One item to a page, and stopping at an empty one as Java does. */
async function list(table, operation, keyOf) {
  const keys = [];
  let pageToken: string | undefined;
  do {
    const { nextPageToken, ...reply } = await table.call(operation, { query: { maxResults: 1, pageToken } });
    const [items] = Object.values(reply);
    keys.push(...items.map(keyOf));
    pageToken = items.length > 0 ? nextPageToken : undefined;
  } while (pageToken);
  return keys;
}

describe.each(Object.entries(DAMAGE))("a file that is %s", (_, damage) => {
  it("is left out of its list and named by the doctor, and a consumer can be reset", async () => {
    const table = await tableWithHistory();
    const files = ["schema/schema-1", "snapshot/snapshot-2", "consumer/consumer-b"];
    for (const file of [...files, "tag/tag-b"]) damage(table, file);

    const consumers = () => list(table, "listConsumers", ({ consumerId }) => consumerId);
    expect(await consumers()).toEqual(["a", "c"]);
    expect(await list(table, "listTaggedSnapshots", ({ tagName }) => tagName)).toEqual(["a", "c"]);
    expect(await list(table, "listSnapshots", ({ id }) => id)).toEqual([3, 1]);
    expect(await list(table, "listSchemas", ({ id }) => id)).toEqual([2, 0]);
    expect(await findings(table)).toMatchObject([
      { problem: "damagedFile", detail: expect.stringContaining(files.join(", ")) },
      { problem: "unreadable", detail: expect.stringContaining("tag/tag-b") },
    ]);

    await reset(table, "b", 2);
    expect(await consumers()).toEqual(["a", "b", "c"]);
  });

  it("stops a rollback that must know what the tag keeps, until it is deleted", async () => {
    const table = await tableWithHistory();
    damage(table, "tag/tag-c");
    const body = { instant: { type: "snapshot", snapshotId: 1 } };
    expect((await table.fail("rollbackTable", { body })).message).toMatch(/tag.c/);
    expect(await table.files.list("snapshot")).toContain("snapshot-3");

    await table.call("deleteTag", { path: { tag: "c" } });
    await table.call("rollbackTable", { body });
  });
});

it("renames a branch in which a reader has left a huge consumer", async () => {
  const table = await newTable(server);
  await table.call("createBranch", { body: { branch: "side" } });
  await table.files.write("branch/branch-side/consumer/consumer-a", "");
  truncateSync(pathOf(table, "branch/branch-side/consumer/consumer-a"), 2 ** 30);
  await table.call("renameBranch", { path: { branch: "side" }, body: { toBranch: "moved" } });
  expect(await findings(table)).toMatchObject([
    { detail: expect.stringContaining("branch-moved/consumer/consumer-a") },
  ]);
});

it("serves a snapshot, its tag and a schema that are far larger than usual", async () => {
  const large = "x".repeat(2 * FILE_LIMITS.snapshot.usual);
  const table = await newTable(server, { comment: large });
  await table.commit([], { properties: { large } });
  await table.commit();
  await table.call("createTag", { body: { tagName: "a", snapshotId: 1 } });
  expect((await table.call("getTag", { path: { tag: "a" } })).snapshot.properties.large).toBe(large);
  expect(await list(table, "listSnapshots", ({ id }) => id)).toEqual([2, 1]);
  expect(await list(table, "listSchemas", ({ comment }) => comment.length)).toEqual([large.length]);
});
