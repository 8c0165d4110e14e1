import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringifyJson } from "../../../src/paimon/json.ts";
import { partitionFilter } from "../../../src/paimon/predicate/index.ts";
import { likeMatcher } from "../../../src/paimon/predicate/like.ts";
import { atOnce } from "../../../src/paimon/slices.ts";
import { damaged, NULL_NAME, partitionedBy, SEEDED } from "../format-fixtures.ts";
import { call, compound, leaf, on, ref } from "./nodes.ts";

const LTZ = "TIMESTAMP(3) WITH LOCAL TIME ZONE";
const p = ref("p");

function kept(type, filter, values, options = { type: "format-table" }) {
  const test = atOnce(partitionFilter(stringifyJson(filter), partitionedBy({ p: type }, options)));
  return values.filter((value) => atOnce(test({ p: value })));
}

/** A type, a filter, values that pass it and values that do not. */
const CASES = [
  ["INT", leaf("p", "GREATER_THAN", 9), ["10", "010"], ["9", "-10", NULL_NAME]],
  ["STRING", leaf("p", "GREATER_OR_EQUAL", "9"), ["9", "90"], ["10", ""]],
  ["STRING", leaf("p", "LESS_THAN", "😀"), ["\uffee"], ["😁", "😀"]],
  ["BIGINT", leaf("p", "EQUAL", 9007199254740993n), ["9007199254740993"], ["9007199254740992"]],
  ["INT", leaf("p", "NOT_EQUAL", 1), ["2"], ["01", NULL_NAME]],
  ["INT", leaf("p", "NOT_EQUAL", null), [], ["2", NULL_NAME]],
  ["INT", leaf("p", "IS_NULL"), [NULL_NAME], ["0"]],
  ["INT", leaf("p", "IN", 1, null), ["1"], ["2", NULL_NAME]],
  ["INT", leaf("p", "NOT_IN", 1), ["2"], ["1", NULL_NAME]],
  ["INT", leaf("p", "NOT_IN", 1, null), [], ["2"]],
  ["INT", leaf("p", "NOT_BETWEEN", 1, 3), ["0", "4"], ["1", "3", NULL_NAME]],
  ["INT", compound("OR", leaf("p", "EQUAL", 1), leaf("p", "EQUAL", 2)), ["1", "2"], ["3"]],
  ["BOOLEAN", leaf("p", "EQUAL", true), ["true", "True"], ["false"]],
  ["FLOAT", leaf("p", "LESS_OR_EQUAL", 0.1), ["0.1", "-Infinity"], ["0.2", "NaN"]],
  ["DOUBLE", leaf("p", "LESS_THAN", 0), ["-0.0"], ["0.0"]],
  ["DECIMAL(5, 2)", leaf("p", "EQUAL", 1.5), ["1.50", "1.5"], ["1.51"]],
  ["DATE", leaf("p", "BETWEEN", [2024, 2, 28], "2024-02-29"), ["19782", "2024-02-28"], ["2024-03-01"]],
  ["TIME(3)", leaf("p", "EQUAL", [0, 1]), ["60000", "00:01:00.0"], ["1"]],
  ["TIMESTAMP(3)", leaf("p", "EQUAL", "2024-01-01T00:00"), ["2024-01-01 00:00:00.000"], ["2024-01-01T00:00:01"]],
  ["STRING", leaf("p", "NOT_STARTS_WITH", "a"), ["ba"], ["ab", NULL_NAME]],
  ["STRING", compound("AND", leaf("p", "ENDS_WITH", "c"), leaf("p", "CONTAINS", "b")), ["abc"], ["ac", "cb"]],
  ["STRING", leaf("p", "LIKE", "_\\%%"), ["😀%", "a%\n"], ["ab", "%"]],
  ["STRING", leaf(call("UPPER", p), "EQUAL", "AB"), ["aB"], ["b", NULL_NAME]],
  ["STRING", leaf(call("CONCAT", p, "x"), "IS_NULL"), [NULL_NAME], ["a"]],
  ["STRING", leaf(call("CONCAT_WS", "-", p, "x"), "IN", "x", "a-x"), ["a", NULL_NAME], ["b"]],
  ["STRING", leaf(call("SUBSTRING", p, -2, 1), "EQUAL", "😀"), ["a😀b"], ["😀", "ab😀"]],
  ["STRING", leaf({ ...call("TRIM", p, "0"), trimFlag: "LEADING" }, "EQUAL", "10"), ["0010"], ["100", "00"]],
  ["STRING", leaf(call("LENGTH", p), "EQUAL", 1), ["😀"], ["ab"]],
  ["STRING", leaf(on("CAST", "p", { type: "INT" }), "EQUAL", 1), ["01"], ["2"]],
  ["DATE", leaf(on("CAST", "p", { type: "STRING" }), "STARTS_WITH", "2024"), ["19782"], ["0"]],
  ["DATE", leaf(on("WEEK", "p"), "EQUAL", 53), ["2021-01-03"], ["2021-01-04", "2024-12-30"]],
  ["TIMESTAMP(6)", leaf(on("YEAR", "p"), "EQUAL", 1969), ["1969-12-31 23:59:59.999999"], ["1970-01-01"]],
  ["DATE", leaf(call("DATE_DIFF", p, 10), "EQUAL", 1), ["11"], ["9"]],
];

describe("a partition filter", () => {
  it.each(CASES)("is evaluated on %s values (%#)", (type, filter, pass, fail) => {
    expect(kept(type, filter, [...pass, ...fail])).toEqual(pass);
  });

  it.each([
    ["a filter that is no predicate", "INT", "junk", "2"],
    ["an unknown function", "INT", leaf("p", "LATER", 1), "2"],
    ["a column that is no partition key", "INT", leaf("payload", "EQUAL", 1), "2"],
    ["a value that is not of the type", "INT", leaf("p", "EQUAL", 1), "one"],
    ["a value finer than the type", "TIMESTAMP(0)", leaf("p", "EQUAL", "2024-01-01"), "2024-01-01 00:00:00.5"],
    ["a time in the client's zone", LTZ, leaf("p", "EQUAL", 0), "1970-01-01 08:00:00"],
    ["a transform that only clients run", "STRING", leaf(call("TRANSLATE", p, "a", "b"), "EQUAL", "x"), "a"],
  ])("keeps a partition despite %s", (_, type, filter, value) => {
    expect(kept(type, filter, [value])).toEqual([value]);
  });

  it("evaluates the rest of a filter with an unreadable part", () => {
    expect(kept("INT", compound("AND", leaf("p", "LATER"), leaf("p", "EQUAL", 1)), ["1", "2"])).toEqual(["1"]);
  });

  it("knows that a Paimon table's legacy names are in UTC", () => {
    expect(kept(LTZ, leaf("p", "EQUAL", 0), ["1970-01-01T00:00", "1970-01-01T08:00"], {})).toEqual([
      "1970-01-01T00:00",
    ]);
  });

  it("never fails, whatever the damage", () => {
    const cases = fc.constantFrom(...CASES).chain((row) => fc.tuple(fc.constant(row), damaged([row[1]]), fc.string()));
    fc.assert(
      fc.property(cases, ([[type, , pass], filter, value]) => {
        expect(() => kept(type, filter, [...pass, value])).not.toThrow();
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });
});

describe("LIKE", () => {
  it("agrees with a regular expression", () => {
    fc.assert(
      fc.property(fc.stringMatching(/^[ab%_]{0,6}$/), fc.stringMatching(/^[ab]{0,7}$/), (pattern, text) => {
        const expression = new RegExp(`^${pattern.replaceAll("%", ".*").replaceAll("_", ".")}$`);
        expect(likeMatcher(pattern)(text)).toBe(expression.test(text));
      }),
      { ...SEEDED, numRuns: 2000 },
    );
  });

  it("agrees with one on long texts, escapes and characters beyond the first plane", () => {
    const meanings = { a: "a", b: "b", "😀": "😀", "\n": "\\n", _: ".", "%": ".*", "\\%": "%", "\\\\": "\\\\" };
    const texts = fc.array(fc.constantFrom("a", "a", "a", "b", "😀", "\n", "%", "\\"), { maxLength: 90, size: "max" });
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(20), fc.constantFrom("%", "%", "_", "b")), { maxLength: 4 });
    fc.assert(
      fc.property(texts, edits, (chars, changes) => {
        const tokens = chars.map((char) => (char === "%" || char === "\\" ? `\\${char}` : char));
        for (const [at, length, token] of changes) tokens.splice(at % 90, token === "%" ? length : 1, token);
        const expression = new RegExp(`^${tokens.map((token) => meanings[token]).join("")}$`, "su");
        expect(likeMatcher(tokens.join(""))(chars.join(""))).toBe(expression.test(chars.join("")));
      }),
      { ...SEEDED, numRuns: 1000 },
    );
  });

  it("leaves to the client a transform of more than 8,192 characters", () => {
    const padded = (length) => leaf(call("CONCAT", p, "a".repeat(length)), "LIKE", "x%");
    expect(kept("STRING", padded(8_191), ["x", "y"])).toEqual(["x"]);
    expect(kept("STRING", padded(8_192), ["x", "y"])).toEqual(["x", "y"]);
  });

  it("ends on a pattern that a regular expression would backtrack on for ever", () => {
    expect(likeMatcher(`${"%a".repeat(100)}b`)("a".repeat(1000))).toBe(false);
  });
});
