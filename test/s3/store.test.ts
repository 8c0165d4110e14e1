import { describe, expect, test } from "vitest";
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
