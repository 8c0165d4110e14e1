/** Runs the store's contract, the isolation proofs and the API tests on a MinIO started here. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { StorageSettings } from "../src/generated/types.ts";
import { packageFile } from "../src/runtime/package-files.ts";
import { startMinio } from "./services/minio.ts";

const minio = await startMinio();
const { endpoint, accessKeyId, secretAccessKey } = minio;
const settings: StorageSettings = {
  type: "minio",
  endpoint,
  credentials: { type: "static", accessKeyId, secretAccessKey },
};
const vitest = spawn(
  process.execPath,
  [
    packageFile("node_modules/vitest/vitest.mjs"),
    "run",
    "--config",
    "test/s3/vitest.config.ts",
    ...process.argv.slice(2),
  ],
  {
    cwd: packageFile("."),
    stdio: "inherit",
    env: {
      ...process.env,
      LAKEWARD_TEST_STORAGE: JSON.stringify({ warehouse: `s3://${minio.bucket}`, settings }),
    },
  },
);
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => vitest.kill(signal));
const [code] = await once(vitest, "exit");
await minio.stop();
process.exitCode = code ?? 1;
