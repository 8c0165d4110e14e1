import { afterAll, beforeAll, describe, test } from "vitest";
import { apiOf } from "../../support/api.ts";
import { uniqueName } from "../../support/tables.ts";
import { age, filesOf, MINIO } from "./ageing.ts";
import { openGate } from "./gate.ts";
import { usePypaimon } from "./pypaimon.ts";
import { startStream } from "./stream.ts";
import {
  ENGINE_URLS,
  ENGINES,
  endOf,
  eventually,
  fileCount,
  jobsOf,
  KEYED,
  smallCommits,
  snapshotsOf,
  writtenTable,
} from "./tables.ts";

const admin = apiOf(process.env.LAKEWARD_URI, process.env.LAKEWARD_ADMIN_TOKEN);
const pypaimon = usePypaimon();
const catalogs = {};
let gate: Awaited<ReturnType<typeof openGate>>;

beforeAll(async () => {
  const bucket = `s3://${process.env.LAKEWARD_TEST_S3_BUCKET}`;
  for (const store of ["disk", "MinIO"]) {
    const name = uniqueName(store);
    const where = store === "MinIO" && { warehouse: `${bucket}/${name}`, storage: MINIO };
    await admin.call("createCatalog", { body: { name, ...where } });
    catalogs[store] = admin.at({ prefix: name, catalog: name });
  }
  const spark = { kind: "spark", url: ENGINE_URLS.spark, catalogUri: admin.url, maxJobs: 12 };
  await admin.call("saveEngine", { path: { name: "spark" }, body: spark });
  gate = await openGate(admin);
});
afterAll(() => gate?.close());

const SHORT_HISTORY = { "snapshot.time-retained": "1 s", "snapshot.num-retained.min": "2" };
const DONE = { state: "succeeded", attempts: 1 };

const newTable = (store, layout, commits) => writtenTable(pypaimon, catalogs[store], layout, commits);
const withOptions = (layout, options) => ({ ...layout, options: { ...layout.options, ...options } });
const rowsOf = (table, options = {}) => pypaimon("read", table, options);
const turnOn = (table, engine, ...tasks) =>
  table.call("setMaintenancePolicy", { query: { database: table.path.database }, body: { engine, tasks } });

describe.concurrent.each(ENGINES)("%s", (engine) => {
  test("an engine that cannot reach the server is not saved", async ({ expect }) => {
    const body = { kind: engine, url: ENGINE_URLS[engine], catalogUri: "http://127.0.0.1:1" };
    const { message } = await admin.fail("saveEngine", { path: { name: "astray" }, body });
    expect(message).toContain("cannot reach the catalog");
  });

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

  describe("in the middle of a compaction", () => {
    const COMMITS = smallCommits(6);
    const kindsOf = async (table) => (await snapshotsOf(table)).map(({ commitKind }) => commitKind);

    /** Makes the change while the engine's commit is on its way. Returns the table, once the job has ended. */
    async function interrupt(change) {
      const table = await newTable("disk", {}, COMMITS);
      const { id } = await table.call("getTable");
      const release = await gate.compactUntilCommit(table, engine);
      const [{ id: job }] = await jobsOf(table);
      await change(table).finally(release);
      const ended = await eventually(async () => {
        const found = await table.call("getJob", { path: { id: job } });
        return found.endedAt ? found : Promise.reject(new Error(`It has not ended: ${JSON.stringify(found)}`));
      });
      return { table, id, job: ended };
    }

    test("a table is dropped and another takes its name, and the job touches neither", async ({ expect }) => {
      const other = [[9, "other", "Oslo"]];
      const { table, id, job } = await interrupt(async (table) => {
        await table.call("dropTable");
        await pypaimon("create", table, {});
        await pypaimon("write", table, Array(6).fill(other));
      });
      expect(job).toMatchObject({ state: "cancelled", cause: expect.stringContaining("dropped") });
      expect([await fileCount(table), await rowsOf(table)]).toEqual([6, Array(6).fill(other).flat()]);
      await table.call("restoreFromTrash", { path: { id }, body: { name: "restored" } });
      expect(await rowsOf(table.at({ table: "restored" }))).toEqual(COMMITS.flat());
    });

    test("a table is renamed, and keeps its rows", async ({ expect }) => {
      const { table, job } = await interrupt((table) => {
        const [source, destination] = ["orders", "renamed"].map((object) => ({
          database: table.path.database,
          object,
        }));
        return table.call("renameTable", { body: { source, destination } });
      });
      expect(job).toMatchObject({ state: "cancelled", cause: expect.stringContaining("renamed") });
      expect(await rowsOf(table.at({ table: "renamed" }))).toEqual(COMMITS.flat());
    });

    test("a table is rolled back, and the job brings no row back", async ({ expect }) => {
      const { table, job } = await interrupt(async (table) => {
        await table.call("rollbackTable", { body: { instant: { type: "snapshot", snapshotId: 5 } } });
        await pypaimon("write", table, [[[9, "since", "Oslo"]]]);
      });
      expect(job).toMatchObject({ state: "cancelled", cause: expect.stringContaining("rolled back") });
      expect(await kindsOf(table)).not.toContain("COMPACT");
      expect(await rowsOf(table)).toEqual([...COMMITS.slice(0, 5).flat(), [9, "since", "Oslo"]]);
    });
  });
});

test.concurrent("a Flink streaming writer runs throughout, with no restart and each row once", async ({ expect }) => {
  const writeOnly = { "write-only": "true", ...SHORT_HISTORY };
  const maintained = [];
  for (const engine of ENGINES) {
    for (const [store, layout] of [
      ["disk", KEYED],
      ["MinIO", {}],
    ]) {
      maintained.push({ engine, table: await newTable(store, withOptions(layout, writeOnly), []) });
    }
  }
  // Its writer lets enough files gather for a compaction to be due.
  const compactsItself = await newTable("disk", withOptions(KEYED, { "num-sorted-run.compaction-trigger": "14" }), []);
  const tables = [compactsItself, ...maintained.map(({ table }) => table)];
  const stream = await startStream(tables);
  try {
    await turnOn(compactsItself, "flink", "compact");
    for (const { table, engine } of maintained) await turnOn(table, engine, "compact", "expireSnapshots");
    for (const { table } of maintained) {
      for (const task of ["compact", "expireSnapshots"]) expect(await endOf(table, task)).toMatchObject(DONE);
    }
    for (const table of tables) {
      const [{ id }] = await snapshotsOf(table);
      await eventually(async () =>
        expect((await snapshotsOf(table))[0]).toMatchObject({
          commitKind: "APPEND",
          id: expect.toSatisfy((newest) => newest > id),
        }),
      );
    }
    expect(await stream.status()).toBe("RUNNING");
  } finally {
    await stream.stop();
  }

  expect(await jobsOf(compactsItself)).toEqual([]);
  expect((await snapshotsOf(compactsItself)).map(({ commitKind }) => commitKind)).toContain("COMPACT");
  for (const table of tables) {
    await turnOn(table, "flink");
    const ids = (await rowsOf(table)).map(([id]) => id);
    expect(ids.length).toBeGreaterThan(100);
    expect(ids).toEqual([...ids.keys()]);
  }
});
