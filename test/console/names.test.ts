import { expect, test } from "vitest";
import { partitionSearch, partitionTitle } from "../../src/expression/partition-names.ts";
import { isTypedName, visible } from "../../src/expression/visible.ts";

test.each([
  ["shop ", "shop␣"],
  ["  shop", "␣␣shop"],
  ["my  shop", "my␣␣shop"],
  ["my\u00a0shop", "my\\u00a0shop"],
  ["sh\u200dop\t", "sh\\u200dop\\u0009"],
  ["\u202epohs", "\\u202epohs"],
  ["shop\u3164\ufe0f", "shop\\u3164\\ufe0f"],
  ["库存\u200d", "库存\\u200d"],
  ["shop\u{e0041}", "shop\\u{e0041}"],
])("%j is shown as %s, and can be typed so", (name, shown) => {
  expect([visible(name), visible(shown)]).toEqual([shown, shown]);
  for (const typed of [name, shown, shown.replaceAll("␣", " ")]) expect(isTypedName(typed, name)).toBe(true);
  for (const typed of ["shop", "my shop", "库存"]) expect(isTypedName(typed, name)).toBe(false);
});

test.each(["my shop", "库存", "café", "می\u200cخواهم", "👩\u200d💻 ❤\ufe0f"])("%s is shown as it is", (name) => {
  expect(visible(name)).toBe(name);
});

const fields = ["DATE", "STRING"].map((type, id) => ({ id, name: ["day", "City"][id], type }));
const schema = { fields, partitionKeys: ["day", "City"], primaryKeys: [], options: { "partition.default-name": "-" } };
const CITIES = ["York", "York ", "New York", "Yorkton", "NULL", "-", "a/b=c"];
const specs = CITIES.map((City) => ({ day: "20514", City }));

test("each partition has a title of its own, by which it is found", () => {
  const titles = specs.map(partitionTitle(schema));
  expect(titles.map((title) => title.replace("day=2026-03-02/City=", ""))).toEqual([
    ...["York", "York␣", "New York", "Yorkton", '"NULL"', "NULL", '"a/b=c"'],
  ]);
  for (const [at, title] of titles.entries()) expect(partitionSearch(title, schema)(specs[at]), title).toBe(true);
});

test.each([
  ["york", ["York", "York ", "New York", "Yorkton"]],
  ["city = york", ["York", "York ", "Yorkton"]],
  ['city="york"', ["York"]],
  ['city="york "', ["York "]],
  ['city="new y', ["New York"]],
  ['city="NULL"', ["NULL"]],
  ["03-02 ton", ["Yorkton"]],
  ["day=03-02", []],
  ["%", []],
  [" ", CITIES],
])("the filter %j finds %j", (words, cities) => {
  expect(specs.filter(partitionSearch(words, schema)).map(({ City }) => City)).toEqual(cities);
});
