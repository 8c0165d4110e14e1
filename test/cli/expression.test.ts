import fc from "fast-check";
import { expect, it } from "vitest";
import { CommandError } from "../../src/cli/remote/exit.ts";
import { filterJson, maskJson } from "../../src/cli/remote/expression.ts";
import { bindMask, bindPredicate, partitionFilter } from "../../src/paimon/predicate/index.ts";
import { atOnce } from "../../src/paimon/slices.ts";

const TYPES = {
  region: "STRING",
  age: "BIGINT",
  "odd name": "STRING",
  day: "DATE",
  price: "DECIMAL(5, 2)",
  at: "TIMESTAMP(3)",
};
const fields = Object.entries(TYPES).map(([name, type], id) => ({ id, name, type }));
const schema = { fields, partitionKeys: ["region", "age"], primaryKeys: [], options: {} };
const ROWS = [
  ["eu", "17"],
  ["eu", "18"],
  ["us", "40"],
  ["o'x", "9223372036854775807"],
];

it.each([
  ["region = 'eu' AND age >= 18", [1]],
  ["region = 'us' or region = 'eu' and age < 18", [0, 2]],
  ["(region = 'us' OR region = 'eu') AND age<18", [0]],
  ["NOT (region <> 'eu' OR age > 17)", [0]],
  ["region NOT IN ('eu', 'us')", [3]],
  ["region = 'o''x' AND age = 9223372036854775807", [3]],
  ["age = 9223372036854775806", []],
  ["age BETWEEN 18 AND 040 AND NOT age NOT BETWEEN -1 AND 20", [1]],
  ["upper(region) LIKE 'E%' AND `age` IS NOT NULL", [0, 1]],
])("the filter %s keeps the rows %j", (text, kept) => {
  const keeps = atOnce(partitionFilter(bindPredicate(filterJson(text), fields).json, schema));
  expect(ROWS.flatMap(([region, age], at) => (atOnce(keeps({ region, age })) ? [at] : []))).toEqual(kept);
});

it("writes dates, times and decimals as the server takes them", () => {
  const text =
    "day >= DATE '2026-01-31' AND price < 9.50 AND at > TIMESTAMP '2026-01-31 12:00:00' AND year(day) = 2026";
  const { children } = JSON.parse(bindPredicate(filterJson(text), fields).json);
  expect(children.map(({ literals }) => literals[0])).toEqual([
    "2026-01-31",
    "9.50",
    expect.stringMatching(/^2026-01-31T12:00/),
    2026,
  ]);
});

it.each([
  ["null", { name: "NULL" }],
  ["'***'", { name: "CONCAT", inputs: ["***"] }],
  ["concat(`odd name`, '-x')", { name: "CONCAT", inputs: [{ name: "odd name", index: 2 }, "-x"] }],
  ["substring(region, 1, 2)", { name: "SUBSTRING", inputs: [{ name: "region" }, 1, 2] }],
  ["CAST(age AS STRING)", { name: "CAST", fieldRef: { name: "age" }, type: "STRING" }],
])("the mask %s is one that the server takes", (text, json) => {
  expect(JSON.parse(bindMask(maskJson(text), "region", fields).json)).toMatchObject(json);
});

it.each([
  ['region = "eu"', "single quotes"],
  ["region = eu", "single quotes"],
  ["region = 'eu", "Cannot read"],
  ["region = NULL", "IS NULL"],
  ["region = 'eu' age > 1", "found age"],
  ["(age > 1", "Expected )"],
  ["", "Expected a column"],
  [`${"(".repeat(99)}age > 1`, "too deeply"],
])("the filter %j is refused, naming the cause", (text, cause) => {
  expect(() => filterJson(text)).toThrow(cause);
});

it("gives JSON or a usage error for any sequence of words", () => {
  const word = fc.constantFrom(
    "a",
    "(",
    ")",
    ",",
    "NOT",
    "AND",
    "IN",
    "'x'",
    "1e9",
    "-0",
    "=",
    "IS",
    "NULL",
    "CAST",
    "AS",
    "DATE",
    "`",
  );
  const property = fc.property(
    fc.array(word, { maxLength: 9 }),
    fc.constantFrom(filterJson, maskJson),
    (words, parse) => {
      try {
        JSON.parse(parse(words.join(" ")));
      } catch (error) {
        expect(error).toBeInstanceOf(CommandError);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3_000 });
});
