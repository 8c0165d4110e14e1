import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringifyJson } from "../../../src/paimon/json.ts";
import { bindMask, bindPredicate } from "../../../src/paimon/predicate/index.ts";
import { damaged, fieldsOf, refusal, SEEDED, unlessRefused } from "../format-fixtures.ts";
import { call, compound, leaf, on, ref } from "./nodes.ts";

const FIELDS = fieldsOf({
  id: "BIGINT NOT NULL",
  city: "STRING",
  code: "STRING NOT NULL",
  phone: "VARCHAR(12)",
  age: "TINYINT",
  score: "DOUBLE",
  price: "DECIMAL(5, 2)",
  day: "DATE",
  time: "TIME(3)",
  local: "TIMESTAMP(6)",
  instant: "TIMESTAMP(6) WITH LOCAL TIME ZONE",
  photo: "BYTES",
  tags: { type: "ARRAY", element: "INT" },
  address: { type: "ROW", fields: [{ id: 20, name: "zip", type: "INT" }] },
});

const predicate = (json) => bindPredicate(stringifyJson(json), FIELDS);
const mask = (column, json) => bindMask(stringifyJson(json), column, FIELDS);

const FILTERS = [
  [compound("OR", leaf("city", "IN", "a", null), leaf("id", "BETWEEN", 1, 2), leaf("city", "IS_NULL")), ["city", "id"]],
  [leaf({ name: "NULL" }, "FALSE"), []],
  [leaf("tags", "ARRAYS_OVERLAP", 1, 2), ["tags"]],
  [leaf("photo", "IS_NOT_NULL"), ["photo"]],
  [leaf(on("NESTED_FIELD_REF", "address", { path: ["zip"] }), "EQUAL", 1), ["address"]],
  [leaf(on("CAST", "day", { type: "STRING" }), "NOT_LIKE", "2024\\_%"), ["day"]],
  [leaf(on("YEAR", "local"), "EQUAL", 2024), ["local"]],
  [leaf(call("DATE_ADD", ref("day"), ref("age")), "LESS_THAN", "2024-01-01"), ["day", "age"]],
];

const MASKS = [
  ["price", { name: "NULL" }],
  ["code", call("CONCAT", "****")],
  ["city", call("CONCAT_WS", "-", ref("code"), null)],
  ["city", on("CAST", "id", { type: "STRING" })],
  ["city", { ...call("TRIM", ref("city")), trimFlag: "BOTH" }],
  ["phone", call("OVERLAY", ref("phone"), "****", 4)],
  ["phone", { ...call("PAD", ref("city"), 12, "*"), direction: "LEFT" }],
  ["day", call("DATE_TRUNC", ref("day"), "YEAR")],
];

describe("a row filter", () => {
  it("takes each reference's index and type from the schema, and drops unknown properties", () => {
    expect(predicate({ note: 1, ...leaf("id", "EQUAL", 9223372036854775807n) }).json).toBe(
      '{"kind":"LEAF","transform":{"name":"FIELD_REF","fieldRef":{"index":0,"name":"id","type":"BIGINT NOT NULL"}},' +
        '"function":"EQUAL","literals":[9223372036854775807]}',
    );
  });

  it.each(FILTERS)("names the columns that it reads (%#)", (json, columns) => {
    expect(predicate(json).columns).toEqual(columns);
  });

  it.each([
    ["score", 1e10, "1.0E10"],
    ["price", 1.5, '"1.50"'],
    ["day", [2024, 2, 29], '"2024-02-29"'],
    ["time", [1, 2, 3, 120_000_000], '"01:02:03.120"'],
    ["local", "2024-02-29 01:02:00", '"2024-02-29T01:02"'],
    ["instant", "2024-02-29T01:02+01:00", '"2024-02-29T00:02:00Z"'],
    ["instant", 1.5, '"1970-01-01T00:00:01.500Z"'],
  ])("spells a literal for %s as Java reads it (%#)", (column, literal, spelled) => {
    expect(predicate(leaf(column, "EQUAL", literal)).json).toContain(`"literals":[${spelled}]`);
  });

  it.each([
    [null, '"kind" is LEAF or COMPOUND'],
    [compound("NOT", leaf("id", "IS_NULL")), "AND or OR"],
    [compound("OR"), "at least one"],
    [leaf("City", "IS_NULL"), 'no column "City"'],
    [leaf("score", "IS_NAN"), 'no function "IS_NAN"'],
    [leaf("id", "BETWEEN", 1), "with 2 of them"],
    [leaf("id", "EQUAL", "1"), 'literal "1" is not of type BIGINT'],
    [leaf("id", "EQUAL", 1.5), "a whole number"],
    [leaf("age", "EQUAL", 128), "of 8 bits"],
    [leaf("price", "EQUAL", "1.005"), "precision and scale"],
    [leaf("price", "EQUAL", "1000"), "precision and scale"],
    [leaf("day", "EQUAL", 19782), "a date such as"],
    [leaf("local", "EQUAL", "2024-01-01T00:00Z"), "without a zone"],
    [leaf("instant", "EQUAL", "2024-01-01T00:00"), "with a zone"],
    [leaf("photo", "EQUAL", "a"), "cannot compare BYTES"],
    [leaf("id", "STARTS_WITH", 1), "applies to text"],
    [leaf("id", "ARRAY_CONTAINS", 1), "applies to array"],
    [leaf("city", "LIKE", "a\\b"), "a backslash"],
    [leaf(call("MD5", ref("city")), "IS_NULL"), 'no transform "MD5"'],
    [leaf(call("UPPER", ref("id")), "IS_NULL"), 'column "id" is BIGINT'],
    [leaf(call("UPPER", call("LOWER", ref("city"))), "IS_NULL"), "cannot be nested"],
    [leaf(call("CONCAT_WS", "-"), "IS_NULL"), "at least 2"],
    [leaf(call("TRIM", ref("city")), "IS_NULL"), '"trimFlag"'],
    [leaf(on("YEAR", "instant"), "IS_NULL"), "needs DATE or TIMESTAMP"],
    [leaf(on("CAST", "day", { type: "INT" }), "IS_NULL"), "cannot CAST"],
    [leaf(on("NESTED_FIELD_REF", "address", { path: ["zip", "x"] }), "IS_NULL"), 'no nested field "zip.x"'],
  ])("is refused if a client could not run it as it was meant (%#)", (json, cause) => {
    expect(() => predicate(json)).toThrow(refusal(cause));
  });

  it("is refused or has a stable canonical form, whatever the damage", () => {
    fc.assert(
      fc.property(damaged(FILTERS.map(([json]) => json)), (json) => {
        const bound = unlessRefused(() => predicate(json));
        if (bound) expect(bindPredicate(bound.json, FIELDS)).toEqual(bound);
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });
});

describe("a column mask", () => {
  it("names its own column and then its inputs", () => {
    expect(mask("city", call("SUBSTRING", ref("code"), 1, 2))).toEqual({
      json: '{"name":"SUBSTRING","inputs":[{"index":2,"name":"code","type":"STRING NOT NULL"},1,2]}',
      columns: ["city", "code"],
    });
  });

  it.each(MASKS)("is accepted on %s if its result fits (%#)", (column, json) => {
    expect(JSON.parse(mask(column, json).json).name).toBe(json.name);
  });

  it.each([
    ["missing", { name: "NULL" }, 'no column "missing"'],
    ["age", call("CONCAT", "*"), "does not match its type TINYINT"],
    ["age", call("LENGTH", ref("city")), "gives INT"],
    ["phone", call("CONCAT", ref("phone"), "*"), "gives VARCHAR(13)"],
    ["id", { name: "NULL" }, "can give null"],
    ["code", call("UPPER", ref("city")), "can give null"],
  ])("is refused on %s if it does not (%#)", (column, json, cause) => {
    expect(() => mask(column, json)).toThrow(refusal(cause));
  });

  it("is refused or has a stable canonical form, whatever the damage", () => {
    const masks = fc.constantFrom(...MASKS).chain(([column, json]) => fc.tuple(fc.constant(column), damaged([json])));
    fc.assert(
      fc.property(masks, ([column, json]) => {
        const bound = unlessRefused(() => mask(column, json));
        if (bound) expect(bindMask(bound.json, column, FIELDS)).toEqual(bound);
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });
});
