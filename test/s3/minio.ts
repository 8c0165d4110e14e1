import { randomUUID } from "node:crypto";
import { objectStorage } from "../../src/storage/object-storage.ts";

/** The MinIO that `npm run test:s3` started, as a catalog's storage settings. */
export const { settings: minio, warehouse: bucket } = JSON.parse(process.env.LAKEWARD_TEST_STORAGE);

export function freshRoot() {
  return `${bucket}/${randomUUID()}`;
}

export function storageWith(settings) {
  return objectStorage({ ...minio, ...settings }, { now: Date.now });
}
