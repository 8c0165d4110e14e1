/** Runs the test suite on real Postgres: the one at LAKEWARD_TEST_DATABASE_URL, or else one started here. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { packageFile } from "../src/runtime/package-files.ts";
import { startPostgres } from "./services/postgres.ts";

const given = process.env.LAKEWARD_TEST_DATABASE_URL;
const service = given ? undefined : await startPostgres({ fsync: false });
const vitest = spawn(
  process.execPath,
  [packageFile("node_modules/vitest/vitest.mjs"), "run", ...process.argv.slice(2)],
  {
    stdio: "inherit",
    env: { ...process.env, LAKEWARD_TEST_DATABASE_URL: service?.url ?? given },
  },
);
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => vitest.kill(signal));
const [code] = await once(vitest, "exit");
await service?.stop();
process.exitCode = code ?? 1;
