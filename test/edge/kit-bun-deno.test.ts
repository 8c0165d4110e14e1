import { join } from "node:path";
import { onTestFinished, test } from "vitest";
import { startProgram } from "../../scripts/services/program.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { expectConformance, newDeployment, services } from "./deployment.ts";

test.each([
  ["bun", ["run", "--no-install"]],
  ["deno", ["run", "--no-lock", "--no-remote", "--allow-net=127.0.0.1", "--allow-read", "--allow-env", "--allow-sys"]],
])("the kit passes on %s", async (runtime, args) => {
  const home = scratchDirectory();
  const { env } = await newDeployment();
  const server = await startProgram(services.runtimes[runtime], [...args, "test/edge/mounted.mjs"], {
    log: join(home, "log"),
    env: { ...env, HOME: home, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1", BUN_ENABLE_CRASH_REPORTING: "0" },
  });
  onTestFinished(server.stop);
  await expectConformance(`${server.url}/catalog`);
});
