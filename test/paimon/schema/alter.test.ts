import { describe, expect, test } from "vitest";
import { fieldIds } from "../../../src/paimon/types/field-ids.ts";
import { alter, alterEmpty, alterSchema, change, columnsOf, create, refusal, row } from "./tables.ts";

const { add, byDefault, comment, drop, move, nullable, remove, rename, retype, set } = change;
const KEYS = { "primary-key": "k,dt", partition: "dt" };
const flat = create({ k: "INT", dt: "STRING", col1: "DOUBLE", b: "INT" }, { ...KEYS, bucket: "2" });
const nested = create({
  r: row({ x: "INT", y: "INT" }),
  l: { type: "ARRAY", element: row({ x: "INT" }) },
  m: { type: "MAP", key: "INT", value: "INT ARRAY" },
});
const namesOf = (schema) => schema.fields.map((field) => field.name).join(" ");

describe("columns", () => {
  test("a request without changes still gives the next schema", () => {
    expect(alter(flat)).toEqual({ ...flat, id: 1, timeMillis: 2000 });
  });

  test("the id of a dropped column is never used again, and nested ids are assigned here", () => {
    const next = alter(alter(flat, drop("b")), add("b", { type: "ROW", fields: [{ id: 0, name: "x", type: "INT" }] }));
    expect(fieldIds(next.fields)).toEqual([0, 1, 2, 4, 5]);
    expect(next.highestFieldId).toBe(5);
  });

  test.each([
    [[move("b", "FIRST")], "b k dt col1"],
    [[move("k", "LAST")], "dt col1 b k"],
    [[move("k", "AFTER", "col1")], "dt col1 k b"],
    [[move("b", "BEFORE", "dt")], "k b dt col1"],
    [[move("dt", "AFTER", "k"), move("k", "BEFORE", "dt")], "k dt col1 b"],
    [[add("n", "INT", { move: { fieldName: "n", type: "AFTER", referenceFieldName: "k" } })], "k n dt col1 b"],
  ])("%j orders them %s", (changes, order) => {
    expect(namesOf(alter(flat, ...changes))).toBe(order);
  });

  test("new ones go before the first partition column on request, wherever it has moved", () => {
    const table = alter(flat, set("add-column-before-partition", "true"));
    expect(namesOf(alter(table, add("m", "INT"), move("dt", "LAST"), add("n", "INT")))).toBe("k m col1 b n dt");
    const shuffle = (at) => [move("dt", at % 2 ? "LAST" : "FIRST"), add(`c${at}`, "INT")];
    expect(() => alter(table, ...Array.from({ length: 101 }, (_, at) => shuffle(at)).flat())).toThrow(
      "at most 100 times",
    );
  });

  test("paths reach into rows, arrays and map values", () => {
    const next = alter(
      nested,
      rename("r.x", "u"),
      rename("r.y", "v"),
      add("l.element.z", "DATE"),
      drop("l.element.x"),
      retype("m.value.element", "BIGINT"),
    );
    expect(columnsOf(next)).toEqual(["r ROW<`u` INT, `v` INT>", "l ARRAY<ROW<`z` DATE>>", "m MAP<INT, ARRAY<BIGINT>>"]);
  });

  test("a row may be edited and then change as a whole in one request", () => {
    const table = alter(nested, set("alter-column-null-to-not-null.disabled", "false"));
    const next = alter(table, drop("r.y"), nullable("r", false), add("l.element.z", "INT"), retype("l", "STRING"));
    expect(columnsOf(next).slice(0, 2)).toEqual(["r ROW<`x` INT> NOT NULL", "l STRING"]);
  });

  test("comments and defaults are set, and cleared by null", () => {
    const next = alter(flat, comment("b", "why"), byDefault("b", "1"), { action: "updateComment", comment: "table" });
    expect([next.fields[3], next.comment]).toEqual([
      { id: 3, name: "b", type: "INT", description: "why", defaultValue: "1" },
      "table",
    ]);
    const cleared = alter(next, comment("b", null), byDefault("b", null), { action: "updateComment", comment: null });
    expect(cleared).toStrictEqual({ ...flat, id: 2, timeMillis: 2000 });
  });

  test("keys and options follow renames, also through a swap", () => {
    const table = create(
      { k: "INT", g: "INT", n: "INT" },
      {
        "primary-key": "k",
        bucket: "1",
        "bucket-key": "k",
        "merge-engine": "partial-update",
        "fields.g.sequence-group": "n",
        "fields.n.aggregate-function": "sum",
      },
    );
    const next = alter(table, rename("k", "id"), rename("g", "t"), rename("n", "g"), rename("t", "n"));
    expect(next.primaryKeys).toEqual(["id"]);
    expect(next.options).toEqual({
      bucket: "1",
      "bucket-key": "id",
      "merge-engine": "partial-update",
      "fields.n.sequence-group": "g",
      "fields.g.aggregate-function": "sum",
    });
  });

  test("a rename inside a column leaves that column's options alone", () => {
    const table = alter(nested, set("fields.r.ignore-retract", "true"));
    expect(alter(table, rename("r.x", "l")).options).toEqual(table.options);
  });

  test("directive options follow added and dropped columns", () => {
    const added = alter(
      flat,
      add("o", "BYTES", { comment: "__BLOB_FIELD" }),
      add("v", "FLOAT ARRAY", { comment: "__VECTOR_FIELD;2" }),
    );
    expect(added.options).toEqual({ bucket: "2", "blob-field": "o", "vector-field": "v" });
    expect(alter(added, drop("o"), drop("v")).options).toEqual({ bucket: "2" });
  });

  test("a table at the column limit takes a change to every column, and no further column", () => {
    const names = Array.from({ length: 20_000 }, (_, at) => `c${at}`);
    const wide = create(Object.fromEntries(names.map((name) => [name, "INT"])));
    const next = alterSchema(
      wide,
      names.map((name) => rename(name, `${name}x`)),
      { now: 0, hasSnapshots: true, branches: [] },
    );
    expect(next.fields.at(-1)).toEqual({ id: 19_999, name: "c19999x", type: "INT" });
    expect(() => alter(wide, add("more", "INT"))).toThrow("limit of 20000");
  });

  test("a nested column cannot take a type past the depth limit", () => {
    expect(() => alter(nested, add("r.z", `INT${" ARRAY".repeat(64)}`))).toThrow("limit of 64 levels");
  });
});

describe("a refusal", () => {
  test.each([
    [flat, [add("col1", "INT")], "alreadyExists", "col1"],
    [flat, [rename("b", "col1")], "alreadyExists", "col1"],
    [nested, [rename("r.x", "y")], "alreadyExists", "r.y"],
    [flat, [drop("nope")], "notFound", "nope"],
    [flat, [retype("nope", "INT")], "notFound", "nope"],
    [flat, [move("b", "AFTER", "nope")], "notFound", "nope"],
    [flat, [add("b.x", "INT")], "notFound", "b.x"],
    [nested, [comment("l.element.nope", "")], "notFound", "l.element.nope"],
    [nested, [nullable("nope.x", true)], "notFound", "nope"],
  ])("names the column for clients: %#", (table, changes, kind, name) => {
    expect(refusal(() => alter(table, ...changes))).toMatchObject({ kind, resource: { type: "COLUMN", name } });
  });

  test.each([
    [
      flat,
      [retype("col1", "DATE")],
      "illegalState",
      "Column type col1[DOUBLE] cannot be converted to DATE without losing information.",
    ],
    [
      alter(flat, set("disable-explicit-type-casting", "true")),
      [retype("col1", "INT")],
      "illegalState",
      "cannot be converted",
    ],
    [flat, [retype("dt", "DATE")], "unsupported", "Cannot update partition column: [dt]"],
    [flat, [rename("dt", "day")], "unsupported", "Cannot rename partition column"],
    [flat, [nullable("k", true)], "unsupported", "Cannot change nullability of primary key"],
    [flat, [rename("k", "j"), retype("j", "BIGINT", true)], "unsupported", "Cannot update primary key"],
    [flat, [drop("k")], "unsupported", "Cannot drop primary key"],
    [
      flat,
      [set("alter-column-null-to-not-null.disabled", "false"), nullable("b", false)],
      "unsupported",
      "nullable to non nullable",
    ],
    [flat, [move("k", "FIRST")], "unsupported", "Cannot move itself"],
    [flat, [{ action: "dropPrimaryKey" }], "unsupported", "non-empty table"],
    [flat, [set("merge-engine", "first-row")], "unsupported", "Change 'merge-engine'"],
    [flat, [set("bucket", "-1")], "unsupported", "Cannot change bucket to -1"],
    [flat, [remove("bucket")], "unsupported", "Cannot reset bucket"],
    [flat, [set("deletion-vectors.enabled", "true")], "unsupported", "deletion-vectors.modifiable"],
    [flat, [set("path", "/elsewhere")], "unsupported", "Change path"],
    [flat, [set("bucket", "abc")], "invalid", "option 'bucket'"],
    [flat, [rename("b", " ")], "invalid", "non-whitespace"],
    [flat, [set("note", null)], "invalid", "needs a value"],
    [flat, [add("n", "INT NOT NULL")], "invalid", "cannot specify NOT NULL"],
    [flat, [byDefault("col1", "1e3"), retype("col1", "INT")], "invalid", "Unsupported default value"],
    [flat, [comment("b", "__BLOB_FIELD")], "invalid", "directive"],
    [flat, [set("sequence.field", "b"), drop("b")], "invalid", "'sequence.field' names it"],
    [
      nested,
      [set("changelog-producer", "input")],
      "invalid",
      "Can not set changelog-producer on table without primary keys",
    ],
    [nested, [drop("r"), drop("l"), drop("m")], "invalid", "Cannot drop all fields in table"],
    [nested, [drop("l.element")], "invalid", "content of an ARRAY or MAP"],
    [nested, [retype("m.key", "BIGINT")], "invalid", "keys of a MAP are fixed"],
    [alter(nested, byDefault("r", "{1, 2}")), [drop("r.y")], "invalid", "Unsupported default value"],
  ])("has the kind and the words that clients expect: %#", (table, changes, kind, message) => {
    expect(refusal(() => alter(table, ...changes))).toMatchObject({ kind, message: expect.stringContaining(message) });
  });
});

describe("options", () => {
  test("apply in order", () => {
    const table = alter(flat, set("note", "a"));
    expect(alter(table, remove("note"), set("note", "a"), set("bucket", 4)).options).toEqual({
      bucket: "4",
      note: "a",
    });
  });

  test("that restate the keys or the type change nothing", () => {
    expect(alter(flat, set("primary-key", "k, dt"), set("partition", "dt"), set("type", "TABLE")).options).toEqual(
      flat.options,
    );
  });

  test("are all open until the first snapshot, except the type", () => {
    const next = alterEmpty(
      flat,
      { action: "dropPrimaryKey" },
      set("primary-key", "b,dt"),
      set("merge-engine", "first-row"),
    );
    expect(next.primaryKeys).toEqual(["b", "dt"]);
    expect(refusal(() => alterEmpty(flat, set("type", "format-table"))).kind).toBe("unsupported");
  });

  test("may name main, or a branch that exists", () => {
    const fallBack = (branch) =>
      alterSchema(flat, [set("scan.fallback-branch", branch)], { now: 0, hasSnapshots: true, branches: ["b"] });
    expect(["main", "b"].map((branch) => fallBack(branch).options["scan.fallback-branch"])).toEqual(["main", "b"]);
    expect(() => fallBack("c")).toThrow("the branch 'c' does not exist");
  });
});

describe("other kinds of table", () => {
  test("a format table changes like any other", () => {
    const table = create({ a: "INT" }, { type: "format-table", "file.format": "csv" });
    expect(columnsOf(alterEmpty(table, add("b", "DATE"), retype("a", "BIGINT")))).toEqual(["a BIGINT", "b DATE"]);
    expect(() => alterEmpty(table, set("changelog-producer", "input"))).toThrow("without primary keys");
  });

  test("an object table changes only in options and comment", () => {
    const table = create({}, { type: "object-table" });
    expect(alterEmpty(table, set("note", "a")).options.note).toBe("a");
    expect(refusal(() => alterEmpty(table, drop("owner"))).kind).toBe("unsupported");
  });
});
