/** Runs the built package in workerd, Bun and Deno, against a Postgres and a MinIO started here. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { StorageSettings } from "../src/generated/types.ts";
import { packageFile } from "../src/runtime/package-files.ts";
import { startMinio } from "./services/minio.ts";
import { startPostgres } from "./services/postgres.ts";
import { installRuntimes } from "./services/runtimes.ts";

const [postgres, minio, runtimes] = await Promise.all([
  startPostgres({ fsync: false }),
  startMinio(),
  installRuntimes(),
]);
const { endpoint, accessKeyId, secretAccessKey, bucket } = minio;
const storage: StorageSettings = {
  type: "minio",
  endpoint,
  credentials: { type: "static", accessKeyId, secretAccessKey },
  vending: { type: "sts", allowBucketListing: true },
};
const inherited = Object.entries(process.env).filter(([name]) => !/^(LAKEWARD|AWS)_/.test(name));
const vitest = spawn(
  process.execPath,
  ["node_modules/vitest/vitest.mjs", "run", "--config", "test/edge/vitest.config.ts", ...process.argv.slice(2)],
  {
    cwd: packageFile("."),
    stdio: "inherit",
    env: {
      ...Object.fromEntries(inherited),
      // No client may find cloud credentials of the machine it runs on, or go looking for them.
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_CONFIG_FILE: "/dev/null",
      AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
      EDGE_SERVICES: JSON.stringify({ postgres: postgres.url, storage, bucket, runtimes }),
    },
  },
);
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => vitest.kill(signal));
const [code] = await once(vitest, "exit");
await Promise.all([postgres.stop(), minio.stop()]);
process.exitCode = code ?? 1;
