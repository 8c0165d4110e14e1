/**
 * Drives the built console in Chromium. Words choose test files, and -t tests. --screenshots also saves every page, and
 * --fresh creates the 3,000 tables anew.
 */
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startVitest } from "vitest/node";
import { copyCrowdedDirectory } from "./console/crowded-directory.ts";
import { startServer } from "./engines/server.ts";
import { runPython } from "./engines/suites.ts";

const SCREENSHOTS = ".cache/console";

const { values, positionals } = parseArgs({
  options: { screenshots: { type: "boolean" }, fresh: { type: "boolean" }, test: { type: "string", short: "t" } },
  allowPositionals: true,
});
const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => interruption.abort());

async function drive(uri: string, adminToken: string): Promise<void> {
  const env = { LAKEWARD_URI: uri, LAKEWARD_ADMIN_TOKEN: adminToken };
  await runPython("test/console/browser/seed.py", { ...process.env, ...env }, interruption.signal);
  const vitest = await startVitest("test", positionals, {
    config: false,
    watch: false,
    include: ["test/console/browser/*.test.ts"],
    testNamePattern: values.test,
    env: { ...env, LAKEWARD_TEST_SCREENSHOTS: values.screenshots ? SCREENSHOTS : "" },
    // One worker, so that all files share one browser.
    maxWorkers: 1,
    isolate: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  });
  await vitest.close();
}

const dataDir = await realpath(await mkdtemp(join(tmpdir(), "lakeward-")));
try {
  await copyCrowdedDirectory(dataDir, values);
  const server = await startServer(dataDir, ".cache/console/server.log");
  // Vitest ends the process at once on a signal.
  process.once("exit", () => void server.stop().catch(() => {}));
  await drive(server.uri, server.adminToken).finally(server.stop);
} finally {
  await rm(dataDir, { recursive: true, force: true });
}
