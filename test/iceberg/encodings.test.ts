import fc from "fast-check";
import { expect, test } from "vitest";
import { compare, shortened } from "../../src/iceberg/bounds.ts";
import { entryType } from "../../src/iceberg/manifests.ts";
import { nameMapping } from "../../src/iceberg/name-mapping.ts";
import { icebergSchema } from "../../src/iceberg/schema.ts";
import { record } from "../../src/paimon/manifest/avro-writer.ts";
import { deletedPositions, vectorAt } from "../../src/paimon/manifest/deletion-vectors.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const positions = (hex) => [...deletedPositions(Buffer.from(hex.replaceAll(" ", ""), "hex"), "index-0")];

test("bytes are ordered as unsigned, and a prefix comes first", () => {
  const bytes = fc.uint8Array({ maxLength: 3, min: 127, max: 129 });
  fc.assert(
    fc.property(bytes, bytes, (a, b) => Math.sign(compare(a, b)) === Buffer.compare(a, b)),
    SEEDED,
  );
});

test("a shortened bound of text still bounds it, and is still text", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "~", "\x7f", "é", "中", "😀"), minLength: 20, maxLength: 60 });
  let bounded = 0;
  const check = (text) => {
    const value = Buffer.from(text);
    const [lower, upper] = ["lower", "upper"].map((side) => shortened(new Uint8Array(value), side, true));
    if (!lower || !upper) return;
    bounded++;
    expect([Buffer.compare(lower, value) <= 0, Buffer.compare(upper, value) >= 0, upper.length <= 32]).toEqual([
      true,
      true,
      true,
    ]);
    expect(`${Buffer.from(lower)}${Buffer.from(upper)}`).not.toContain("\ufffd");
  };
  fc.assert(fc.property(texts, check), SEEDED);
  expect(bounded).toBeGreaterThan(250);
});

test("deletion vectors are read from arrays, runs and bitmaps, of 32 and 64 bits", () => {
  const array = "3a300000 01000000 0100 0100 10000000 0200 0900";
  expect(positions(`5e43f2d0 ${array}`)).toEqual([65_538, 65_545]);
  expect(positions("5e43f2d0 3b300100 01 0000 0200 0100 0000 0100 0500 0200 0700")).toEqual([5, 6, 7, 65_543]);
  const bits = positions(`5e43f2d0 3a300000 01000000 0000 ff7f 10000000 ${"aa".repeat(8_192)}`);
  expect([bits.length, bits[0], bits.at(-1)]).toEqual([32_768, 1, 65_535]);
  expect(positions(`d1d33964 0100000000000000 01000000 ${array}`)).toEqual([2 ** 32 + 65_538, 2 ** 32 + 65_545]);
});

test("a damaged deletion vector is an error that names its file", () => {
  expect(() => positions("5e43f2d0 3a300000 01000000 0100 0100 10000000 0200")).toThrow("index-0");
  expect(() => vectorAt(Buffer.from("0100000009ff", "hex"), 1, "index-0")).toThrow("cut short");
});

test("elements, keys and values have the ids that Java writes, in the schema and in the mapping of names", () => {
  const row = (name) => ({ type: "ROW", fields: [{ id: 3, name, type: "INT" }] });
  const schemaWith = (name) => {
    const type = { type: "MAP", key: "STRING", value: { type: "ARRAY", element: row(name) } };
    return { id: 0, fields: [{ id: 2, name: "m", type }], primaryKeys: [] };
  };
  expect(icebergSchema(schemaWith("a")).fields[0].type).toMatchObject({
    "key-id": 536_868_862,
    "value-id": 536_872_960,
    value: { "element-id": 536_872_961 },
  });
  const [key, value] = nameMapping([schemaWith("a"), schemaWith("b")])[0].fields;
  expect([key["field-id"], value["field-id"]]).toEqual([536_868_862, 536_872_960]);
  expect(value.fields).toEqual([
    { "field-id": 536_872_961, names: ["element"], fields: [{ "field-id": 3, names: ["a", "b"] }] },
  ]);
});

test("a manifest's entry ends with its file, since Trino 434 cannot skip a field after it", () => {
  const { fields } = entryType(record("r102", {})).schema;
  expect(fields.at(-1).name).toBe("data_file");
});
