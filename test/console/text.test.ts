import { expect, test } from "vitest";
import { predicateJson } from "../../src/console/access/rule-json.ts";
import { diffSchemas } from "../../src/console/table/schema-diff.ts";
import { timeline } from "../../src/console/table/timeline.ts";
import { flatten } from "../../src/expression/columns.ts";
import { bytes, count } from "../../src/expression/quantities.ts";
import { ruleText } from "../../src/expression/text.ts";

const field = (id, name, type = "INT") => ({ id, name, type });
const schema = (fields, more = {}) => ({ fields, primaryKeys: [], partitionKeys: [], options: {}, ...more });

test("statistics keep every digit, and a negative one is unknown", () => {
  expect([2n ** 63n - 1n, 0, -1, null].map(count)).toEqual(["9,223,372,036,854,775,807", "0", "unknown", "unknown"]);
  expect([0, 1_023, 1_536, 2n ** 63n - 1n, -1].map(bytes)).toEqual(["0 B", "1023 B", "1.5 KiB", "8.0 EiB", "unknown"]);
});

test("nested fields follow their column", () => {
  const row = { type: "ROW", fields: [field(1, "sku", "STRING NOT NULL")] };
  const type = { type: "MAP NOT NULL", key: "STRING", value: { type: "ARRAY", element: row } };
  expect(flatten([field(0, "items", type)])).toMatchObject([
    { path: ["items"], type: "MAP<STRING, ARRAY<ROW>>", nullable: false },
    { path: ["items", "sku"], type: "STRING", nullable: false },
  ]);
});

test("a diff tells a rename from a drop, and sees options and moves", () => {
  const before = schema([field(0, "a"), field(1, "b"), field(2, "c")], { options: { bucket: "1" } });
  const after = schema([field(1, "b", "BIGINT"), field(0, "z"), field(3, "c")]);
  expect(diffSchemas(before, after).map(Object.values)).toEqual([
    ["removed", "column dropped", "c INT"],
    ["changed", "type changed", "b: INT → BIGINT"],
    ["changed", "column renamed", "a → z"],
    ["added", "column added", "c INT"],
    ["changed", "columns moved", "b, z, c"],
    ["removed", "option removed", "bucket = 1"],
  ]);
  expect(diffSchemas(before, before)).toEqual([]);
});

test("the timeline counts every commit once, and carries rows over quiet intervals", () => {
  const commits = [
    [3, 3_000, 2n ** 60n + 1n],
    [2, 900, 7],
    [1, 0, 5],
  ];
  expect(timeline(commits.map(([id, timeMillis, totalRecordCount]) => ({ id, timeMillis, totalRecordCount })))).toEqual(
    {
      step: 1_000,
      intervals: [
        [2, 7],
        [0, 7],
        [0, 7],
        [1, 2n ** 60n + 1n],
      ].map(([commits, rows], at) => ({ start: at * 1_000, commits, rows })),
    },
  );
  expect(timeline([]).intervals).toEqual([]);
  expect(
    timeline([
      { id: 1, timeMillis: 0 },
      { id: 2, timeMillis: 2n ** 63n - 1n },
    ]).intervals.length,
  ).toBeLessThan(51);
});

test.each([
  ["BIGINT", "EQUAL", "9007199254740993", "c = 9007199254740993"],
  ["INT", "NOT_IN", "0, 2", "c NOT IN (0, 2)"],
  ["STRING", "EQUAL", '1 "or" it\'s', "c = '1 \"or\" it''s'"],
  ["BOOLEAN", "NOT_EQUAL", "False", "c <> FALSE"],
  ["TIMESTAMP(3)", "LESS_THAN", "2026-01-31 23:59:00", "c < '2026-01-31T23:59:00'"],
  ["DATE", "IS_NULL", "ignored", "c IS NULL"],
])("a condition on %s, %s %j, reads back as %s", (type, operator, value, text) => {
  expect(ruleText(predicateJson([{ column: "c", type, operator, value }], "AND"))).toBe(text);
});
