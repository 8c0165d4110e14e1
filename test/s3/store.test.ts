import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { assumeRole } from "../../src/storage/s3/sts.ts";
import { storeContract } from "../storage/store-contract.ts";
import { freshRoot, minio, storageWith } from "./minio.ts";

describe("MinIO as a store", () => storeContract(() => ({ store: storageWith().store, root: freshRoot() })));

test.each([
  ["an unknown key", { credentials: { ...minio.credentials, accessKeyId: "nobody" } }, "not known there"],
  ["a wrong secret", { credentials: { ...minio.credentials, secretAccessKey: "wrong" } }, "do not match"],
])("the probe names %s", async (_name, settings, cause) => {
  await expect(storageWith(settings).probe(freshRoot())).rejects.toThrow(cause);
});

test("the probe names a missing bucket", async () => {
  await expect(storageWith().probe("s3://missing/warehouse")).rejects.toThrow("the bucket does not exist");
});

test("the least privileges in the manual are enough, and reach no further than the warehouse", async () => {
  const manual = readFileSync(new URL("../../docs/reference/storage.md", import.meta.url), "utf8");
  const [, policy] = /## Least privileges.*?```json\n(.*?)```/s.exec(manual);
  const request = { endpoint: minio.endpoint, deadlineMs: 10_000, name: "manual", durationSeconds: 900, policy };
  const { keys } = await assumeRole(request, minio.credentials, "us-east-1");
  const storage = storageWith({ credentials: { type: "static", ...keys } });
  await storage.probe("s3://lake/warehouse");
  await expect(storage.probe("s3://lake/elsewhere")).rejects.toThrow("access is denied");
});
