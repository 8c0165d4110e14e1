import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPostgresDatabase } from "../../test/support/database.ts";
import { startMinio } from "../services/minio.ts";
import { startServer } from "./server.ts";

/** Registers a step that undoes what was just started. Steps run last to first, whatever happens in between. */
export type Defer = (step: () => Promise<unknown>) => void;

/** Starts what the suites talk to, and returns the variables that tell them where it is. */
export async function startServices(defer: Defer): Promise<NodeJS.ProcessEnv> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "lakeward-engines-")));
  defer(() => rm(root, { recursive: true, force: true }));
  const scratch = join(root, "scratch");
  await mkdir(scratch);
  const store = await objectStore(defer);
  return { LAKEWARD_TEST_DIR: scratch, ...store, ...(await catalogServer(join(root, "data"), defer)) };
}

async function objectStore(defer: Defer): Promise<NodeJS.ProcessEnv> {
  const minio = await startMinio();
  defer(minio.stop);
  return {
    LAKEWARD_TEST_S3_ENDPOINT: minio.endpoint,
    LAKEWARD_TEST_S3_BUCKET: minio.bucket,
    LAKEWARD_TEST_S3_REGION: minio.region,
    LAKEWARD_TEST_S3_ACCESS_KEY: minio.accessKeyId,
    LAKEWARD_TEST_S3_SECRET_KEY: minio.secretAccessKey,
  };
}

/** Starts a server, unless the environment names one, and returns the variables that tell where it is. */
export async function catalogServer(
  dataDir: string,
  defer: Defer,
  { log = "server", flags = [] }: { log?: string; flags?: readonly string[] } = {},
): Promise<NodeJS.ProcessEnv> {
  const { LAKEWARD_TEST_URI, LAKEWARD_ADMIN_TOKEN, LAKEWARD_TEST_DATABASE_URL } = process.env;
  if (LAKEWARD_TEST_URI) return { LAKEWARD_URI: LAKEWARD_TEST_URI, LAKEWARD_ADMIN_TOKEN };
  const database = LAKEWARD_TEST_DATABASE_URL ? await createPostgresDatabase(LAKEWARD_TEST_DATABASE_URL) : undefined;
  if (database) defer(database.close);
  const server = await startServer(dataDir, `.cache/engines/${log}.log`, database?.url, flags);
  defer(server.stop);
  return { LAKEWARD_URI: server.uri, LAKEWARD_ADMIN_TOKEN: server.adminToken };
}
