import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { jobs } from "../../src/db/schema/jobs.ts";
import { commitFiles } from "../maintenance/real-manifests.ts";
import { avroFile, record } from "../paimon/manifest/avro-files.ts";
import { adopt, tableFiles } from "../support/foreign-table.ts";
import { branchAt, expireBelow } from "../support/history.ts";
import { newFormatTable } from "../support/partitions.ts";
import { useServer } from "../support/server.ts";
import { added, newDatabase, newTable } from "../support/tables.ts";
import {
  ago,
  consumerAt,
  DAY,
  findingsNow,
  HOUR,
  kindsNow,
  kindsOf,
  listed,
  MINUTE,
  oneLine,
  settle,
  tableOf,
} from "./support.ts";

const server = useServer();

const range = (length) => Array.from({ length }, (_, at) => at);

async function partitioned(statistics, options = {}) {
  const table = await newTable(server, { partitionKeys: ["dt"], options });
  await table.commitReadable(statistics, ago(0));
  return table;
}

/** A table with a commit for each of these ages, which keeps them all. */
async function writtenAt(ages, options = { "snapshot.num-retained.min": "1000" }) {
  const table = await newTable(server, { options });
  for (const age of ages) await table.commitReadable([], ago(age));
  return table;
}

test("a table with nothing to mend is healthy, and shows its figures", async () => {
  const table = await tableOf(server, 2);
  const { timeMillis } = (await table.latest()).snapshot;
  expect(await table.call("getTableHealth")).toMatchObject({
    branch: "main",
    status: "healthy",
    findings: [],
    figures: { fileCount: 2, fileSizeInBytes: 200, recordCount: 10, lastCommitAt: timeMillis },
  });
});

test("a format table has no health", async () => {
  expect(await (await newFormatTable(server)).fail("getTableHealth")).toMatchObject({ status: 400 });
});

describe("small files", () => {
  test("are found when 540 are spread over 60 partitions, and compaction is the fix", async () => {
    const table = await partitioned(range(60).map((day) => added({ dt: `${day}` }, 9)));
    const [finding, ...others] = await findingsNow(table);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ kind: "smallFiles", task: "compact" });
    expect(finding.detail).toBe("540 files in 60 partitions average 100 B.");
    const name = `${table.path.database}.${table.path.table}`;
    expect(oneLine(finding.sql.flink)).toContain(`CALL sys.compact(\`table\` => '${name}'`);
    expect(oneLine(finding.sql.spark)).toContain(`CALL sys.compact(table => '${name}'`);
  });

  test("are found in a partition past the first 1,000", async () => {
    const table = await partitioned([...range(1_100).map((day) => added({ dt: `${day}` })), added({ dt: "z" }, 50)]);
    expect(await findingsNow(table)).toMatchObject([{ detail: "50 files in 1 partition average 100 B." }]);
  });

  test("are not files that are large", async () => {
    const table = await partitioned([{ ...added({ dt: "a" }, 50), fileSizeInBytes: 50 * 2 ** 28 }]);
    expect(await findingsNow(table)).toEqual([]);
  });

  test("of a branch are that branch's, and its name stays inside the SQL's literals", async () => {
    const main = await tableOf(server, 1, await newDatabase(server.admin, "a b"), "it's");
    const branch = await branchAt(main, main, "x", 1);
    await branch.commitReadable([added({}, 30)], ago(0));
    const { branch: name, findings } = await branch.call("getTableHealth");
    expect([name, await kindsNow(main)]).toEqual(["x", []]);
    expect(findings[0].sql.flink).toContain("'a b.it''s$branch_x'");
    expect(findings[0].sql.spark).toContain("'`a b`.`it\\'s$branch_x`'");
  });
});

test("small files that a streaming writer may compact are shown, but offer no job", async () => {
  const table = await newTable(server);
  await table.commitReadable([added({}, 30)], ago(0, { commitIdentifier: 7 }));
  const [finding] = await findingsNow(table);
  expect(finding).toMatchObject({ kind: "smallFiles", advice: expect.stringContaining("streaming job") });
  expect(finding).not.toHaveProperty("task");
});

test("rows that readers do not see until a compaction are a finding of their own", async () => {
  const options = { bucket: "1", "deletion-vectors.enabled": "true" };
  const table = await newTable(server, { primaryKeys: ["id"], options });
  await commitFiles(server, table, [{ level: 0 }]);
  await settle(server);
  expect((await listed(table)).findings).toMatchObject([{ kind: "uncompactedRows", task: "compact" }]);
});

describe("skew", () => {
  const fixed = { bucket: "2", "bucket-key": "id" };
  const withRows = (...rows) =>
    rows.map((recordCount, day) => ({ ...added({ dt: `d${day}` }, 2), recordCount, totalBuckets: 2 }));

  test("names the heaviest partition of all, and rescaling it as advised ends the finding", async () => {
    const table = await partitioned(withRows(...range(1_050).map(() => 1e6), 16e6), fixed);
    const [{ detail, sql }] = await findingsNow(table);
    expect(detail).toBe("dt=d1050 has 16,000,000 rows, 16 times the median for each bucket.");
    expect(oneLine(sql.flink)).toContain("',bucket_num => 32,`partition` => 'dt=d1050');");
    expect(oneLine(sql.spark)).toMatch(/',bucket_num => 32,partitions => 'dt=\\'d1050\\''\);$/);
    await table.commitReadable([{ ...added({ dt: "d1050" }), recordCount: 0, totalBuckets: 32 }], ago(0));
    expect(await findingsNow(table)).toEqual([]);
  });

  test.each([
    ["mild", fixed, withRows(1e6, 9e6, 1e6)],
    ["among tiny partitions", fixed, withRows(1, 1e5, 1)],
    ["between two partitions", fixed, withRows(1e6, 1e9)],
    ["where buckets grow by themselves", {}, withRows(1e6, 1e9, 1e6)],
  ])("is not reported when it is %s", async (_, options, statistics) => {
    expect(await findingsNow(await partitioned(statistics, options))).toEqual([]);
  });
});

describe("a consumer", () => {
  test("is stalled once a commit has waited over an hour, even past the first 25", async () => {
    const table = await writtenAt([3 * HOUR, 0, 0]);
    for (const at of range(30)) await consumerAt(table, `c${at}`, 4);
    await consumerAt(table, "zz", 1);
    const [finding, ...others] = await findingsNow(table);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ kind: "stalledConsumer", severity: "warning", consumers: ["zz"] });
    expect(finding.detail).toBe("zz has left 3 snapshots unread, the oldest for 3 hours.");
    expect(oneLine(finding.sql.flink)).toMatch(/^CALL sys.reset_consumer\(.*,consumer_id => 'zz'\);$/);
    expect(oneLine(finding.sql.spark)).toMatch(/^CALL sys.reset_consumer\(.*,consumerId => 'zz'\);$/);
  });

  test("is critical once a snapshot has expired unread, and many share a finding", async () => {
    const table = await writtenAt([0, 0]);
    await expireBelow(table, "main", 2);
    for (const at of range(15)) await consumerAt(table, `c${at}`, 1);
    const { status, findings } = await table.call("getTableHealth");
    expect([status, findings.length]).toEqual(["critical", 11]);
    expect(findings[0].detail).toContain("has expired");
    expect(findings.flatMap(({ consumers }) => consumers)).toHaveLength(15);
  });

  test("is not stalled while it is a little behind, or caught up on an idle table", async () => {
    const [busy, idle] = [await writtenAt([50 * MINUTE]), await writtenAt([20 * DAY])];
    await consumerAt(busy, "etl", 1);
    await consumerAt(idle, "etl", 2);
    expect([await kindsNow(busy), await kindsNow(idle)]).toEqual([[], []]);
  });

  test("is ahead if it waits for a later snapshot than the next", async () => {
    const table = await writtenAt([0]);
    await table.files.write("consumer/consumer-etl", '{"nextSnapshot":4611686018427387905}');
    const [finding] = await findingsNow(table);
    expect(finding).toMatchObject({ kind: "consumerAhead", severity: "critical", consumers: ["etl"] });
    expect(finding.detail).toContain("etl (at 4611686018427387905)");
  });

  test("whose file is damaged leaves the table's health unknown", async () => {
    const table = await writtenAt([0]);
    await table.files.write("consumer/consumer-etl", "{");
    const { status, findings } = await table.call("getTableHealth");
    expect([status, findings[0]?.consumers]).toEqual(["unknown", ["etl"]]);
  });
});

test("snapshots pile up by the table's own retention", async () => {
  const table = await writtenAt(
    range(31).map(() => 2 * DAY),
    {},
  );
  const [finding] = await findingsNow(table);
  expect(finding).toMatchObject({ kind: "snapshotsPilingUp", task: "expireSnapshots" });
  expect(oneLine(finding.sql.spark)).toMatch(/^CALL sys.expire_snapshots\(.*,max_deletes => 21\);$/);

  await table.alter({ action: "setOption", key: "changelog.num-retained.min", value: "100" });
  expect((await findingsNow(table))[0]).not.toHaveProperty("sql");
  await table.alter({ action: "setOption", key: "snapshot.time-retained", value: "7 d" });
  expect(await findingsNow(table)).toEqual([]);
});

describe("commits", () => {
  const every = (pause, times, until) => range(times).map((at) => until + (times - 1 - at) * pause);

  test("have stopped once the table's usual pause is long past, though compaction goes on", async () => {
    const table = await writtenAt(every(HOUR, 8, 4 * HOUR));
    await table.commitReadable([], ago(0, { commitKind: "COMPACT" }));
    const [finding] = await findingsNow(table);
    expect(finding).toMatchObject({ kind: "commitsStopped", detail: expect.stringContaining("at most 1 hour apart") });
    await table.commitReadable([], ago(0));
    expect(await findingsNow(table)).toEqual([]);
  });

  test("are missed even after their snapshots have expired", async () => {
    const table = await newTable(server);
    for (const [at, age] of every(DAY, 7, 4 * DAY).entries()) {
      await table.commitReadable([], ago(age));
      await expireBelow(table, "main", at + 1);
      await settle(server);
    }
    expect(kindsOf(await listed(table))).toEqual(["commitsStopped"]);
  });

  test.each([
    ["a single load", [3 * DAY]],
    ["a burst", every(5 * MINUTE, 12, 3 * DAY)],
    ["two bursts", [...every(MINUTE, 5, 9 * DAY), ...every(MINUTE, 5, 3 * DAY)]],
    ["a daily job that is a day late", every(DAY, 8, 2 * DAY)],
    ["nights without work", range(6).flatMap((day) => every(HOUR, 2, (5 - day) * DAY + 20 * HOUR))],
    ["a table that was retired long ago", every(HOUR, 8, 40 * DAY)],
  ])("are not missed after %s", async (_, ages) => {
    expect(await findingsNow(await writtenAt(ages))).toEqual([]);
  });
});

describe("missing files", () => {
  test.each([
    ["the head", () => "snapshot/snapshot-1"],
    ["the schema", () => "schema/schema-0"],
    ["a manifest list", ({ deltaManifestList }) => `manifest/${deltaManifestList}`],
  ])("are critical: %s", async (_, pathOf) => {
    const table = await tableOf(server, 1);
    const path = pathOf((await table.latest()).snapshot);
    await table.files.delete(path);
    const { status, findings } = await table.call("getTableHealth");
    expect([status, findings[0].kind]).toEqual(["critical", "missingFiles"]);
    expect(findings[0].detail).toContain(path.split("/")[0]);
  });

  test("include a data file, and the sweep keeps saying so", async () => {
    const file = record("file", { _FILE_NAME: "string", _FILE_SIZE: "long", _ROW_COUNT: "long" });
    const schema = record("entry", { _KIND: "int", _PARTITION: "bytes", _TOTAL_BUCKETS: "int", _FILE: file });
    const _FILE = { _FILE_NAME: "data-1.parquet", _FILE_SIZE: 4, _ROW_COUNT: 14 };
    const manifest = avroFile(schema, [{ _KIND: 0, _PARTITION: Buffer.alloc(12), _TOTAL_BUCKETS: 1, _FILE }]);
    const files = { ...tableFiles(), "manifest/files": manifest, "bucket-0/data-1.parquet": "data" };
    const table = await adopt(server, "import", files);
    expect(await findingsNow(table)).toEqual([]);

    await table.files.delete("bucket-0/data-1.parquet");
    expect((await findingsNow(table))[0].detail).toContain("lacks 1 data file of the newest snapshot, such as data-1");
    await table.alter({ action: "setOption", key: "a", value: "b" });
    await settle(server);
    expect(kindsOf(await listed(table))).toEqual(["missingFiles"]);
  });
});

test("manifests that cannot be read make a table unknown, and not healthy", async () => {
  const table = await adopt(server, "register", { ...tableFiles(), "manifest/files": "not Avro" });
  expect(await table.call("getTableHealth")).toMatchObject({ status: "unknown", findings: [{ kind: "notChecked" }] });
});

test("maintenance is failing from a failed job until one succeeds", async () => {
  const table = await tableOf(server, 30);
  const { db } = server.services;
  const ended = (state, endedAt) =>
    db.insert(jobs).values({
      id: randomUUID(),
      catalogId: randomUUID(),
      tableId: table.id,
      branchId: sql`(select id from branches where table_id = ${table.id})`,
      branch: "main",
      task: "compact",
      requestedBy: "admin",
      state,
      attempts: 3,
      cause: '"Out of memory."',
      createdAt: endedAt,
      endedAt,
    });
  await ended("failed", 1);
  await ended("cancelled", 2);
  expect((await findingsNow(table))[0]).toMatchObject({
    kind: "maintenanceFailing",
    detail: "Compaction failed after 3 attempts: Out of memory.",
    task: "compact",
  });
  await ended("succeeded", 3);
  expect(await kindsNow(table)).toEqual(["smallFiles"]);
});
