import { describe, test } from "vitest";
import { ENGINE_URLS, ENGINES, endOf, smallCommits } from "../tables.ts";
import { admin, DONE, newTable, rowsOf, turnOn } from "./scene.ts";

describe.concurrent.each(ENGINES)("%s", (engine) => {
  test("an engine that cannot reach the server is not saved", async ({ expect }) => {
    const body = { kind: engine, url: ENGINE_URLS[engine], catalogUri: "http://127.0.0.1:1" };
    const { message } = await admin.fail("saveEngine", { path: { name: "astray" }, body });
    expect(message).toContain("cannot reach the catalog");
  });

  test("a partition past its time goes, and no other", async ({ expect }) => {
    const layout = { partition_keys: ["city"], options: { "partition.expiration-time": "30 d" } };
    const current = [1, "tea", new Date().toISOString().slice(0, 10)];
    const table = await newTable("disk", layout, [[[0, "rice", "2020-01-01"], current]]);
    await turnOn(table, engine, "expirePartitions");
    expect(await endOf(table, "expirePartitions")).toMatchObject(DONE);
    expect(await rowsOf(table)).toEqual([current]);
  });

  test("a tag past its time goes, and no other", async ({ expect }) => {
    const table = await newTable("disk", {}, smallCommits(1));
    for (const [tagName, timeRetained] of [["brief", "1 ms"], ["lasting", "30 d"], ["plain"]]) {
      await table.call("createTag", { body: { tagName, snapshotId: 1, timeRetained } });
    }
    await table.call("startJob", { body: { task: "expireTags", engine } });
    expect(await endOf(table, "expireTags")).toMatchObject(DONE);
    expect((await table.call("listTags")).tags).toEqual(["lasting", "plain"]);
  });

  test("manifests are merged, and the data files left as they are", async ({ expect }) => {
    const table = await newTable("disk", {}, smallCommits(4));
    await table.call("startJob", { body: { task: "compactManifests", engine } });
    expect(await endOf(table, "compactManifests")).toMatchObject({
      ...DONE,
      after: { fileCount: 4, snapshotCount: 5 },
    });
    expect(await rowsOf(table)).toEqual(smallCommits(4).flat());
  });
});
