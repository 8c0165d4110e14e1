import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defaultPartitionDirectory, partitionNamer } from "../../src/paimon/partition.ts";
import { NULL_NAME, partitionedBy, refusal, SEEDED } from "./format-fixtures.ts";

const MODERN = { "partition.legacy-name": "false" };
const FORMAT_TABLE = { type: "format-table" };
const LTZ = "TIMESTAMP(3) WITH LOCAL TIME ZONE";

function spell(type, value, options = {}) {
  return partitionNamer(partitionedBy({ p: type }, options))({ p: value }).spec.p;
}

/** A type, and one value as pypaimon, Java, and Java without legacy names spell it. */
const SPELLINGS = [
  ["BOOLEAN", "True", "true", "true"],
  ["BIGINT", "-9223372036854775808", "-9223372036854775808", "-9223372036854775808"],
  ["INT", "None", NULL_NAME, NULL_NAME],
  ["FLOAT", "0.10000000149011612", "0.1", "0.1"],
  ["FLOAT", "10000000000.0", "1.0E10", "1.0E10"],
  ["DOUBLE", "1e-05", "1.0E-5", "1.0E-5"],
  ["DOUBLE", "123456.0", "123456.0", "123456.0"],
  ["DOUBLE", "-inf", "-Infinity", "-Infinity"],
  ["DOUBLE", "-0.0", "-0.0", "-0.0"],
  ["DECIMAL(38, 10)", "0E-10", "0.0000000000", "0.0000000000"],
  ["DECIMAL(5, 2)", "-0.05", "-0.05", "-0.05"],
  ["DATE", "2024-02-29", "19782", "2024-02-29"],
  ["DATE", "0001-01-01", "-719162", "0001-01-01"],
  ["TIME(3)", "01:02:03.120000", "3723120", "01:02:03.12"],
  ["TIME(3)", "00:00:00", "0", "00:00:00.0"],
  ["TIME(0)", "00:00:01", "1000", "00:00:01"],
  ["TIMESTAMP(6)", "2024-01-01 00:00:00", "2024-01-01T00:00", "2024-01-01 00:00:00.000000"],
  ["TIMESTAMP(6)", "1969-01-01 01:01:01.000500", "1969-01-01T01:01:01.000500", "1969-01-01 01:01:01.000500"],
  [LTZ, "2024-01-01 02:00:01.100000+02:00", "2024-01-01T00:00:01.100", "2024-01-01 00:00:01.100"],
  ["BYTES", `b"ab\\xc3\\xa9'"`, "abé'", "abé'"],
  ["STRING", " \t", NULL_NAME, NULL_NAME],
];

describe("a partition of a Paimon table", () => {
  it.each(SPELLINGS)("has one spelling of the %s %s", (type, python, legacy, modern) => {
    for (const given of [python, legacy, modern]) {
      expect([spell(type, given), spell(type, given, MODERN)]).toEqual([legacy, modern]);
    }
  });

  it.each([
    ["STRING", "None"],
    ["STRING", "007"],
    ["STRING", "\u00a0"],
    ["INT", "seven"],
    ["TINYINT", "0300"],
    ["DATE", "2023-02-29"],
    ["DECIMAL(5, 2)", "1.005"],
  ])("keeps the %s %j as it is", (type, value) => {
    expect(spell(type, value)).toBe(value);
  });

  it("spells null with the table's default name", () => {
    expect(spell("INT", null, { "partition.default-name": "00" })).toBe("00");
  });

  it("is named in key order, with keys and values escaped", () => {
    const namer = partitionNamer(partitionedBy({ "a:b": "STRING", ["__proto__"]: "INT" }));
    const { name, spec } = namer({ ["__proto__"]: "01", "a:b": "x/y=100%\n é" });
    expect(name).toBe("a%3Ab=x%2Fy%3D100%25%0A é/__proto__=1");
    expect(Object.entries(spec)).toEqual([
      ["a:b", "x/y=100%\n é"],
      ["__proto__", "1"],
    ]);
  });

  it("is nameless in an unpartitioned table", () => {
    expect(partitionNamer(partitionedBy({}))({})).toEqual({ name: "", spec: {} });
  });

  it("needs exactly the table's keys", () => {
    const namer = partitionNamer(partitionedBy({ constructor: "INT" }));
    expect(() => namer({})).toThrow(refusal('lacks the key "constructor"'));
    expect(() => namer({ constructor: "1", other: "2" })).toThrow(refusal('unknown key "other"'));
  });

  it("is never refused for a value, and its canonical spelling is stable", () => {
    const near = fc
      .tuple(fc.constantFrom(...SPELLINGS.flat()), fc.nat(30), fc.stringMatching(/^[-+\d.:eE ]{0,3}$/))
      .map(([value, at, insert]) => value.slice(0, at) + insert + value.slice(at + 1));
    const value = fc.oneof(near, fc.string(), fc.integer().map(String), fc.double().map(String));
    fc.assert(
      fc.property(fc.constantFrom(...SPELLINGS), value, fc.constantFrom({}, MODERN), ([type], given, options) => {
        const spelled = spell(type, given, options);
        expect(spell(type, spelled, options)).toBe(spelled);
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });
});

describe("a partition of a format table", () => {
  const keys = { month: "INT", city: "STRING" };
  const onlyValue = partitionedBy(keys, { ...FORMAT_TABLE, "format-table.partition-path-only-value": "true" });

  it("keeps its values as given", () => {
    expect(["01", "None", null].map((value) => spell("INT", value, FORMAT_TABLE))).toEqual(["01", "None", NULL_NAME]);
  });

  it("has a default directory in either layout", () => {
    const spec = { city: "../a", month: "01" };
    expect(defaultPartitionDirectory(partitionedBy(keys, FORMAT_TABLE), spec)).toBe("month=01/city=..%2Fa");
    expect(defaultPartitionDirectory(onlyValue, spec)).toBe("01/..%2Fa");
  });

  it.each(["", ".", ".."])("has no directory named %j", (city) => {
    expect(() => defaultPartitionDirectory(onlyValue, { month: "1", city })).toThrow(
      refusal("cannot name a directory"),
    );
  });
});
