import { AwsClient } from "aws4fetch";
import type { Api } from "../../../support/api.ts";
import { MINIO } from "../../maintenance/ageing.ts";
import { usePython } from "./python.ts";

const BUCKET = `${MINIO.endpoint}/${process.env.LAKEWARD_TEST_S3_BUCKET}`;

/** The bucket, as the holder of these keys reaches it. What the store refuses is undefined. */
export function bucketWith(keys: { accessKeyId: string; secretAccessKey: string; sessionToken?: string }) {
  const s3 = new AwsClient({ ...keys, service: "s3", region: MINIO.region, retries: 0 });
  async function send(method: string, target: string, body?: string) {
    // MinIO may close a connection after a refusal, just as it is used again.
    const reply = await s3.fetch(`${BUCKET}${target}`, { method, body, headers: { connection: "close" } });
    const bytes = Buffer.from(await reply.arrayBuffer());
    if (!reply.ok && reply.status !== 403) throw new Error(`${method} ${target}: ${reply.status} ${bytes}`);
    return reply.ok ? bytes : undefined;
  }
  const at = (key: string) => `/${key.split("/").map(encodeURIComponent).join("/")}`;
  return {
    /** The first thousand, with the markers of directories. */
    async list(prefix: string) {
      const listing = await send("GET", `?list-type=2&prefix=${encodeURIComponent(prefix)}`);
      return listing && [...String(listing).matchAll(/<Key>([^<]*)<\/Key>/g)].map(([, key]) => key);
    },
    get: (key: string) => send("GET", at(key)),
    put: (key: string) => send("PUT", at(key), "written by a reader"),
    delete: (key: string) => send("DELETE", at(key)),
  };
}

export type Bucket = ReturnType<typeof bucketWith>;

export const wholeBucket = bucketWith(MINIO.credentials);

export const keyOf = (location: string) => new URL(location).pathname.slice(1);

/** With each set of keys that the caller can get for the table. Loading it through Iceberg also derives its files. */
export async function bucketsOf(table: Api) {
  const { token } = await table.call("getTableToken");
  const { catalog, database, table: name } = table.path;
  const loaded = await fetch(`${table.url}/iceberg/v1/${catalog}/namespaces/${database}/tables/${name}`, {
    headers: { authorization: `Bearer ${table.token}` },
  });
  if (!loaded.ok) throw new Error(await loaded.text());
  const { config } = await loaded.json();
  return [
    [token["s3.access-key"], token["s3.secret-key"], token["s3.session.token"]],
    [config["s3.access-key-id"], config["s3.secret-access-key"], config["s3.session-token"]],
  ].map(([accessKeyId, secretAccessKey, sessionToken]) => bucketWith({ accessKeyId, secretAccessKey, sessionToken }));
}

/** Gives a function that downloads those of the objects that the keys reach: each one's name, bytes and contents. */
export function useDownloads() {
  const python = usePython(process.env.LAKEWARD_TEST_PYTHON, new URL("decompress.py", import.meta.url));
  return async (bucket: Bucket, keys: string[]) => {
    const objects = new Map<string, Buffer>();
    for (const key of keys) {
      const raw = await bucket.get(key);
      if (!raw) continue;
      const contents = Buffer.from(await python("decompress", raw.toString("base64")), "base64");
      objects.set(key, Buffer.concat([Buffer.from(key), raw, contents]));
    }
    return objects;
  };
}

/** The names of the values that the bytes hold. A number is looked for as text, and as Parquet and Paimon store it. */
export function valuesIn(bytes: Buffer, values: Record<string, string | bigint>) {
  const stored = (value: bigint) => Buffer.from(new BigInt64Array([value]).buffer);
  const holds = (value) =>
    bytes.includes(String(value)) || (typeof value === "bigint" && bytes.includes(stored(value)));
  return Object.keys(values).filter((name) => holds(values[name]));
}
