import { readdir, utimes } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { AwsClient } from "aws4fetch";
import type { Api } from "../../support/api.ts";

const { env } = process;

export const MINIO = {
  type: "minio",
  endpoint: env.LAKEWARD_TEST_S3_ENDPOINT,
  region: env.LAKEWARD_TEST_S3_REGION,
  credentials: {
    type: "static",
    accessKeyId: env.LAKEWARD_TEST_S3_ACCESS_KEY,
    secretAccessKey: env.LAKEWARD_TEST_S3_SECRET_KEY,
  },
  // Before it writes, Arrow checks that the bucket exists, which takes the right to list it.
  vending: { type: "sts", allowBucketListing: true },
};

const bucket = `${MINIO.endpoint}/${env.LAKEWARD_TEST_S3_BUCKET}`;
const s3 = new AwsClient({ ...MINIO.credentials, service: "s3", region: MINIO.region, retries: 0 });

/** The URL of each file of the table, on disk or in MinIO. */
export async function filesOf(table: Api): Promise<string[]> {
  const location = new URL((await table.call("getTable")).path);
  if (location.protocol === "file:") {
    const entries = await readdir(location, { recursive: true, withFileTypes: true });
    return entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => `file://${parentPath}/${name}`);
  }
  const listing = await (await s3.fetch(`${bucket}?list-type=2&prefix=${location.pathname.slice(1)}/`)).text();
  return [...listing.matchAll(/<Key>([^<]*[^</])<\/Key>/g)].map(([, key]) => `${bucket}/${key}`);
}

/** MinIO keeps the time that an upload says its source has, as it does for a mirror or a replica. */
export async function age(file: string, hours: number) {
  const time = new Date(Date.now() - hours * 3_600_000);
  if (file.startsWith("file:")) return utimes(fileURLToPath(file), time, time);
  const body = await (await s3.fetch(file)).arrayBuffer();
  await s3.fetch(file, { method: "PUT", body, headers: { "x-minio-source-mtime": time.toISOString() } });
  const stored = (await s3.fetch(file, { method: "HEAD" })).headers.get("last-modified");
  if (stored !== time.toUTCString()) throw new Error(`MinIO dates ${file} ${stored}`);
}
