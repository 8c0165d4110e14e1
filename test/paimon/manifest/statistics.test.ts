import { setImmediate } from "node:timers/promises";
import avro from "avsc";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { emptyManifestList, readStatistics, truncationSnapshot } from "../../../src/paimon/manifest/index.ts";
import { readAvro } from "../../../src/runtime/avro.ts";
import { NULL_NAME, partitionedBy, refusal, SEEDED, SNAPSHOT } from "../format-fixtures.ts";
import { avroFile, COMPRESSORS, collect, record } from "./avro-files.ts";

const LIST = record("list", { _FILE_NAME: "string", _NUM_ADDED_FILES: "long", _NUM_DELETED_FILES: "long" });
const MANIFEST = record("entry", {
  _KIND: "int",
  _PARTITION: "bytes",
  _TOTAL_BUCKETS: "int",
  _FILE: record("file", {
    _FILE_SIZE: "long",
    _ROW_COUNT: "long",
    _EXTRA_FILES: { type: "array", items: "string" },
    _CREATION_TIME: ["null", { type: "long", logicalType: "timestamp-millis" }],
  }),
});
const BY_DAY = partitionedBy({ day: "INT" });
const NO_NULLS = "0000000000000000";

const row = (count, hex) => Buffer.from(count.toString(16).padStart(8, "0") + hex.replaceAll(" ", ""), "hex");
const day = (value) => row(1, `${NO_NULLS} 0${value}00000000000000`);

function entry(partition, { kind = 0, rows = 1n, time = 1n, buckets = -1 } = {}) {
  const file = { _FILE_SIZE: 100n, _ROW_COUNT: rows, _EXTRA_FILES: ["index"], _CREATION_TIME: time };
  return { _KIND: kind, _PARTITION: partition, _TOTAL_BUCKETS: buckets, _FILE: file };
}

/** The last manifest is the snapshot's delta, and the others are its base. */
function filesOf(manifests, codec = "zstandard") {
  const metas = manifests.map((entries, at) => ({
    _FILE_NAME: `manifest-${at}`,
    _NUM_ADDED_FILES: entries.filter(({ _KIND }) => _KIND === 0).length,
    _NUM_DELETED_FILES: entries.filter(({ _KIND }) => _KIND !== 0).length,
  }));
  return new Map([
    [SNAPSHOT.baseManifestList, avroFile(LIST, metas.slice(0, -1), codec)],
    [SNAPSHOT.deltaManifestList, avroFile(LIST, metas.slice(-1), codec)],
    ...manifests.map((entries, at) => [`manifest-${at}`, avroFile(MANIFEST, entries, codec)]),
  ]);
}

function statistics(files, schema = BY_DAY, snapshot = SNAPSHOT) {
  return readStatistics(snapshot, schema, async (name) => files.get(name) ?? new Uint8Array(), readAvro);
}

describe("statistics from manifests", () => {
  it("are the files added less the files deleted, without emptied partitions", async () => {
    const big = 2n ** 60n + 1n;
    const base = [entry(day(1), { buckets: 2, time: 9n }), entry(day(2)), entry(day(1), { rows: big, time: null })];
    const delta = [entry(day(1), { buckets: 4 }), entry(day(1), { kind: 1, buckets: 2 }), entry(day(2), { kind: 1 })];
    expect(await statistics(filesOf([base, delta]))).toEqual([
      {
        name: "day=1",
        spec: { day: "1" },
        recordCount: big + 1n,
        fileSizeInBytes: 200n,
        fileCount: 2n,
        lastFileCreationTime: 9n,
        totalBuckets: 4,
      },
    ]);
  });

  it("are one nameless entry for an unpartitioned table", async () => {
    const found = await statistics(filesOf([[entry(row(0, NO_NULLS))]]), partitionedBy({}));
    expect(found).toMatchObject([{ name: "", spec: {}, fileCount: 1n }]);
  });

  it.each([
    ["STRING", "c3a9000000000082", "é"],
    ["STRING", "0900000010000000 efbbbf6162636465 6600000000000000", "\ufeffabcdef"],
    ["BYTES", "6162000000000082", "ab"],
    ["BOOLEAN", "0100000000000000", "true"],
    ["TINYINT", "8000000000000000", "-128"],
    ["SMALLINT", "fdff000000000000", "-3"],
    ["BIGINT", "0000000000000080", "-9223372036854775808"],
    ["FLOAT", "cdcccc3d00000000", "0.1"],
    ["DOUBLE", "000000000000f83f", "1.5"],
    ["DECIMAL(18, 2)", "fbffffffffffffff", "-0.05"],
    ["DECIMAL(19, 2)", "0200000010000000 ff00000000000000 0000000000000000", "-2.56"],
    ["DATE", "ffffffff00000000", "-1"],
    ["TIME(3)", "e803000000000000", "1000"],
    ["TIMESTAMP(3)", "ffffffffffffffff", "1969-12-31T23:59:59.999"],
    ["TIMESTAMP(9) WITH LOCAL TIME ZONE", "0700000010000000 e803000000000000", "1970-01-01T00:00:01.000000007"],
  ])("name a partition by a %s (%#)", async (type, hex, value) => {
    const found = await statistics(filesOf([[entry(row(1, NO_NULLS + hex))]]), partitionedBy({ p: type }));
    expect(found.map(({ spec }) => spec)).toEqual([{ p: value }]);
  });

  it("join null and blank text, which have one name", async () => {
    const rows = [row(1, `0001000000000000 ${NO_NULLS}`), row(1, `${NO_NULLS} 2000000000000081`)];
    const found = await statistics(
      filesOf([rows.map((partition) => entry(partition))]),
      partitionedBy({ p: "STRING" }),
    );
    expect(found).toMatchObject([{ spec: { p: NULL_NAME }, fileCount: 2n }]);
  });

  it("find the null bits and slots of a row with more than 56 keys", async () => {
    const schema = partitionedBy(Object.fromEntries(Array.from({ length: 57 }, (_, at) => [`k${at}`, "INT"])));
    const wide = row(57, `${NO_NULLS} 0100000000000000 ${"0500000000000000".repeat(57)}`);
    const [{ spec }] = await statistics(filesOf([[entry(wide)]]), schema);
    expect(Object.values(spec)).toEqual([...Array(56).fill("5"), NULL_NAME]);
  });

  it("are read a few files at a time", async () => {
    const files = filesOf(Array.from({ length: 20 }, () => [entry(day(1))]));
    let [open, most] = [0, 0];
    async function read(name) {
      most = Math.max(most, ++open);
      await setImmediate();
      open--;
      return files.get(name);
    }
    expect(await readStatistics(SNAPSHOT, BY_DAY, read, readAvro)).toMatchObject([{ fileCount: 20n }]);
    expect(most).toBe(4);
  });

  it("fail with storage's own error", async () => {
    const outage = new Error("outage");
    await expect(readStatistics(SNAPSHOT, BY_DAY, () => Promise.reject(outage), readAvro)).rejects.toBe(outage);
  });

  it.each(["../secret", "a/b", "a\\b", "..", "", "a%2Fb", "a\0"])("are never read from %j", async (name) => {
    const files = filesOf([[entry(day(1))]]);
    const plain = refusal("not a plain file name");
    await expect(statistics(files, BY_DAY, { ...SNAPSHOT, baseManifestList: name })).rejects.toThrow(plain);
    const meta = { _FILE_NAME: name, _NUM_ADDED_FILES: 1, _NUM_DELETED_FILES: 0 };
    await expect(statistics(files.set(SNAPSHOT.baseManifestList, avroFile(LIST, [meta])))).rejects.toThrow(plain);
  });

  it("are refused when a file ends between two blocks", async () => {
    const files = filesOf([[entry(day(1)), entry(day(2))]]);
    const sized = { ...SNAPSHOT, deltaManifestListSize: 9999 };
    await expect(statistics(files, BY_DAY, sized)).rejects.toThrow(refusal("of 9999 bytes"));
    files.set("manifest-0", avroFile(MANIFEST, [entry(day(1))]));
    await expect(statistics(files)).rejects.toThrow(refusal("manifest-0 cannot be read: it has 1 of 2 entries"));
  });

  it("are refused when the rows are not of the table's partition keys", async () => {
    await expect(statistics(filesOf([[entry(row(0, NO_NULLS))]]))).rejects.toThrow(refusal("has 1 partition keys"));
  });

  it("are read or refused, whatever the damage", async () => {
    const entries = [entry(row(1, `${NO_NULLS} 0800000010000000 6162636465666768`))];
    const tables = Object.keys(COMPRESSORS).map((codec) => filesOf([entries], codec));
    const edits = fc.array(fc.tuple(fc.oneof(fc.nat(70), fc.nat(900)), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const target = fc.constantFrom("manifest-0", SNAPSHOT.deltaManifestList);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...tables), target, edits, async (files, name, changes) => {
        const bytes = Buffer.from(files.get(name));
        for (const [back, value] of changes) bytes[bytes.length - 1 - (back % bytes.length)] = value;
        await statistics(new Map(files).set(name, bytes), partitionedBy({ p: "STRING" })).catch((error) =>
          expect(error).toEqual(refusal("manifest")),
        );
      }),
      SEEDED,
    );
  });
});

describe("a truncation", () => {
  const names = { base: "manifest-list-a", delta: "manifest-list-b" };
  const env = { now: 5, uuid: "new", schemaId: 2 };

  it("writes a manifest list that another Avro reader finds empty", async () => {
    const decoder = new avro.streams.BlockDecoder();
    const header = new Promise((resolve) => decoder.on("metadata", resolve));
    expect(await collect(decoder.end(emptyManifestList()))).toEqual([]);
    expect((await header).fields.map(({ name }) => name)).toContain("_PARTITION_STATS");
  });

  it("has no statistics", async () => {
    const files = new Map(Object.values(names).map((name) => [name, emptyManifestList()]));
    expect(await statistics(files, BY_DAY, truncationSnapshot(SNAPSHOT, names, env))).toEqual([]);
  });

  it("carries on the watermark and row ids, and nothing that describes the old files", () => {
    const carried = { watermark: -9223372036854775808n, nextRowId: 12 };
    const head = { ...SNAPSHOT, ...carried, indexManifest: "i", statistics: "s", changelogManifestList: "c" };
    expect(truncationSnapshot(head, names, env)).toStrictEqual({
      ...carried,
      version: 3,
      uuid: "new",
      id: 8,
      schemaId: 2,
      baseManifestList: names.base,
      baseManifestListSize: emptyManifestList().length,
      deltaManifestList: names.delta,
      deltaManifestListSize: emptyManifestList().length,
      commitUser: "new",
      commitIdentifier: 9223372036854775807n,
      commitKind: "OVERWRITE",
      timeMillis: 5,
      totalRecordCount: 0,
      deltaRecordCount: -12n,
      operation: "TRUNCATE",
    });
  });
});
