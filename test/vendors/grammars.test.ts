import { describe, expect, test } from "vitest";
import { parseFilter } from "../../src/api/dlf/filter.ts";
import { fromHiveType, toHiveType } from "../../src/catalog/hive/tables/types.ts";
import { atOnce } from "../../src/paimon/slices.ts";
import { typeToSql } from "../../src/paimon/types/data-type.ts";

describe("Hive types", () => {
  test.each([
    ["DECIMAL( 5 , 2 )", "DECIMAL(5, 2)", "decimal(5,2)"],
    ["decimal", "DECIMAL(10, 0)", "decimal(10,0)"],
    ["varchar", "STRING", "string"],
    ["char(3)", "CHAR(3)", "char(3)"],
    ["timestamp with local time zone", "TIMESTAMP(6) WITH LOCAL TIME ZONE", "timestamp with local time zone"],
    ["maps<utf8, array<int64>>", "MAP<STRING, ARRAY<BIGINT>>", "map<string,array<bigint>>"],
    [
      "struct<a:binary,`b``:c`:struct<a:int>>",
      "ROW<`a` BYTES, `b``:c` ROW<`a` INT>>",
      "struct<a:binary,`b``:c`:struct<a:int>>",
    ],
  ])("%s is kept as %s and shown as %s", (text, kept, shown) => {
    expect([typeToSql(fromHiveType(text)), toHiveType(fromHiveType(text))]).toEqual([kept, shown]);
  });

  test.each([
    "",
    "interval",
    "uniontype<int>",
    "uint8",
    "char",
    "array",
    "array<int,int>",
    "struct<a>",
    "int>",
    "constructor",
    "array<".repeat(70),
  ])("%s is refused", (text) => expect(() => fromHiveType(text)).toThrow(/cannot be kept/));
});

describe("partition filters", () => {
  const fields = [
    { id: 0, name: "city", type: "STRING" },
    { id: 1, name: "hr", type: "INT" },
  ];
  const rows = [
    ["Oslo", "9"],
    ["O'x", "10"],
    ["Lima", "__HIVE_DEFAULT_PARTITION__"],
  ];

  test.each([
    ["hr > 9", "O'x"],
    ["'10' > HR", "Oslo"],
    ["hr <> 9", "O'x"],
    ["not (hr = 9)", "O'x"],
    ["hr is null", "Lima"],
    ["hr = '__HIVE_DEFAULT_PARTITION__'", "Lima"],
    ["hr is not null and city not like '_s%'", "O'x"],
    ["city = 'Lima' or hr between 1 and 9 and city != 'Lima'", "Oslo Lima"],
    [`city in ("O'x", 'Lima')`, "O'x Lima"],
    ["city = 'O\\'x' or hr not between -1 and 20", "O'x"],
  ])("%s keeps %s", (filter, cities) => {
    expect(
      rows
        .filter((row) => atOnce(parseFilter(filter, fields)(row)))
        .map(([city]) => city)
        .join(" "),
    ).toBe(cities);
  });

  test.each(["other = 1", "hr = 'x'", "hr ~ 1", "hr =", "(hr = 1", "hr = 1 hr", "city = 'open", "(".repeat(300)])(
    "%s is refused",
    (filter) => expect(() => parseFilter(filter, fields)).toThrow(/cannot be applied/),
  );
});
