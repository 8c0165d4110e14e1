import fc from "fast-check";
import { expect } from "vitest";
import { CatalogError } from "../../src/paimon/errors.ts";
import { parseType } from "../../src/paimon/types/data-type.ts";

export const SEEDED = { seed: 20_26, numRuns: 300 };
export const NULL_NAME = "__DEFAULT_PARTITION__";

export const SNAPSHOT = {
  version: 3,
  id: 7,
  schemaId: 1,
  baseManifestList: "manifest-list-0",
  deltaManifestList: "manifest-list-1",
  commitUser: "writer",
  commitIdentifier: 9223372036854775807n,
  commitKind: "APPEND",
  timeMillis: 1_700_000_000_000,
  totalRecordCount: 12,
  deltaRecordCount: 2,
};

export function fieldsOf(types) {
  return Object.entries(types).map(([name, type], id) => ({ id, name, type: parseType(type) }));
}

/** A table that is partitioned by every given column. */
export function partitionedBy(types, options = {}) {
  const fields = fieldsOf({ payload: "INT", ...types });
  const partitionKeys = Object.keys(types);
  const highestFieldId = fields.length - 1;
  return { version: 3, id: 0, fields, highestFieldId, partitionKeys, primaryKeys: [], options, timeMillis: 0 };
}

export function refusal(fragment) {
  return expect.objectContaining({ name: "CatalogError", kind: "invalid", message: expect.stringContaining(fragment) });
}

/** The result, or undefined after a refusal. Any other error fails the test. */
export function unlessRefused(run) {
  try {
    return run();
  } catch (error) {
    expect(error).toBeInstanceOf(CatalogError);
    return undefined;
  }
}

function replaceNode(value, countdown, junk) {
  if (countdown.left-- === 0) return junk;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => replaceNode(item, countdown, junk));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replaceNode(item, countdown, junk)]));
}

/** One of the documents, with one of its nodes replaced by junk or left out. */
export function damaged(documents) {
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.bigInt(), fc.constantFrom(undefined, "constructor", 1e300));
  return fc
    .tuple(fc.constantFrom(...documents), fc.nat(30), junk)
    .map(([document, left, value]) => replaceNode(document, { left }, value));
}
