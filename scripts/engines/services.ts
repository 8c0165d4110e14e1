import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer } from "./server.ts";

/** Registers a step that undoes what was just started. Steps run last to first, whatever happens in between. */
export type Defer = (step: () => Promise<unknown>) => void;

/** Starts what the suites talk to, and returns the variables that tell them where it is. */
export async function startServices(defer: Defer): Promise<NodeJS.ProcessEnv> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "lakeward-engines-")));
  defer(() => rm(root, { recursive: true, force: true }));
  const scratch = join(root, "scratch");
  await mkdir(scratch);
  return { LAKEWARD_TEST_DIR: scratch, ...(await catalogServer(join(root, "data"), defer)) };
}

async function catalogServer(dataDir: string, defer: Defer): Promise<NodeJS.ProcessEnv> {
  const { LAKEWARD_TEST_URI, LAKEWARD_ADMIN_TOKEN, LAKEWARD_TEST_DATABASE_URL } = process.env;
  if (LAKEWARD_TEST_URI) return { LAKEWARD_URI: LAKEWARD_TEST_URI, LAKEWARD_ADMIN_TOKEN };
  const server = await startServer(dataDir, LAKEWARD_TEST_DATABASE_URL);
  defer(server.stop);
  return { LAKEWARD_URI: server.uri, LAKEWARD_ADMIN_TOKEN: server.adminToken };
}
