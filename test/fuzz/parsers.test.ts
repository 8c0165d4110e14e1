import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formDecode, queryPairs } from "../../src/api/request.ts";
import { nameOnBranch } from "../../src/catalog/core/names.ts";
import { parseExpiry, printExpiry } from "../../src/catalog/permissions/expiry.ts";
import { tableRef } from "../../src/catalog/state/ref.ts";
import { parseType } from "../../src/paimon/types/data-type.ts";
import { canonicalLocation, customPartitionLocation, registryKey } from "../../src/storage/location.ts";
import { damaged, SEEDED, unlessRefused } from "../paimon/format-fixtures.ts";
import { madeOf } from "./texts.ts";

/** The parser refuses an input with a catalog error, or gives a reading that passes the check. Both must happen. */
function readsOrRefuses(inputs, parse, check) {
  const outcomes = new Set();
  fc.assert(
    fc.property(inputs, (input) => {
      const read = unlessRefused(() => parse(input));
      outcomes.add(read === undefined);
      if (read !== undefined) check(read, input);
    }),
    SEEDED,
  );
  expect(outcomes.size).toBe(2);
}

const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));

describe("URLs", () => {
  const texts = fc.string({ unit: "binary" }).filter((text) => !text.includes("\0"));

  it("reads back what Java and Python encode", () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(texts, texts), { maxLength: 3 }), (pairs) => {
        expect(queryPairs(String(new URLSearchParams(pairs)))).toEqual(pairs);
        expect(queryPairs(pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&"))).toEqual(pairs);
      }),
      SEEDED,
    );
  });

  it("decodes only to text that the database can hold", () => {
    const escapes = madeOf("%", "%00", "%25", "0", "+", "a", "%C3%A9", "%C3", "%C0%80", "%ED%A0%80", "%2B");
    readsOrRefuses(escapes, formDecode, (text, encoded) => {
      expect(text).toBe(new URLSearchParams(`a=${encoded}`).get("a"));
      expect(text).not.toMatch(/[\0\p{Cs}]/u);
    });
  });
});

describe("locations", () => {
  const locations = joined(
    fc.constantFrom("", "/", "file:", "file:///", "s3://b/", "S3A://B", "hdfs://h:8020/", "abfs://c@h/", "s3:/"),
    madeOf("/", "/", "a", "a", "b", "é", ".", "..", ":", "@", " ", "\\", "?", "%2e", "%2F", "%25"),
  );

  it("gives a spelling that is final, and cannot lead upwards", () => {
    readsOrRefuses(locations, canonicalLocation, (location) => {
      expect(canonicalLocation(location)).toBe(location);
      expect(
        location
          .split("/")
          .slice(3)
          .filter((segment) => /^\.{0,2}$/.test(segment)),
      ).toEqual([]);
    });
  });

  it("gives a partition a path that readers accept, and that names the same place", () => {
    readsOrRefuses(locations, customPartitionLocation, (path, given) => {
      expect(customPartitionLocation(path)).toBe(path);
      expect(registryKey(canonicalLocation(path))).toBe(registryKey(canonicalLocation(decodeURIComponent(given))));
    });
  });
});

describe("types", () => {
  const isFinal = (type) => expect(parseType(type)).toEqual(type);

  it("reads its own spelling of any text that it accepts", () => {
    const words = ["INT", "decimal", "VARCHAR", "TIMESTAMP", "TIME", "VECTOR<FLOAT", "GEOMETRY", "constructor", ""];
    const rest = [
      ..."() ,<>'`0",
      "(3)",
      "(38, 2)",
      ", 3>",
      "99999999999",
      " NOT NULL",
      " ARRAY",
      " WITH LOCAL TIME ZONE",
    ];
    const tails = fc.array(fc.constantFrom(...rest), { maxLength: 3 }).map((parts) => parts.join(""));
    readsOrRefuses(joined(fc.constantFrom(...words), tails), parseType, isFinal);
  });

  it("reads or refuses a damaged nested type", () => {
    const vector = { type: "VECTOR", element: "FLOAT", length: 3 };
    const fields = [{ id: 0, name: "a", type: vector, description: "d", defaultValue: "1" }];
    const map = { type: "MAP NOT NULL", key: "INT", value: { type: "ROW", nullable: false, fields } };
    readsOrRefuses(damaged([{ type: "ARRAY", element: map }]), parseType, isFinal);
  });
});

it("splits a table's name only where joining gives it back", () => {
  readsOrRefuses(
    madeOf("t", "t", "$", "$branch_", "branch_", "\n"),
    (table) => tableRef({ database: "d", table }),
    ({ object, branch }, table) => expect(nameOnBranch(object, branch)).toBe(table),
  );
});

it("reads an expiry only if it is a real instant", () => {
  const twoDigits = (max) => fc.nat(max).map((number) => String(number).padStart(2, "0"));
  const [dash, colon] = [fc.constant("-"), fc.constant(":")];
  const day = joined(fc.constantFrom("0000", "1969", "2024", "2100", "9999"), dash, twoDigits(13), dash, twoDigits(32));
  const time = joined(twoDigits(25), colon, twoDigits(61), colon, twoDigits(61));
  const instants = joined(day, fc.constant("T"), time, fc.constantFrom("Z", ".123Z"));
  const parse = (text) => parseExpiry(text, Number.NEGATIVE_INFINITY);
  readsOrRefuses(instants, parse, (millis, text) => expect(printExpiry(millis)).toBe(text));
});
