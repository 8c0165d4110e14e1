import { describe, test } from "vitest";
import { age, filesOf } from "../ageing.ts";
import { ENGINES, endOf, KEYED, smallCommits, snapshotsOf } from "../tables.ts";
import { DONE, newTable, pypaimon, rowsOf, SHORT_HISTORY, turnOn, withOptions } from "./scene.ts";

describe.concurrent.each(ENGINES)("%s", (engine) => {
  describe.each(["disk", "MinIO"])("on %s", (store) => {
    test.for([
      ["an append", {}, 23],
      ["a primary-key", KEYED, 7],
    ])("%s table is compacted and expired by the policy alone", async ([, layout, rowCount], { expect }) => {
      const table = await newTable(store, withOptions(layout, SHORT_HISTORY), smallCommits(23, 7));
      const rows = await rowsOf(table);
      expect(rows).toHaveLength(rowCount);

      await turnOn(table, engine, "compact", "expireSnapshots");
      const [before, after] = [{ fileCount: 23 }, { fileCount: 1 }];
      expect(await endOf(table, "compact")).toMatchObject({ ...DONE, engine, before, after });
      expect(await endOf(table, "expireSnapshots")).toMatchObject({ ...DONE, after: { snapshotCount: 2 } });
      expect((await snapshotsOf(table)).map(({ id }) => id)).toEqual([24, 23]);
      expect((await rowsOf(table)).sort()).toEqual(rows.sort());
    });

    test("an orphan goes, and old files and one that awaits its commit stay", async ({ expect }) => {
      const table = await newTable(store, {}, smallCommits(2));
      const live = await filesOf(table);
      await pypaimon("prepare", table, [[2, "never committed", "Oslo"]]);
      const old = await filesOf(table);
      const orphans = old.filter((file) => !live.includes(file));
      expect(orphans).toHaveLength(1);
      await pypaimon("prepare", table, [[3, "committed late", "Oslo"]]);
      const all = await filesOf(table);
      for (const file of all) await age(file, old.includes(file) ? 5 * 24 : 2 * 24);

      await turnOn(table, engine, "removeOrphans");
      expect(await endOf(table, "removeOrphans")).toMatchObject({ ...DONE, summary: expect.stringContaining("1 ") });
      expect((await filesOf(table)).sort()).toEqual(all.filter((file) => !orphans.includes(file)).sort());
      await pypaimon("commit", table);
      expect((await rowsOf(table)).map(([id]) => id)).toEqual([0, 1, 3]);
    });
  });

  test("rules for everyone narrow no job, and a tag, a branch and a consumer are spared", async ({ expect }) => {
    const layout = withOptions(KEYED, { ...SHORT_HISTORY, "query-auth.enabled": "true" });
    const table = await newTable("disk", layout, smallCommits(24));
    const rows = await rowsOf(table);
    await table.call("createTag", { body: { tagName: "kept", snapshotId: 3 } });
    await table.call("createTag", { body: { tagName: "fork", snapshotId: 5 } });
    await table.call("createBranch", { body: { branch: "trial", fromTag: "fork" } });
    await table.call("deleteTag", { path: { tag: "fork" } });
    await table.call("resetConsumer", { body: { consumerId: "reader", nextSnapshotId: 22 } });
    const principal = "role:public";
    const city = { name: "FIELD_REF", fieldRef: { index: 2, name: "city", type: "STRING" } };
    const predicate = JSON.stringify({ kind: "LEAF", transform: city, function: "EQUAL", literals: ["Oslo"] });
    await table.call("createPolicy", { body: { principal, rowFilter: { predicate } } });
    const columnMask = { onColumn: "item", transform: '{"name":"NULL"}' };
    await table.call("createPolicy", { body: { principal, columnMask } });

    await turnOn(table, engine, "compact", "expireSnapshots");
    expect(await endOf(table, "compact")).toMatchObject({ ...DONE, after: { fileCount: 1 } });
    expect(await endOf(table, "expireSnapshots")).toMatchObject(DONE);

    await table.call("dropPolicy", { body: { principal, type: "ROW_FILTER" } });
    await table.call("dropPolicy", { body: { principal, type: "COLUMN_MASKING", column: "item" } });
    expect((await snapshotsOf(table)).map(({ id }) => id)).toEqual([25, 24, 23, 22]);
    expect(await rowsOf(table)).toEqual(rows);
    expect(await rowsOf(table, { "scan.snapshot-id": "22" })).toEqual(rows.slice(0, 22));
    expect(await rowsOf(table, { "scan.tag-name": "kept" })).toEqual(rows.slice(0, 3));
    expect(await rowsOf(table.at({ table: "orders$branch_trial" }))).toEqual(rows.slice(0, 5));
  });
});
