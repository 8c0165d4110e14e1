import type { Dice } from "./dice.ts";

export const COMMON_TYPES = [
  "BOOLEAN",
  "TINYINT",
  "SMALLINT",
  "INT",
  "integer",
  "BIGINT",
  "FLOAT",
  "DOUBLE",
  "DECIMAL(10, 2)",
  "numeric(30,4)",
  "CHAR(3)",
  "VARCHAR(20)",
  "STRING",
  "BINARY(4)",
  "BYTES",
  "DATE",
  "TIME",
  "TIME(6)",
  "TIMESTAMP",
  "TIMESTAMP(3)",
  "TIMESTAMP(9)",
  "TIMESTAMP(2) WITH LOCAL TIME ZONE",
  "TIMESTAMP_LTZ(3)",
];
export const RARE_TYPES = [
  "VARIANT",
  "BLOB",
  "GEOMETRY",
  "GEOGRAPHY('a,b', karney)",
  "VECTOR<FLOAT, 3>",
  "VECTOR<INT, 2>",
  "INT ARRAY",
  "STRING MULTISET",
];

export const DEFAULTS = [
  "1",
  "'1'",
  "0",
  "-7",
  "+3",
  "300",
  "70000",
  "3000000000",
  "9223372036854775808",
  "1.5",
  ".5",
  "5.",
  ".",
  "-",
  "1e3",
  "1E-2",
  "2f",
  "NaN",
  " 1",
  "",
  "''",
  "'",
  "abc",
  "null",
  "NULL",
  "true",
  "Yes",
  "2024-02-29",
  "2023-02-29",
  "2024-1-5",
  "2024-13-01",
  "2024-06",
  "12:30",
  "12:30:45.123",
  "25:61:00",
  "12:30:00+02:00",
  "2024-01-02 03:04:05",
  "'2024-01-02 03:04:05.678'",
  "2024-01-02T03:04",
  "2024-01-02 03:04",
  "2024-01-02 25:00:00",
  "CURRENT_TIMESTAMP",
  "[]",
  "[1, 2]",
  "[1, null,]",
  '["1", "x,y"]',
  "[[1], [2, 3]]",
  "array(1, 0)",
  "[a]",
  "{}",
  "{1}",
  "{1, 0}",
  "STRUCT(1, null, 1)",
  "{1 -> 1, 0 -> null}",
  "{a -> 1}",
  "{1 ->}",
  "MAP(1, 0)",
  "map(1)",
  "[{1, 1}]",
];

export const COMMENTS = [
  "plain",
  "",
  "it's",
  "__BLOB_FIELD",
  " __BLOB_FIELD; a picture ",
  "__BLOB_DESCRIPTOR_FIELD",
  "__BLOB_VIEW_FIELD;a;b",
  "__BLOB_FIELDS",
  "__VECTOR_FIELD;4",
  "__VECTOR_FIELD; 8 ; embedding",
  "__VECTOR_FIELD",
  "__VECTOR_FIELD;0",
];

export function randomType(dice: Dice, nextId: () => number, depth = 0) {
  const suffix = dice.chance(12) ? " NOT NULL" : "";
  if (depth > 2 || dice.chance(70)) return dice.pick(dice.chance(4) ? RARE_TYPES : COMMON_TYPES) + suffix;
  const inner = () => randomType(dice, nextId, depth + 1);
  const root = dice.pick(["ROW", "ROW", "ROW", "ARRAY", "ARRAY", "MAP", "MAP", "MULTISET"]);
  const type = root + suffix;
  if (root === "MAP") return { type, key: dice.chance(70) ? "STRING NOT NULL" : inner(), value: inner() };
  if (root !== "ROW") return { type, element: inner() };
  const names = dice.some(dice.chance(10) ? ["x", "two words", "é"] : ["x", "y", "z"], dice.chance(2) ? 0 : 1, 3);
  return {
    type,
    fields: names.map((name) => ({
      id: nextId(),
      name,
      type: inner(),
      ...(dice.chance(10) && { description: "inner" }),
    })),
  };
}
