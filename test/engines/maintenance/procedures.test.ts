import { utimesSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { branchAt } from "../../support/history.ts";
import { useServer } from "../../support/server.ts";
import { newDatabase, newTable } from "../../support/tables.ts";
import { ENGINES, perform, usePypaimon } from "./procedures/support.ts";

const server = useServer({ storage: undefined });
const rowsOf = usePypaimon(server);

const HOUR = 3_600_000;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const fields = (types) => Object.entries(types).map(([name, type], id) => ({ id, name, type }));
const filesIn = async (table) => Number((await table.latest()).fileCount);
const numbered = async (table, folder) => (await table.files.list(folder)).filter((file) => file.includes("-"));

describe.each(ENGINES)("$kind", (engine) => {
  const run = (table, task, more = {}) => perform(server, engine, table, { task, ...more });

  test("each task does its own work and no other, on a table with a hostile name", async () => {
    const options = {
      bucket: "1",
      "snapshot.num-retained.min": "1",
      "snapshot.num-retained.max": "2",
      "partition.expiration-time": "1 d",
      "partition.expiration-check-interval": "0 s",
      "end-input.check-partition-expire": "true",
      "consumer.expiration-time": "1 s",
      "tag.automatic-creation": "batch",
    };
    const database = await newDatabase(server.admin, `${engine.kind}'s \`d\` \\n,a;b=é "x"`);
    const schema = { primaryKeys: ["id", "dt"], partitionKeys: ["dt"], options };
    const table = await newTable(server, schema, database, "t.'; -- `\\u0041` /* 表.*");
    const rows = await rowsOf(table, [[[9, "old", "2001-01-01"]], ...times(3, (id) => [[id, "new", "2999-01-01"]])]);
    const brief = ["brief", "it's é"];
    for (const tagName of brief) await table.call("createTag", { body: { tagName, timeRetained: "1 ms" } });
    await table.call("createTag", { body: { tagName: "kept" } });
    await table.call("resetConsumer", { body: { consumerId: "idle", nextSnapshotId: 4 } });
    const age = (path, hours) => {
      const time = new Date(Date.now() - hours * HOUR);
      utimesSync(`${fileURLToPath(table.root)}/${path}`, time, time);
    };
    age("consumer/consumer-idle", 1);
    const before = await table.call("getTable");

    await run(table, "compact");
    await run(table, "compactManifests");
    expect(await filesIn(table)).toBe(2);
    expect(await rowsOf(table)).toEqual(rows);
    expect(await numbered(table, "snapshot")).toEqual(times(6, (index) => `snapshot-${index + 1}`));
    expect(await table.files.list("tag")).toEqual(["tag-brief", "tag-it's é", "tag-kept"]);
    expect(await table.files.list("consumer")).toEqual(["consumer-idle"]);

    expect(await run(table, "expireTags", { tags: brief })).toEqual({ count: 2 });
    expect(await run(table, "expirePartitions")).toEqual({ count: 1 });
    expect(await table.files.list("tag")).toEqual(["tag-kept"]);
    expect(await numbered(table, "snapshot")).toHaveLength(7);

    expect(await run(table, "expireSnapshots", { maxDeletes: 2 })).toEqual({ count: 2 });
    // The consumer has yet to read snapshot 4.
    expect(await run(table, "expireSnapshots", { maxDeletes: 100 })).toEqual({ count: 1 });

    const bucket = "dt=2999-01-01/bucket-0";
    for (const [name, hours] of Object.entries({ orphan: 24 + 27, uncommitted: 23.9 })) {
      await table.files.write(`${bucket}/data-${name}.parquet`, "12345");
      age(`${bucket}/data-${name}.parquet`, hours);
    }
    expect(await run(table, "removeOrphans", { olderThan: Date.now() - 24 * HOUR })).toEqual({ files: 1, bytes: 5 });
    expect(await table.files.list(bucket)).toContain("data-uncommitted.parquet");
    expect(await rowsOf(table)).toEqual(rows.slice(0, 3));
    expect(await table.call("getTable")).toMatchObject({ schemaId: before.schemaId, schema: before.schema });
  });

  test("compaction reaches the chosen partitions, whatever their values, and no others", async () => {
    const texts = ["007", "1e3", "null", "a,n=0;s=b", " padded ", "é 表", "a-b", "x--y", `$${"{env:HOME}"}`, null];
    const partitions = [...texts.map((text, index) => [text, index - 1]), ["007", null], ["7", -1], ["b", 0]];
    const schema = { fields: fields({ id: "INT", s: "STRING", n: "INT" }), partitionKeys: ["s", "n"] };
    const table = await newTable(server, { ...schema, options: { "compaction.min.file-num": "2" } });
    const rows = await rowsOf(
      table,
      times(2, (batch) => partitions.map((values, index) => [batch * 100 + index, ...values])),
    );
    const listed = async () => (await table.call("listPartitions")).partitions;
    const isSpared = ({ spec }) => ["7", "b"].includes(spec.s);

    await run(table, "compact", {
      partitions: (await listed()).filter((one) => !isSpared(one)).map(({ spec }) => spec),
    });
    const after = await listed();
    expect(after.map((one) => [one.spec, one.fileCount])).toEqual(
      after.map((one) => [one.spec, isSpared(one) ? 2 : 1]),
    );
    expect(await rowsOf(table)).toEqual(rows);
  });

  test("a branch is compacted alone, and a large healthy file is not rewritten", async () => {
    const main = await newTable(server, { primaryKeys: ["id"], options: { bucket: "1", "target-file-size": "32 kb" } });
    await rowsOf(main, [times(5_000, (id) => [id, crypto.randomUUID(), ""])]);
    await run(main, "compact");
    const branch = await branchAt(main, main, "it's a.b", 2);
    const rows = await rowsOf(
      branch,
      times(3, (id) => [[id, "changed", ""]]),
    );
    await run(branch, "compact");
    expect(await filesIn(branch)).toBe((await filesIn(main)) + 1);
    expect(await rowsOf(branch)).toEqual(rows);
    expect((await main.latest()).snapshot.id).toBe(2);
  });
});
