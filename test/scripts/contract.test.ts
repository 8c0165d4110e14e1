import { describe, expect, test } from "vitest";
import { validators } from "../../src/generated/validators.js";
import { LIMITS } from "../../src/paimon/limits.ts";
import { checkReply } from "../support/contract.ts";

const snapshot = {
  id: 1,
  schemaId: 0,
  baseManifestList: "base",
  deltaManifestList: "delta",
  commitUser: "writer",
  commitIdentifier: 7,
  commitKind: "APPEND",
  timeMillis: 1,
};

describe("request validators", () => {
  test.for([
    [2n ** 63n - 1n, true],
    [-(2n ** 63n), true],
    [null, true],
    [2n ** 63n, false],
    [-(2n ** 63n) - 1n, false],
    [2 ** 53, false],
    [1.5, false],
    ["1", false],
  ])("a watermark of %s is valid: %s", ([watermark, valid]) => {
    expect(validators.commitTable.body({ snapshot: { ...snapshot, watermark } })).toBe(valid);
  });

  test("nulls, unknown keys and options that are not text are accepted, as Python sends them", () => {
    const fields = [{ name: "a", type: { type: "ARRAY", element: "INT", nullable: true }, description: null }];
    const schema = { fields, primaryKeys: null, options: { bucket: 2, a: true, b: null, c: 2n ** 60n }, comment: null };
    const identifier = { database: "db", object: "t", branch: null };
    expect(validators.createTable.body({ identifier, schema })).toBe(true);
  });

  test("a grant with a misspelt key is refused", () => {
    const grant = { resource: { type: "CATALOG" }, access: "ALL", principal: "user:a" };
    expect(validators.grantPermission.body(grant)).toBe(true);
    expect(validators.grantPermission.body({ ...grant, expiresAt: 1 })).toBe(false);
  });

  test("a union reports the fault of the variant that was named", () => {
    const { body } = validators.alterTable;
    body({ changes: [{ action: "renameColumn", fieldNames: ["a"] }] });
    expect(body.errors).toMatchObject([{ instancePath: "/changes/0", params: { missingProperty: "newName" } }]);
    body({ changes: [{ action: "rename" }] });
    expect(body.errors[0].params.allowedValues).toContain("renameColumn");
  });

  test.for([
    ["nameLength", (size) => validators.createDatabase.body({ name: "n".repeat(size) })],
    [
      "columns",
      (size) => validators.replaceTable.body({ schema: { fields: Array(size).fill({ name: "a", type: "INT" }) } }),
    ],
    ["partitionsPerRequest", (size) => validators.createPartitions.body({ partitionSpecs: Array(size).fill({}) })],
    ["pageSize", (size) => validators.listPolicies.query({ maxResults: size })],
  ])("the contract and the server agree on the limit %s", ([limit, accepts]) => {
    expect([accepts(LIMITS[limit]), accepts(LIMITS[limit] + 1)]).toEqual([true, false]);
  });
});

describe("the reply check", () => {
  const TABLE = "/v1/p/databases/db/tables/t";
  const withSnapshot = (fields) => `{"snapshot":${JSON.stringify(snapshot).replace("}", `,${fields}}`)}}`;

  test("names the operation of a good reply", () => {
    const page = '{"databases":[],"nextPageToken":null}';
    expect(checkReply("GET", "/v1/p/databases?maxResults=1", 200, page)).toBe("listDatabases");
    expect(checkReply("DELETE", TABLE, 404, '{"code":404,"message":"Missing."}')).toBe("dropTable");
    const open = withSnapshot('"watermark":9223372036854775807,"future":1');
    expect(checkReply("GET", `${TABLE}/snapshots/1`, 200, open)).toBe("getSnapshot");
    expect(checkReply("GET", "/health/live", 200, "ok")).toBeUndefined();
  });

  test.for([
    ["nextPageToken", "GET", "/v1/p/databases", 200, '{"databases":[]}'],
    ["additional properties", "POST", `${TABLE}/commit`, 200, '{"success":true,"extra":1}'],
    ["must be an integer", "GET", `${TABLE}/snapshots/1`, 200, withSnapshot('"watermark":9223372036854775808')],
    ["no body", "DELETE", TABLE, 200, "{}"],
    ["every success is 200", "DELETE", TABLE, 204, ""],
    ["not JSON", "GET", TABLE, 500, "Internal Server Error"],
    ["code", "GET", TABLE, 404, '{"message":"Missing."}'],
  ])("refuses a reply: %s", ([fault, ...reply]) => {
    expect(() => checkReply(...reply)).toThrow(fault);
  });
});
