import { expect, test } from "vitest";
import { createClient } from "../../src/client/client.ts";
import { dlf } from "../../src/client/dlf.ts";

// What the signers of pypaimon 2.1.0 compute for the same two requests, key, time and nonce.
const SIGNATURES = [
  {
    algorithm: "default",
    get: "DLF4-HMAC-SHA256 Credential=id/20260822/cn-hangzhou/DlfNext/aliyun_v4_request,Signature=730fba4334d18f09da8bb74b68cf72b0b382949cafa76b19cbe850d38b3b1a65",
    post: "DLF4-HMAC-SHA256 Credential=id/20260822/cn-hangzhou/DlfNext/aliyun_v4_request,Signature=1a13532c51580a3c1d6d1ad09604f79b3505b17fb1d2144f59e569168a7777bf",
  },
  { algorithm: "openapi", get: "acs id:Q5sigCBCA8EEyS4gKvpx/gJNGFo=", post: "acs id:qIQ3u1LG5p4AMWWCT1pqxhtDBq4=" },
  {
    algorithm: "openapi-v4",
    get: "ACS4-HMAC-SHA256 Credential=id/20260822/cn-hangzhou/DlfNext/aliyun_v4_request,SignedHeaders=host;x-acs-action;x-acs-content-sha256;x-acs-date;x-acs-signature-nonce;x-acs-version,Signature=b61cbaa56d7e3aa4c1e7a43b2ae236e7d36e529cd17068aaf24ad055b70bb96f",
    post: "ACS4-HMAC-SHA256 Credential=id/20260822/cn-hangzhou/DlfNext/aliyun_v4_request,SignedHeaders=content-type;host;x-acs-action;x-acs-content-sha256;x-acs-date;x-acs-security-token;x-acs-signature-nonce;x-acs-version,Signature=1ec9551c8167a32f73dc9003f1a846b7e1dd3aa432e4170fffb5cd9fef983ecb",
  },
] as const;

async function authorizationOf(options, operationId, input) {
  let authorization: string | null = null;
  const client = createClient({
    uri: "http://127.0.0.1:8181/base/",
    auth: dlf({
      accessKeyId: "id",
      secretAccessKey: "secret",
      region: "cn-hangzhou",
      now: () => new Date("2026-08-22T09:30:00.123Z"),
      nonce: () => "nonce",
      ...options,
    }),
    fetch: async (request) => {
      authorization = request.headers.get("authorization");
      return Response.json({});
    },
  });
  await client.call(operationId, input);
  return authorization;
}

test.for(SIGNATURES)("$algorithm signs a query as Paimon does", async ({ algorithm, get }) => {
  const query = { tableNamePattern: "é%", maxResults: 5, pageToken: "", tableType: undefined };
  const path = { prefix: "p", database: "db" };
  expect(await authorizationOf({ algorithm }, "listTables", { path, query })).toBe(get);
});

test.for(SIGNATURES)("$algorithm signs a body and a temporary key as Paimon does", async ({ algorithm, post }) => {
  const input = { path: { prefix: "p", database: "db", table: "t$branch_b" }, body: { tagName: "é" } };
  expect(await authorizationOf({ algorithm, securityToken: "temporary" }, "createTag", input)).toBe(post);
});
