import { describe, expect, it } from "vitest";
import { ago, HOUR, MINUTE } from "../health/support.ts";
import { useJobs } from "../jobs/setup.ts";
import { runToEnd, startJob } from "../support/jobs.ts";
import { added, FIELDS, newTable } from "../support/tables.ts";
import { needsAt, planned } from "./planned.ts";
import { commitFiles, times } from "./real-manifests.ts";

const { server, engine } = useJobs();

const BY_DAY = { partitionKeys: ["dt"] };
const days = (length, files) => times(length, (day) => added({ dt: `d${String(day).padStart(4, "0")}` }, files));
const keyed = (options = {}, more = {}) => newTable(server, { fields: FIELDS, primaryKeys: ["id"], options, ...more });

async function tableWith(statistics, schema = {}) {
  const table = await newTable(server, schema);
  const totalRecordCount = statistics.reduce((sum, { recordCount }) => sum + recordCount, 0);
  await table.commitReadable(statistics, ago(0, { totalRecordCount }));
  return table;
}

describe("an append table", () => {
  it("needs compaction for small files that are spread over many partitions", async () => {
    const table = await tableWith(days(60, 9), BY_DAY);
    expect(await planned(table, "compact")).toEqual({
      ...{ database: table.path.database, table: table.path.table, branch: "main", task: "compact" },
      detail: "540 files in 60 partitions average 100 B.",
    });
  });

  it("has only its crowded partition compacted, though a thousand come before it", async () => {
    const table = await tableWith([...days(1_100, 2), added({ dt: "last" }, 40)], BY_DAY);
    expect((await planned(table, "compact")).detail).toBe("40 files in 1 partition average 100 B.");
    engine.instead = async () => {
      await table.commitReadable([added({ dt: "last" }, -39)], ago(0, { commitKind: "COMPACT" }));
    };
    await runToEnd(server, await startJob(table));
    expect(engine.statements[0].sql).toContain("'dt=last'");
    expect(await planned(table, "compact")).toBeUndefined();
  });

  it("gives a job the hundred worst partitions", async () => {
    const table = await tableWith([...days(120, 6), added({ dt: "worst" }, 7)], BY_DAY);
    await runToEnd(server, await startJob(table));
    expect(engine.statements[0].sql.match(/dt=\w+/g)).toHaveLength(100);
    expect(engine.statements[0].sql).toContain("dt=worst");
  });

  const large = (files, bytes) => ({ ...added({}, files), fileSizeInBytes: files * bytes });
  it.each([
    ["ten small files", [added({}, 10)], {}, true],
    ["nine small files", [added({}, 9)], {}, false],
    ["a thousand files of 200 MiB", [large(1_000, 200 * 2 ** 20)], {}, false],
    ["files of its own small target size", [large(100, 2 ** 20)], { "target-file-size": "1 mb" }, false],
    ["files of its target row count", [added({}, 100)], { "target-file-row-num": "10" }, false],
    ["fewer files than Paimon would merge", [added({}, 40)], { "compaction.min.file-num": "50" }, false],
    ["two files in each of 16 buckets", [added({}, 32)], { bucket: "16", "bucket-key": "id" }, false],
    ["five files in each of 16 buckets", [added({}, 80)], { bucket: "16", "bucket-key": "id" }, true],
  ])("with %s", async (_, statistics, options, isDue) => {
    expect((await planned(await tableWith(statistics, { options }), "compact")) !== undefined).toBe(isDue);
  });

  it("is left alone if its compaction is a clustering", async () => {
    const options = { "clustering.incremental": "true", "clustering.columns": "id" };
    expect((await planned(await tableWith([added({}, 40)], { options }), "compact")).leftAlone).toMatch(/clusters/);
  });
});

describe("a table with a primary key", () => {
  it.each([
    ["twelve new files in one bucket", times(12), true],
    ["one file in each of twelve dynamic buckets", times(12, (bucket) => ({ bucket })), false],
    ["twelve files that are merged already", times(12, (at) => ({ level: 1 + (at % 5) })), false],
  ])("with %s", async (_, files, isDue) => {
    const table = await keyed();
    await commitFiles(server, table, files);
    expect((await planned(table, "compact")) !== undefined).toBe(isDue);
  });

  it.each([
    [{ "deletion-vectors.enabled": "true" }, 0],
    [{ "merge-engine": "first-row" }, 0],
    [{ bucket: "-2" }, -2],
  ])("and %o hides the rows of a single new file until compaction", async (options, bucket) => {
    const table = await keyed(options);
    await commitFiles(server, table, [{ bucket }]);
    expect((await needsAt(server, table, Date.now())).compact).toMatchObject({
      due: true,
      hiddenRows: true,
      amount: 1,
    });
    await commitFiles(server, table, [{ bucket }, { bucket, deleted: true }, { level: 5 }]);
    expect((await needsAt(server, table, Date.now())).compact).toBeUndefined();
  });

  it("shows its hidden rows after somebody's batch compaction, but not beside a stream that compacts", async () => {
    const table = await keyed({ "deletion-vectors.enabled": "true" });
    await commitFiles(server, table, [{ level: 5 }], { commitKind: "COMPACT" });
    await commitFiles(server, table, [{ level: 5 }, {}]);
    expect((await needsAt(server, table, Date.now())).compact.hiddenRows).toBe(true);
    await commitFiles(server, table, [{ level: 5 }, {}], { commitKind: "COMPACT", commitIdentifier: 3 });
    expect((await needsAt(server, table, Date.now())).compact.due).toBe(false);
  });

  it("has its other partitions compacted while one awaits a rescale, and then says so", async () => {
    const table = await keyed({ bucket: "2" }, { ...BY_DAY, primaryKeys: ["id", "dt"] });
    const commit = (files, more) =>
      commitFiles(server, table, [...times(30), ...times(files, () => ({ dt: "b", buckets: 2 }))], {
        spec: { dt: "a" },
        ...more,
      });
    await commit(12);
    engine.instead = () => commit(1, { commitKind: "COMPACT" }).then(() => undefined);
    expect(await runToEnd(server, await startJob(table))).toMatchObject({ state: "succeeded" });
    expect(engine.statements[0].sql).toContain("partitions => 'dt=b'");
    expect(await planned(table, "compact")).toMatchObject({
      detail: "30 files in 1 partition average 100 B.",
      leftAlone: expect.stringContaining("Rescale them first"),
    });
  });

  it("hides nothing if it merges deletion vectors on read", async () => {
    const table = await keyed({ "deletion-vectors.enabled": "true", "deletion-vectors.merge-on-read": "true" });
    await commitFiles(server, table, [{}]);
    expect(await planned(table, "compact")).toBeUndefined();
  });

  it("whose keys cross partitions is for Flink alone", async () => {
    const table = await keyed({}, BY_DAY);
    await commitFiles(server, table, times(12), { spec: { dt: "a" } });
    expect((await needsAt(server, table, Date.now())).compact).toMatchObject({ due: true, onlyOn: "flink" });
  });
});

describe("other writers", () => {
  const stream = (age, more = {}) => ago(age, { commitUser: "flink", commitIdentifier: 7, ...more });
  async function afterCommits(commits, options = {}) {
    const table = await newTable(server, { options });
    for (const commit of commits) await table.commitReadable([added({}, 20)], commit);
    return table;
  }

  it.each([
    ["has compacted", [stream(9 * MINUTE, { commitKind: "COMPACT" }), stream(0)], {}, /Another job compacts it/],
    ["compacted long ago, and still writes", [stream(3 * HOUR, { commitKind: "COMPACT" }), stream(0)], {}, /Another/],
    ["compacts in batches", [ago(MINUTE), ago(0, { commitKind: "COMPACT" })], {}, /Another job/],
    ["only compacts", [stream(0, { commitKind: "COMPACT" }), ago(0)], { "write-only": "true" }, /Another job/],
    ["streams, and is yet to compact", [stream(MINUTE), ago(0)], {}, /A streaming job/],
  ])("leave the table alone if one %s", async (_, commits, options, reason) => {
    expect((await planned(await afterCommits(commits, options), "compact")).leftAlone).toMatch(reason);
  });

  it.each([
    ["commits batches", [ago(0)], {}],
    ["streams from Python", [stream(0, { writerVersion: "python-2.1.0-abc" })], {}],
    ["streams to a write-only table", [stream(0)], { "write-only": "true" }],
    ["has been quiet for an hour", [stream(2 * HOUR, { commitKind: "COMPACT" }), ago(0)], {}],
  ])("do not count if one %s", async (_, commits, options) => {
    expect(await planned(await afterCommits(commits, options), "compact")).not.toHaveProperty("leftAlone");
  });

  it("count a stream that is not write-only, however long it has gone without compacting", async () => {
    const table = await afterCommits(times(11, (at) => stream((11 - at) * 2 * MINUTE)));
    expect((await planned(table, "compact")).leftAlone).toContain("set the table's option write-only");
  });

  it("give the table back an hour after their last commit, with no change to it", async () => {
    const last = stream(0);
    const table = await afterCommits([stream(MINUTE, { commitKind: "COMPACT" }), last]);
    const { dueAt } = await needsAt(server, table, Date.now());
    expect(dueAt).toBe(last.timeMillis + HOUR);
    expect((await needsAt(server, table, dueAt)).compact).not.toHaveProperty("leftAlone");
  });

  it("are not confused with our own jobs", async () => {
    const table = await afterCommits([ago(0)]);
    await runToEnd(server, await startJob(table));
    await table.commitReadable([added({}, 20)], ago(0));
    expect(await planned(table, "compact")).not.toHaveProperty("leftAlone");
  });
});

it.each([
  [41, 500, true],
  [31, 500, false],
  [41, 8 * 2 ** 20, false],
])("%i manifests of %i bytes need merging: %s", async (length, manifestBytes, isDue) => {
  const table = await newTable(server);
  await commitFiles(server, table, times(length), { manifestBytes });
  expect((await planned(table, "compactManifests")) !== undefined).toBe(isDue);
});
