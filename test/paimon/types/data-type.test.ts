import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../src/paimon/limits.ts";
import { describeType, parseFields, parseType, sameType, typeToSql } from "../../../src/paimon/types/data-type.ts";
import { refusal, row } from "../schema/tables.ts";

describe("a type", () => {
  test.each([
    ["integer", "INT"],
    [" Double  Precision not null ", "DOUBLE NOT NULL"],
    ["INT NULL", "INT"],
    ["NUMERIC", "DECIMAL(10, 0)"],
    ["dec(5)", "DECIMAL(5, 0)"],
    ["DECIMAL(5,2) NOT NULL NOT NULL", "DECIMAL(5, 2) NOT NULL"],
    ["VARCHAR", "VARCHAR(1)"],
    ["VARCHAR(2147483647)", "STRING"],
    ["VARBINARY(2147483647)", "BYTES"],
    ["TIME WITHOUT TIME ZONE", "TIME(0)"],
    ["TIMESTAMP", "TIMESTAMP(6)"],
    ["TIMESTAMP_LTZ(3) NOT NULL", "TIMESTAMP(3) WITH LOCAL TIME ZONE NOT NULL"],
    ["geometry", "GEOMETRY(OGC:CRS84)"],
    ["GEOGRAPHY('it''s an ARRAY', KARNEY)", "GEOGRAPHY('it''s an ARRAY', karney)"],
    ["int not null array", { type: "ARRAY", element: "INT NOT NULL" }],
    ["VECTOR<float, 3> NOT NULL", { type: "VECTOR NOT NULL", element: "FLOAT", length: 3 }],
    [
      { type: "MAP<STRING NOT NULL, INT>", key: "STRING NOT NULL", value: "INT", nullable: true },
      { type: "MAP", key: "STRING NOT NULL", value: "INT" },
    ],
    [
      { type: "MAP<STRING, INT>", key: "STRING", value: "INT", nullable: false },
      { type: "MAP NOT NULL", key: "STRING", value: "INT" },
    ],
    [
      { type: "MULTISET<INT NOT NULL>", element: "INT NOT NULL" },
      { type: "MULTISET", element: "INT NOT NULL" },
    ],
  ])("spelled %j is stored as %j", (given, stored) => {
    expect(parseType(given)).toEqual(stored);
    expect(parseType(stored)).toEqual(stored);
  });

  test.each([
    ["TEXT", "use a Paimon type"],
    ["", "use a Paimon type"],
    ["constructor", "use a Paimon type"],
    ["ARRAY<INT>", "use a Paimon type"],
    ["VARCHAR(5", "use a Paimon type"],
    ["TIMESTAMP WITH TIME ZONE", "use a Paimon type"],
    ["INT(5)", "takes no parameters"],
    ["DECIMAL()", "(precision, scale)"],
    ["DECIMAL(1, 0, 0)", "(precision, scale)"],
    ["DECIMAL(39, 0)", "precision must be between 1 and 38"],
    ["DECIMAL(5, 6)", "scale must be between 0 and 5"],
    ["CHAR(0)", "length must be between 1"],
    ["VARCHAR(2147483648)", "length must be between 1"],
    ["TIME(10)", "between 0 and 9"],
    ["GEOMETRY('')", "needs a CRS"],
    ["GEOGRAPHY(a, flat)", "edge algorithm"],
    ["VECTOR<STRING, 3>", "Invalid element type for vector"],
    [{ type: "VECTOR", element: "FLOAT", length: 0 }, "needs a length"],
    [{ type: "ARRAY" }, "A type must be"],
    [{ type: "ROW" }, "list of fields"],
    [{ type: "INT" }, "other types are text"],
    [row({ " ": "INT" }), "non-whitespace"],
    [row({ a: row({ b: "TEXT" }) }), "Column a: Column b: Cannot read the type 'TEXT'"],
    [null, "A type must be"],
  ])("spelled %j is refused: %s", (given, message) => {
    expect(refusal(() => parseType(given))).toMatchObject({
      kind: "invalid",
      message: expect.stringContaining(message),
    });
  });

  test("may nest up to the limit, as objects or as text", () => {
    const nested = (depth) => (depth === 0 ? "INT" : { type: "ARRAY", element: nested(depth - 1) });
    expect(parseType(`INT${" ARRAY".repeat(LIMITS.typeDepth)}`)).toEqual(nested(LIMITS.typeDepth));
    expect(() => parseType(nested(LIMITS.typeDepth + 1))).toThrow("limit of 64 levels");
    expect(() => parseType(`INT${" ARRAY".repeat(1000)}`)).toThrow("limit of 64 levels");
    expect(() => parseType("x".repeat(100_000))).toThrow("limit of 8192 characters");
  });

  test("is described by its root and parameters", () => {
    expect(describeType("DECIMAL(5, 2) NOT NULL")).toEqual({
      root: "DECIMAL",
      nullable: false,
      precision: 5,
      scale: 2,
    });
    expect(describeType("STRING")).toEqual({ root: "VARCHAR", nullable: true, length: 2147483647 });
    expect(describeType("TIMESTAMP(3) WITH LOCAL TIME ZONE")).toEqual({
      root: "TIMESTAMP_LTZ",
      nullable: true,
      precision: 3,
    });
    expect(describeType(parseType("VECTOR<INT, 4>"))).toEqual({ root: "VECTOR", nullable: true, length: 4 });
  });

  test("is printed as SQL, with names and comments quoted", () => {
    const type = parseType({ type: "MAP NOT NULL", key: "INT", value: row({ "a`b": ["VECTOR<INT, 2>", "it's"] }) });
    expect(typeToSql(type)).toBe("MAP<INT, ROW<`a``b` VECTOR<INT, 2> COMMENT 'it''s'>> NOT NULL");
  });

  test("equals another that differs only in field ids", () => {
    const of = (field) => parseType({ type: "ROW", fields: [{ id: 1, name: "a", type: "INT", ...field }] });
    expect(sameType(of({}), of({ id: 2 }))).toBe(true);
    for (const other of [{ name: "A" }, { type: "INT NOT NULL" }, { description: "" }, { defaultValue: "1" }]) {
      expect(sameType(of({}), of(other))).toBe(false);
    }
    expect(sameType(parseType("VECTOR<INT, 2>"), parseType("VECTOR<INT, 3>"))).toBe(false);
  });
});

describe("fields", () => {
  test("keep their ids, and lose nulls and unknown keys", () => {
    const given = { id: 7, name: "a", type: "int", description: null, defaultValue: null, extra: 1 };
    expect(parseFields([given])).toStrictEqual([{ id: 7, name: "a", type: "INT" }]);
  });

  test("without ids are numbered as Java numbers them", () => {
    const [first, second] = parseFields(row({ a: row({ b: row({ c: "INT" }) }), d: "INT" }).fields);
    const [inner] = first.type.fields;
    expect([first.id, inner.type.fields[0].id, inner.id, second.id]).toEqual([0, 1, 2, 3]);
  });

  test("need different names and whole ids, and are limited in number", () => {
    const field = { name: "a", type: "INT" };
    expect(() => parseFields([field, field])).toThrow("Found duplicates: [a]");
    expect(() => parseFields([{ ...field, id: 2 ** 31 }])).toThrow("32-bit integer");
    expect(() => parseFields(Array(LIMITS.columns + 1).fill(field))).toThrow("limit of 20000");
  });
});
