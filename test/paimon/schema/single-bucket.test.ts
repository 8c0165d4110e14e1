import { expect, test } from "vitest";
import { withBucketKey } from "../../../src/paimon/schema/single-bucket.ts";
import { fieldsOf } from "../format-fixtures.ts";
import { alterSchema } from "./tables.ts";

function keyless(types, options = {}, partitionKeys = []) {
  const fields = fieldsOf(types);
  const definition = { fields, partitionKeys, primaryKeys: [], options: { bucket: "1", ...options } };
  return { version: 1, id: 0, highestFieldId: fields.length - 1, timeMillis: 0, ...definition };
}

const served = (...history) => withBucketKey(history.at(-1), history);
const alter = (history, ...changes) =>
  alterSchema(served(...history), changes, { now: 0, hasSnapshots: true, branches: [], history });
const setOption = (key, value) => ({ action: "setOption", key, value });

const OLD = keyless({ a: "INT", b: "INT" });
const LIST = { type: "ARRAY", element: "INT" };

test("the key is the first column that can be one", () => {
  const table = keyless({ dt: "STRING", tags: LIST, "x,y": "INT", a: "INT", b: "INT" }, {}, ["dt"]);
  expect(served(table).options).toEqual({ bucket: "1", "bucket-key": "a" });
});

test("a column that every earlier schema has is preferred, for time travel", () => {
  expect(served(OLD, keyless({ renamed: "INT", b: "INT" })).options["bucket-key"]).toBe("b");
});

test.each([
  ["no column can be a key", [keyless({ tags: LIST })]],
  ["it once had several buckets", [keyless({ a: "INT" }, { bucket: "4" }), keyless({ a: "INT" })]],
])("a table goes without buckets if %s", (_, history) => {
  expect(served(...history).options).toEqual({ bucket: "-1" });
});

test("the supplied key gives way to a rename or a drop, and can be chosen anew", () => {
  const keyAfter = (change) => alter([OLD], change).options["bucket-key"];
  expect(keyAfter({ action: "renameColumn", fieldNames: ["a"], newName: "z" })).toBe("b");
  expect(keyAfter({ action: "dropColumn", fieldNames: ["a"] })).toBe("b");
  expect(keyAfter(setOption("bucket-key", "b"))).toBe("b");
});

test("a key that the user chose stays fixed", () => {
  const chosen = keyless({ a: "INT", b: "INT" }, { "bucket-key": "a" });
  expect(() => alter([chosen], setOption("bucket-key", "b"))).toThrow("Change 'bucket-key' is not supported");
});
