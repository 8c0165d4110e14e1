import { describe, expect, test } from "vitest";
import { fieldIds } from "../../../src/paimon/types/field-ids.ts";
import {
  checkMatchesStored,
  columnsOf,
  create,
  ENV,
  fieldsOf,
  newSchema,
  refusal,
  replacementSchema,
  row,
} from "./tables.ts";

const COLUMNS = { k: "INT", p: "STRING", v: "DOUBLE" };
const EVOLVING = { "row-tracking.enabled": "true", "data-evolution.enabled": "true" };

describe("a new table", () => {
  test("takes its keys from options, and its key columns become NOT NULL", () => {
    const schema = create(COLUMNS, { "primary-key": "k, p", partition: "p" });
    expect(schema).toMatchObject({ id: 0, primaryKeys: ["k", "p"], partitionKeys: ["p"], timeMillis: 1000 });
    expect(schema.options).toEqual({});
    expect(columnsOf(schema)).toEqual(["k INT NOT NULL", "p STRING NOT NULL", "v DOUBLE"]);
  });

  test("has nullable keys on request", () => {
    expect(columnsOf(create({ k: "INT NOT NULL" }, { "primary-key": "k", "primary-key.nullable": "true" }))).toEqual([
      "k INT",
    ]);
  });

  test("overrides the catalog's defaults, with Python's values turned into text", () => {
    const input = {
      fields: fieldsOf(COLUMNS),
      primaryKeys: ["k"],
      options: { bucket: 4, "write-only": true, a: null, b: 2n ** 62n },
    };
    const { options } = newSchema(input, { ...ENV, defaults: { bucket: "1", a: "kept" } });
    expect(options).toEqual({ bucket: "4", "write-only": "true", a: "kept", b: "4611686018427387904" });
  });

  test("keeps the options of engines, and keys that are special in JavaScript", () => {
    const text = '{"schema.watermark.0.rowtime":"p","path":"s3://b/t/","__proto__":"x","constructor":"y"}';
    expect(JSON.stringify(create(COLUMNS, JSON.parse(text)).options)).toBe(text);
  });

  test("keeps its field ids unless they collide or belong to system fields", () => {
    const withIds = (outer, inner) =>
      newSchema(
        { fields: [{ id: outer, name: "r", type: { type: "ROW", fields: [{ id: inner, name: "x", type: "INT" }] } }] },
        ENV,
      );
    expect(fieldIds(withIds(5, 9).fields)).toEqual([5, 9]);
    expect(withIds(5, 9).highestFieldId).toBe(9);
    expect(fieldIds(withIds(3, 3).fields)).toEqual([0, 1]);
    expect(fieldIds(withIds(3, 2 ** 31 - 2).fields)).toEqual([0, 1]);
  });

  test("turns comment directives into types and options", () => {
    const schema = create(
      {
        k: "INT",
        a: ["BYTES", "__BLOB_FIELD; photo"],
        b: ["BYTES ARRAY", "__BLOB_FIELD"],
        v: ["FLOAT ARRAY", "__VECTOR_FIELD;3"],
      },
      EVOLVING,
    );
    expect(columnsOf(schema)).toEqual(["k INT", "a BLOB", "b ARRAY<BLOB>", "v VECTOR<FLOAT, 3>"]);
    expect(schema.fields.map((field) => field.description)).toEqual([undefined, "photo", undefined, undefined]);
    expect(schema.options).toEqual({ ...EVOLVING, "blob-field": "a,b", "vector-field": "v" });
  });

  test("may use a file format that comes as a plug-in", () => {
    expect(create(COLUMNS, { "file.format": "lance" }).options).toEqual({ "file.format": "lance" });
  });

  test.each([
    [{ bucket: "abc" }, `"abc" for option 'bucket'`],
    [{ "merge-engine": "nope" }, "one of deduplicate, partial-update"],
    [{ "ignore-delete": "max" }, "true or false"],
    [{ "first-row.ignore-delete": "1" }, "true or false"],
    [{ "snapshot.time-retained": "1 week" }, "a duration"],
    [{ "target-file-size": "1.5 gb" }, "a size"],
    [{ type: "view" }, "Unknown table type 'view'"],
    [{ "auto-create": "true" }, "auto-create property should be false"],
    [{ "primary-key": "nope" }, "'nope', which is not a column"],
    [{ partition: "p,p" }, "'p' twice"],
    [{ "primary-key": "p", partition: "p" }, "should not be same with partition fields"],
    [{ bucket: "0" }, "greater than 0"],
    [{ bucket: "2" }, "define a 'bucket-key'"],
    [{ "bucket-key": "k" }, "with bucket = -1"],
    [{ "primary-key": "k", bucket: "2", "bucket-key": "v" }, "part of the primary key"],
    [{ "changelog-producer": "input" }, "Can not set changelog-producer on table without primary keys"],
    [{ "data-evolution.enabled": "true" }, "'data-evolution.enabled' = 'true' needs 'row-tracking.enabled' = 'true'"],
    [{ "sequence.field": "nope" }, "'nope' can not be found"],
    [
      { "primary-key": "k", "merge-engine": "aggregation", "fields.v.aggregate-function": "avg" },
      "Unknown aggregate function 'avg'",
    ],
    [
      {
        "primary-key": "k",
        "merge-engine": "aggregation",
        "fields.p.aggregate-function": "sum",
        "force-lookup": "true",
      },
      "sum does not fit column p",
    ],
    [
      { "primary-key": "k", "merge-engine": "partial-update", "fields.v.aggregate-function": "sum" },
      "Must use sequence group",
    ],
    [{ "snapshot.num-retained.max": "5" }, "they are 10 and 5"],
    [{ "scan.mode": "from-timestamp" }, "needs exactly one of"],
    [{ "scan.fallback-branch": "b" }, "the branch 'b' does not exist"],
    [{ "file.format": "xml" }, "Unknown file format 'xml'"],
    [{ "file-index.bsi.columns": "p" }, "not supported by the 'bsi' index"],
    [{ "blob-field": "p" }, "must be of type BLOB"],
    [{ "fields.p.map.storage-layout": "default" }, "needs a MAP column"],
  ])("with the options %j is refused: %s", (options, message) => {
    expect(refusal(() => create(COLUMNS, options))).toMatchObject({
      kind: "invalid",
      message: expect.stringContaining(message),
    });
  });

  test.each([
    [{ _KEY_a: "INT" }, {}, "is reserved"],
    [{ a: "INT", r: row({ x: "INT" }) }, { partition: "r" }, "ROW in partition field r"],
    [{ a: "INT", b: "BLOB" }, {}, "needs 'data-evolution.enabled'"],
    [{ a: "INT", r: row({ b: "BLOB" }) }, EVOLVING, "nests a BLOB too deeply"],
    [{ a: ["INT", "__BLOB_FIELD"] }, {}, "must be of type BYTES"],
    [{ a: ["BYTES", "__BLOBBY"] }, {}, "Unsupported directive"],
    [{ t: "TIMESTAMP(9)" }, { "file.format": "avro" }, "avro format cannot hold column t"],
    [{ t: "TIMESTAMP(9)" }, { "metadata.iceberg.storage": "table-location" }, "precision from 3 to 6"],
  ])("with the columns %j and options %j is refused: %s", (columns, options, message) => {
    expect(refusal(() => create(columns, options)).message).toContain(message);
  });

  test("cannot give its keys twice", () => {
    expect(() => create(COLUMNS, { "primary-key": "k" }, { primaryKeys: ["k"] })).toThrow("at the same time");
  });
});

describe("other kinds of table", () => {
  const format = (options) => create({ rowkind: "STRING", p: "INT" }, { type: "format-table", ...options });

  test("a format table is free of the rules for Paimon's own files", () => {
    expect(format({ "file.format": "text", partition: "p", bucket: "2" }).partitionKeys).toEqual(["p"]);
  });

  test.each([
    [{ "primary-key": "p" }, "Cannot define primary-key for format table."],
    [{ "file.format": "avro" }, "cannot have the format 'avro'"],
    [{ "file.format": "CSV", "csv.field-delimiter": "" }, "csv.field-delimiter must not be empty."],
    [{ "query-auth.enabled": "true" }, "not supported on a format-table"],
    [{ "metastore.partitioned-table": "true", "format-table.implementation": "engine" }, "catalog-managed partitions"],
  ])("a format table with %j is refused: %s", (options, message) => {
    expect(refusal(() => format(options)).message).toContain(message);
  });

  test("an object table has fixed columns, whatever was sent", () => {
    const names = create({ mine: "INT" }, { type: "Object-Table" }).fields.map((field) => field.name);
    expect(names).toEqual(["path", "name", "length", "mtime", "atime", "owner"]);
  });

  test.each(["lance-table", "iceberg-table"])("a %s needs no columns", (type) => {
    expect(create({}, { type })).toMatchObject({ fields: [], highestFieldId: -1 });
  });
});

describe("a replacement", () => {
  const current = { ...create(COLUMNS, { partition: "p" }), id: 3 };
  const replace = (options) =>
    replacementSchema(current, { fields: fieldsOf({ p: "STRING", n: "INT" }), options }, ENV);

  test("is the next schema, and never lowers the highest field id", () => {
    const next = replace({ partition: "p" });
    expect(next).toMatchObject({ id: 4, highestFieldId: 2 });
    expect(columnsOf(next)).toEqual(["p STRING", "n INT"]);
  });

  test("with other partition keys, or of another kind, is unsupported", () => {
    expect(refusal(() => replace({}))).toMatchObject({
      kind: "unsupported",
      message: expect.stringContaining("partition keys"),
    });
    expect(refusal(() => replace({ partition: "p", type: "format-table" })).kind).toBe("unsupported");
  });

  test("that is also invalid is reported as invalid, so that Spark does not drop the table", () => {
    expect(refusal(() => replace({ bucket: "abc" })).kind).toBe("invalid");
  });
});

describe("an external table over existing files", () => {
  const stored = create(COLUMNS, { "primary-key": "k,p", partition: "p", bucket: "2" });

  test.each([
    { fields: [], options: { path: "/t", owner: "someone" } },
    { fields: fieldsOf(COLUMNS), options: { "primary-key": "k,p", bucket: 2 } },
    { ...stored, fields: stored.fields.map((field) => ({ ...field, id: field.id + 10 })) },
  ])("may repeat any part of their schema: %#", (input) => {
    expect(() => checkMatchesStored(input, stored)).not.toThrow();
  });

  test.each([
    [{ fields: fieldsOf({ k: "INT" }) }, "its columns are"],
    [{ ...stored, partitionKeys: ["k"] }, "its partition keys are [p]"],
    [{ ...stored, primaryKeys: ["p", "k"] }, "its primary key is [k, p]"],
    [{ fields: [], options: { bucket: "3" } }, "option 'bucket' differs"],
  ])("may not contradict it: %#", (input, message) => {
    expect(refusal(() => checkMatchesStored(input, stored)).message).toContain(message);
  });

  test("may name only its keys", () => {
    expect(() => checkMatchesStored({ fields: [], partitionKeys: ["p"] }, stored)).not.toThrow();
  });
});
