import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { revealed } from "../../src/client/grant-changes.ts";
import { filterDraft, maskDraft, textDraft } from "../../src/console/access/rule-drafts.ts";
import { predicateJson } from "../../src/console/access/rule-json.ts";
import { typedText, typedValue, typedValues } from "../../src/console/access/typed-values.ts";
import { flinkString } from "../../src/expression/quoting.ts";
import { parseFilter, parseMask } from "../../src/expression/sql.ts";
import { bindMask, bindPredicate } from "../../src/paimon/predicate/index.ts";

describe("typed values", () => {
  test.each([
    "'Oslo', 'Lima'",
    '"Oslo","Lima"',
    "‘Oslo’, ’Lima’",
    "“Oslo”, „Lima“",
    "  Oslo ,\u00a0Lima , ",
    "( 'Oslo', Lima, )",
    '["Oslo", "Lima"]',
    "(Oslo, Lima)",
  ])("%s is two cities", (typed) => {
    expect(typedValues(typed)).toEqual(["Oslo", "Lima"]);
  });

  test.each([
    ["'Washington, D.C.', ' padded '", ["Washington, D.C.", " padded "]],
    [`St. John's, 'St. John''s', "St. John's", 'St. John’s'`, ["St. John's", "St. John's", "St. John's", "St. John’s"]],
    ["Frankfurt (Oder), '(none)', '', 'NULL'", ["Frankfurt (Oder)", "(none)", "", "NULL"]],
    ["('Oslo')", ["Oslo"]],
    ["'Trinidad and Tobago', India, Andorra, '<5'", ["Trinidad and Tobago", "India", "Andorra", "<5"]],
    ["1,2, 300", ["1", "2", "300"]],
  ])("%s is read as %j", (typed, values) => {
    expect(typedValues(typed)).toEqual(values);
  });

  test.each([
    ["'Oslo, 'Lima'", "one pair of quotes"],
    ["Oslo', 'Lima", "one pair of quotes"],
    ["'Oslo' 'Lima'", "one pair of quotes"],
    ["'Oslo’, 'Lima’", "one pair of quotes"],
    ["'St. John's'", "one pair of quotes"],
    ["Oslo; Lima", "commas"],
    ["Oslo or Lima", "commas"],
    ["Oslo, Lima AND Rome", "commas"],
    ["NOT IN ('Oslo')", "operator"],
    ["<> Oslo", "operator"],
    ["Oslo,, Lima", "missing"],
    ["  ", "missing"],
    ["Oslo, null", "is null"],
    ["(Oslo, Lima", "brackets"],
    ["(Oslo), (Lima)", "brackets"],
    ["(none)", "brackets"],
    ["1,500", "without commas"],
  ])("%j is refused", (typed, cause) => {
    expect(() => typedValues(typed)).toThrow(cause);
  });

  test("a comparison takes one value, and does not take a list for one", () => {
    expect([" Oslo ", "'Oslo'", "'Oslo, Lima'"].map(typedValue)).toEqual(["Oslo", "Oslo", "Oslo, Lima"]);
    for (const typed of ["Oslo, Lima", "'Oslo', 'Lima'"]) expect(() => typedValue(typed)).toThrow("“not in”");
  });

  test("a mask's text loses its quotes, and keeps its commas and brackets", () => {
    expect(["'****'", "“a”", " [hidden], ask ", "''"].map(typedText)).toEqual(["****", "a", "[hidden], ask", ""]);
    expect(() => typedText("'****")).toThrow("one pair of quotes");
  });

  test("any texts can be written in quotes", () => {
    const text = fc.string({ unit: fc.constantFrom(..."a1 ,;'\"’“()[]\\") });
    const property = fc.property(fc.array(text, { minLength: 1 }), (values) => {
      expect(typedValues(values.map(flinkString).join(", "))).toEqual(values);
    });
    fc.assert(property, { seed: 1, numRuns: 1_000 });
  });
});

describe("editing a stored rule", () => {
  const types = new Map(
    Object.entries({ city: "STRING", card: "STRING", id: "BIGINT", price: "DECIMAL(5, 2)", at: "TIMESTAMP(3)" }),
  );
  const fields = [...types].map(([name, type], id) => ({ id, name, type }));
  const stored = (sql) => bindPredicate(parseFilter(sql), fields).json;

  test.each([
    "city NOT IN ('a, b', 'it''s', '') AND id > 9007199254740993",
    "price <= 9.5 OR at > TIMESTAMP '2026-01-31 12:00:00' OR card IS NULL",
    "city STARTS WITH ' O'",
  ])("%s opens in the form, and is saved as it was", (sql) => {
    const { conditions, connective } = filterDraft(stored(sql), types);
    expect(bindPredicate(predicateJson(conditions, connective), fields).json).toBe(stored(sql));
  });

  test.each([
    "id > 1 AND (city CONTAINS 'a' OR card ENDS WITH 'b')",
    "UPPER(city) = 'A'",
    "id BETWEEN 1 AND 2",
    "city LIKE 'a%'",
  ])("%s opens as SQL", (sql) => {
    expect([filterDraft(stored(sql), types), textDraft(stored(sql), parseFilter)]).toEqual([undefined, sql]);
  });

  test.each([
    ["a line break", stored("city = 'a\r\nb'")],
    ["a null in a list", stored("city IN ('a', 'b')").replace('"b"', "null")],
  ])("a filter with %s opens as JSON", (_, json) => {
    expect([filterDraft(json, types), textDraft(json, parseFilter)]).toEqual([undefined, json]);
  });

  test.each([
    ["NULL", "null"],
    ["'it''s'", "text"],
    ["substring(card, 1, 2)", "start"],
    ["city", "column"],
    ["substring(card, 2, 2)", undefined],
    ["substring(city, 1, 2)", undefined],
    ["concat(city, 'x')", undefined],
  ])("the mask %s opens as the form's choice %s", (sql, kind) => {
    expect(maskDraft(bindMask(parseMask(sql), "card", fields).json, "card")?.kind).toBe(kind);
  });

  test("a condition that has no opposite cannot be negated", () => {
    expect(() => parseFilter("NOT city CONTAINS 'a'")).toThrow("NOT LIKE");
  });
});

const only = (...columnNames) => ({ columnNames });
const but = (...excludedColumnNames) => ({ excludedColumnNames });

test.each([
  [but("card"), but("amount"), "card"],
  [but("card"), but("card", "amount"), ""],
  [but("card", "amount"), only("id", "card"), "card"],
  [but("card"), undefined, "card"],
  [only("id", "card"), only("id"), ""],
  [only("id"), only("card"), "card"],
  [only("id"), but("card"), "every column but id, card"],
  [only("id"), undefined, "every column but id"],
])("going from %j to %j reveals %j", (before, after, names) => {
  expect(revealed(before, after)).toBe(names);
});
