import { describe, expect, test } from "vitest";
import { call } from "../../src/console/health/calls.ts";
import { hints, snapshotsBehind } from "../../src/console/health/rules.ts";

const HOUR = 3_600_000;
const MIB = 2 ** 20;
const now = 1_000 * HOUR;
const name = { database: "sales", table: "orders" };

const commit = (id, hoursAgo) => ({ id, timeMillis: now - hoursAgo * HOUR });
const partition = (figures, day = "1") => ({
  spec: { day },
  recordCount: 1_000,
  fileSizeInBytes: MIB,
  fileCount: 1,
  totalBuckets: -1,
  ...figures,
});
const found = (evidence) =>
  hints({
    name,
    options: {},
    now,
    latest: commit(20, 0),
    earliest: commit(1, 500),
    partitions: [],
    consumers: [],
    ...evidence,
  });
const oneLine = (sql) => sql.replaceAll(/\n */g, "");

describe("small files", () => {
  test("are counted over the crowded partitions only, and compaction is the fix", () => {
    const [hint, ...others] = found({
      partitions: [partition({ fileCount: 10, fileSizeInBytes: 20 * MIB }), partition({})],
    });
    expect(others).toEqual([]);
    expect(hint.finding).toBe("10 files in 1 partition average 2.0 MiB.");
    expect(oneLine(hint.fix.Flink)).toBe("CALL sys.compact(`table` => 'sales.orders');");
    expect(oneLine(hint.fix.Spark)).toBe("CALL sys.compact(table => 'sales.orders');");
  });

  test.each([
    ["few", { fileCount: 9 }],
    ["few for each bucket", { fileCount: 39, totalBuckets: 4 }],
    ["large", { fileCount: 10, fileSizeInBytes: 160 * MIB }],
    ["of unknown size", { fileCount: 100, fileSizeInBytes: -1 }],
    ["of unknown number", { fileCount: -1 }],
  ])("are not files that are %s", (_, figures) => {
    expect(found({ partitions: [partition(figures)] })).toEqual([]);
  });
});

describe("skew", () => {
  const withRows = (...rows) =>
    rows.map((recordCount, day) => partition({ recordCount, totalBuckets: 2 }, String(day)));
  const options = { bucket: "2" };

  test("names the heaviest partition, and rescaling it as advised ends the hint", () => {
    const partitions = withRows(1e6, 16e6, 1e6);
    const [{ finding, fix }] = found({ options, partitions });
    expect(finding).toBe("day=1 has 16,000,000 rows, 16 times the median for each bucket.");
    expect(oneLine(fix.Flink)).toBe(
      "CALL sys.rescale(`table` => 'sales.orders',bucket_num => 32,`partition` => 'day=1');",
    );
    expect(oneLine(fix.Spark)).toBe(
      "CALL sys.rescale(table => 'sales.orders',bucket_num => 32,partitions => 'day=1');",
    );
    expect(found({ options, partitions: partitions.with(1, { ...partitions[1], totalBuckets: 32 }) })).toEqual([]);
  });

  test.each([
    ["mild", options, withRows(1e6, 9e6, 1e6)],
    ["among tiny partitions", options, withRows(1, 1e5, 1)],
    ["against unknown figures", options, withRows(-1, 1e9, -1)],
    ["where buckets grow by themselves", {}, withRows(1e6, 1e9, 1e6)],
  ])("is not reported when it is %s", (_, options, partitions) => {
    expect(found({ options, partitions })).toEqual([]);
  });
});

describe("a consumer", () => {
  const reader = (nextSnapshot, unread) => ({ consumerId: "etl", nextSnapshot, unread });

  test("is stalled once a commit has waited over an hour, or has expired unread", () => {
    const [{ finding, fix }] = found({ consumers: [reader(18, commit(18, 3))] });
    expect(finding).toBe("etl has left 3 snapshots unread, the oldest for 3 hours.");
    expect(oneLine(fix.Flink)).toBe("CALL sys.reset_consumer(`table` => 'sales.orders',consumer_id => 'etl');");
    expect(oneLine(fix.Spark)).toBe("CALL sys.reset_consumer(table => 'sales.orders',consumerId => 'etl');");
    expect(found({ consumers: [reader(2, null)] })[0].finding).toContain("has expired");
  });

  test("is not stalled while it is a little behind, or caught up on an idle table", () => {
    expect(found({ consumers: [reader(2, commit(2, 0.9))] })).toEqual([]);
    expect(found({ latest: commit(20, 400), consumers: [reader(21, null)] })).toEqual([]);
  });

  test("is behind by an exact number", () => {
    expect(snapshotsBehind(reader(2n ** 62n, null), 2n ** 62n + 2n)).toBe(3n);
  });
});

describe("snapshots", () => {
  test("pile up when many have outlived their retention", () => {
    const [{ finding, fix }] = found({ latest: commit(60, 0), earliest: commit(1, 48) });
    expect(finding).toBe("60 snapshots go back 2 days, though the table keeps them for 1 hour.");
    expect(oneLine(fix.Spark)).toBe("CALL sys.expire_snapshots(table => 'sales.orders',max_deletes => 60);");
  });

  test.each([
    [{ "snapshot.time-retained": "7 d" }, 0],
    [{ "snapshot.time-retained": "PT48H" }, 0],
    [{ "snapshot.time-retained": "30min" }, 1],
    [{ "snapshot.num-retained.min": "480" }, 0],
    [{ "snapshot.time-retained": "7 d", "snapshot.num-retained.max": "100" }, 1],
  ])("are judged by the table's own options: %j", (options, count) => {
    expect(found({ options, latest: commit(500, 0), earliest: commit(1, 48) })).toHaveLength(count);
  });
});

test("names stay inside the SQL's string literals, as each engine escapes them", () => {
  const fix = call("compact", { database: "a b", table: "it's`\\$branch_x" });
  expect(oneLine(fix.Flink)).toBe("CALL sys.compact(`table` => 'a b.it''s`\\$branch_x');");
  expect(oneLine(fix.Spark)).toBe("CALL sys.compact(table => '`a b`.`it\\'s``\\\\$branch_x`');");
});
