import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { AwsClient } from "aws4fetch";

const PACKAGE = "minio-server=2025.01.20.14.49.07";
const PREFIX = fileURLToPath(new URL("../../.cache/minio", import.meta.url));
const BINARY = join(PREFIX, "bin", "minio");
const START_TIMEOUT_MS = 60_000;

export interface Minio {
  /** Serves both S3 and STS. */
  readonly endpoint: string;
  readonly region: string;
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  /** Exists, and is empty at the start. */
  readonly bucket: string;
  createBucket(name: string): Promise<void>;
  /** Ends the server and deletes its files. */
  stop(): Promise<void>;
}

async function install(): Promise<void> {
  if (existsSync(BINARY)) return;
  const command = ["create", "--yes", "--quiet", "--prefix", PREFIX, "--override-channels", "-c", "conda-forge"];
  await promisify(execFile)("micromamba", [...command, PACKAGE]).catch((cause: unknown) => {
    throw new Error(`Cannot install ${PACKAGE}. Install micromamba, or put a minio binary at ${BINARY}.`, { cause });
  });
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = server.address();
  await promisify(server.close.bind(server))();
  if (address === null || typeof address === "string") throw new Error("No loopback port is free.");
  return address.port;
}

/** A throwaway MinIO on a free loopback port. */
export async function startMinio(): Promise<Minio> {
  await install();
  const directory = await mkdtemp(join(tmpdir(), "lakeward-minio-"));
  const address = `127.0.0.1:${await freePort()}`;
  const endpoint = `http://${address}`;
  const keys = { region: "us-east-1", accessKeyId: "lakeward", secretAccessKey: randomBytes(16).toString("hex") };
  const server = spawn(BINARY, ["server", "--quiet", "--address", address, join(directory, "data")], {
    env: {
      HOME: directory,
      MINIO_ROOT_USER: keys.accessKeyId,
      MINIO_ROOT_PASSWORD: keys.secretAccessKey,
      MINIO_UPDATE: "off",
      MINIO_CALLHOME_ENABLE: "off",
      MINIO_BROWSER: "off",
      // Without this, MinIO reserves a large buffer pool and refuses a directory on the root disk.
      MINIO_CI_CD: "on",
    },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  server.stderr.on("data", (chunk) => {
    log = `${log}${chunk}`.slice(-4_000);
  });
  const exited = once(server, "exit");
  const kill = (): boolean => server.kill("SIGKILL");
  process.once("exit", kill);

  const client = new AwsClient({ ...keys, service: "s3", retries: 0 });

  async function createBucket(name: string): Promise<void> {
    const reply = await client.fetch(`${endpoint}/${name}`, { method: "PUT", signal: AbortSignal.timeout(20_000) });
    const text = await reply.text();
    if (!reply.ok && !text.includes("BucketAlreadyOwnedByYou")) throw new Error(`Cannot create ${name}: ${text}`);
  }

  async function stop(): Promise<void> {
    process.off("exit", kill);
    kill();
    await exited;
    await rm(directory, { recursive: true, force: true });
  }

  const bucket = "lake";
  const giveUpAt = Date.now() + START_TIMEOUT_MS;
  for (;;) {
    try {
      await createBucket(bucket);
      return { endpoint, ...keys, bucket, createBucket, stop };
    } catch (cause) {
      if (server.exitCode !== null || Date.now() > giveUpAt) {
        await stop();
        throw new Error(`MinIO did not start.\n${log}`, { cause });
      }
      await sleep(200);
    }
  }
}
