import { deflateRawSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readAvro } from "../../src/runtime/avro.ts";
import { avroFile, COMPRESSORS, collect, container, LONG, record } from "../paimon/manifest/avro-files.ts";

const SCHEMA = record("row", {
  id: "long",
  time: ["null", { type: "long", logicalType: "timestamp-millis" }],
  counts: { type: "array", items: ["null", "long"] },
  inner: ["null", record("inner", { text: "string" })],
});
const ROWS = [
  { id: 2n ** 63n - 1n, time: -(2n ** 63n), counts: [null, 2n ** 53n + 1n], inner: { text: "é" } },
  { id: 0n, time: null, counts: [], inner: null },
];

const read = (bytes) => collect(readAvro(bytes));

describe("an Avro container", () => {
  it.each(Object.keys(COMPRESSORS))("is read exactly with the codec %s", async (codec) => {
    expect(await read(avroFile(SCHEMA, ROWS, codec))).toEqual(ROWS);
  });

  it("is read in every type that Avro has", async () => {
    const schema = {
      ...record("all", {
        flag: "boolean",
        least: "int",
        ratio: "float",
        exact: "double",
        kind: { type: "enum", name: "kind", symbols: ["A", "B"] },
        hash: { type: "fixed", name: "other.hash", size: 2 },
        again: { type: "map", values: "other.hash" },
        next: ["null", "all"],
        last: "lake.kind",
      }),
      namespace: "lake",
    };
    const hash = Buffer.of(1, 2);
    const leaf = { flag: true, least: -(2 ** 31), ratio: 0.5, exact: 0.1, kind: "B", hash, last: "A" };
    const rows = [{ ...leaf, again: { a: hash }, next: { ...leaf, again: {}, next: null } }];
    expect(await read(avroFile(schema, rows))).toEqual(rows);
  });

  it("is read where an array's blocks give their sizes", async () => {
    const blocks = Buffer.of(3, 4, 2, 4, 2, 6, 0);
    expect(await read(container({ type: "array", items: "int" }, "null", [[1, blocks]]))).toEqual([[1, 2, 3]]);
  });

  it("is read from a Zstandard frame of several blocks, whatever window that claims", async () => {
    const frame = Buffer.from("28b52ffd00a0" + "1a000002" + "09000004", "hex");
    expect(await read(container("long", "zstandard", [[4, frame]]))).toEqual([1n, 1n, 1n, 2n]);
  });

  const endless = Buffer.concat([LONG.toBuffer(2 ** 31), Buffer.from([0])]);
  const doubling = Array.from({ length: 60 }).reduce(
    (inner, _, level) => record(`r${level + 1}`, { a: inner, b: `r${level}` }),
    record("r0", { a: "null" }),
  );

  it.each([
    ["is of another format", () => Buffer.from("ORC\x01 and so on"), "not an Avro file"],
    ["is cut short", () => avroFile(SCHEMA, ROWS).subarray(0, -1), "cut short"],
    ["has a damaged block end", () => Buffer.concat([avroFile(SCHEMA, ROWS).subarray(0, -1), Buffer.of(0)]), "not end"],
    ["fails a checksum", () => container("int", "snappy", [[1, Buffer.from("01000200000000", "hex")]]), "checksum"],
    ["has an unknown codec", () => container("long", "constructor", []), '"constructor" is not one of'],
    ["claims endless records", () => container("null", "null", [[2 ** 50, Buffer.of(0)]]), "more records"],
    [
      "claims an endless array",
      () => container({ type: "array", items: "int" }, "null", [[1, endless]]),
      "more values",
    ],
    ["claims endless metadata", () => Buffer.concat([Buffer.from("Obj\x01"), endless]), "more values"],
    ["has a schema that doubles at each level", () => container(doubling, "null", [[1, endless]]), "more values"],
    ["names an unknown type", () => container("constructor", "null", []), 'unknown type "constructor"'],
    ["picks a branch that is not there", () => container(["null"], "null", [[1, Buffer.of(2)]]), "none of those"],
    ["has an endless number", () => container("long", "null", [[1, Buffer.alloc(11, 255)]]), "longer than 64 bits"],
    ["inflates too far", () => container("int", "deflate", [[1, deflateRawSync(Buffer.alloc(2 ** 26 + 1))]]), "larger"],
  ])("is refused if it %s", async (_, file, cause) => {
    await expect(read(file())).rejects.toThrow(cause);
  });
});
