import { randomBytes } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AwsClient } from "aws4fetch";
import { codeOf } from "../../src/runtime/setup-error.ts";
import type { Defer } from "../engines/services.ts";
import { type Minio, startMinio } from "../services/minio.ts";
import { startPostgres } from "../services/postgres.ts";
import { exchange } from "./exchange.ts";
import {
  type Fault,
  FREEZE,
  fullDisk,
  KILL_ALL,
  KILL_ONE,
  LONG_FREEZE,
  mountSmallDisk,
  PROXY_FAULTS,
  postgresFaults,
} from "./faults.ts";
import { Replica, type ReplicaOptions } from "./replica.ts";
import type { ReadFile, WriteFile } from "./writer.ts";

export interface Site {
  /** Empty, and removed afterwards. */
  readonly directory: string;
  readonly command: string;
  readonly logFile: string;
  readonly adminToken: string;
  readonly defer: Defer;
}

export interface Deployment {
  readonly replicas: readonly Replica[];
  readonly readFile: ReadFile;
  readonly writeFile: WriteFile;
  /** They strike in this order, over and over. */
  readonly faults: readonly Fault[];
  /** The server is meant to end under these faults, for its supervisor to start it again. */
  readonly mayEnd?: boolean;
  readonly minio?: Minio;
}

/** Undefined if this machine does not allow it. */
export type Deploy = (site: Site) => Promise<Deployment | undefined>;

async function startReplicas(site: Site, count: number, settings: ReplicaOptions["env"]): Promise<Replica[]> {
  const env = { LAKEWARD_ADMIN_TOKEN: site.adminToken, LAKEWARD_DATA_DIR: join(site.directory, "data"), ...settings };
  const replicas = await Promise.all(Array.from({ length: count }, () => Replica.create({ ...site, env })));
  site.defer(() => Promise.all(replicas.map((replica) => replica.kill())));
  await Promise.all(replicas.map((replica) => replica.start()));
  return replicas;
}

function pathOf(location: string): string {
  return location.replace(/^file:\/*/, "/");
}

const writeToDisk: WriteFile = async (location, content) => {
  await mkdir(dirname(pathOf(location)), { recursive: true });
  await writeFile(pathOf(location), content);
};

const readFromDisk: ReadFile = (location) =>
  readFile(pathOf(location), "utf8").catch((error: unknown) =>
    codeOf(error) === "ENOENT" ? undefined : Promise.reject(error),
  );

/** Opens one prefix to unsigned reads, so that the check shares no code with the server's S3 store. */
async function readerOf(minio: Minio, prefix: string): Promise<ReadFile> {
  const Resource = [`arn:aws:s3:::${minio.bucket}/${prefix}/*`];
  const Statement = [{ Effect: "Allow", Principal: { AWS: ["*"] }, Action: ["s3:GetObject"], Resource }];
  const reply = await new AwsClient({ ...minio, service: "s3" }).fetch(`${minio.endpoint}/${minio.bucket}?policy`, {
    method: "PUT",
    body: JSON.stringify({ Version: "2012-10-17", Statement }),
  });
  if (!reply.ok) throw new Error(`MinIO refused the bucket policy: ${await reply.text()}`);
  const read = async (location: string, tries = 3): Promise<string | undefined> => {
    // MinIO may close an idle connection just as it is used again.
    const file = await exchange(minio.endpoint, { method: "GET", path: location.replace("s3:/", "") }).catch(
      () => undefined,
    );
    if (file?.status === 200) return file.body;
    if (file?.status === 404) return undefined;
    if (tries === 1) throw new Error(`Cannot read ${location}: ${file?.body ?? "no reply"}`);
    return read(location, tries - 1);
  };
  return read;
}

function writerOf(minio: Minio): WriteFile {
  const client = new AwsClient({ ...minio, service: "s3" });
  return async (location, content) => {
    const url = minio.endpoint + location.replace("s3:/", "");
    const reply = await client.fetch(url, { method: "PUT", body: Uint8Array.from(content) });
    if (!reply.ok) throw new Error(`Cannot write ${location}: ${await reply.text()}`);
  };
}

export const cluster: Deploy = async (site) => {
  const [postgres, minio] = await Promise.all([startPostgres({ fsync: true }), startMinio()]);
  site.defer(postgres.stop);
  site.defer(minio.stop);
  const { endpoint, region, accessKeyId, secretAccessKey } = minio;
  const storage = { type: "minio", endpoint, region, credentials: { type: "static", accessKeyId, secretAccessKey } };
  const replicas = await startReplicas(site, 3, {
    LAKEWARD_DATABASE_URL: postgres.url,
    LAKEWARD_SECRET_KEY: randomBytes(32).toString("base64"),
    LAKEWARD_WAREHOUSE: `s3://${minio.bucket}/warehouse`,
    LAKEWARD_STORAGE: JSON.stringify(storage),
  });
  const once = [KILL_ONE, ...PROXY_FAULTS, ...postgresFaults(postgres), FREEZE];
  const faults = [...once, KILL_ALL, ...once, KILL_ONE, LONG_FREEZE, ...once, KILL_ONE];
  return { replicas, minio, readFile: await readerOf(minio, "warehouse"), writeFile: writerOf(minio), faults };
};

export const embedded: Deploy = async (site) => ({
  replicas: await startReplicas(site, 1, {}),
  readFile: readFromDisk,
  writeFile: writeToDisk,
  faults: [KILL_ONE],
});

function onSmallDisk(setting: `LAKEWARD_${string}`, megabytes: number, mayEnd: boolean): Deploy {
  return async (site) => {
    const disk = join(site.directory, "disk");
    if (!(await mountSmallDisk(disk, megabytes, site.defer))) return undefined;
    const settings = { LAKEWARD_WAREHOUSE: join(site.directory, "warehouse"), [setting]: join(disk, "lakeward") };
    return {
      replicas: await startReplicas(site, 1, settings),
      readFile: readFromDisk,
      writeFile: writeToDisk,
      faults: [fullDisk(disk)],
      mayEnd,
    };
  };
}

export const smallWarehouse = onSmallDisk("LAKEWARD_WAREHOUSE", 64, false);
export const smallDataDirectory = onSmallDisk("LAKEWARD_DATA_DIR", 192, true);
