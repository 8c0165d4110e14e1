import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../src/paimon/errors.ts";
import { suites } from "../engines/suites.ts";
import type { Minio } from "../services/minio.ts";
import type { Site } from "./deployments.ts";
import { until } from "./faults.ts";
import type { Workplace } from "./writer.ts";

const START_TIMEOUT_MS = 900_000;
const END_TIMEOUT_MS = 300_000;

/**
 * Starts the streaming job of `FaultRun.java` behind the proxy, and resolves once it has committed. The function that
 * it gives ends the job. Whatever is wrong with the job or its table goes into the ledger.
 */
export async function startFlink(site: Site, { proxy, ledger }: Workplace, minio: Minio): Promise<() => Promise<void>> {
  const suite = suites.get("flink");
  if (!suite) throw new Error("There is no Flink suite.");
  const listener = await proxy.listen();
  site.defer(listener.close);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(AWS|LAKEWARD)_/.test(name))),
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_CONFIG_FILE: "/dev/null",
    AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
    AWS_CREDENTIAL_PROFILES_FILE: "/dev/null",
    LAKEWARD_FAULT_RUN: "true",
    LAKEWARD_URI: listener.origin,
    LAKEWARD_ADMIN_TOKEN: site.adminToken,
    LAKEWARD_TEST_DIR: site.directory,
    LAKEWARD_TEST_S3_ENDPOINT: minio.endpoint,
    LAKEWARD_TEST_S3_BUCKET: minio.bucket,
    LAKEWARD_TEST_S3_REGION: minio.region,
    LAKEWARD_TEST_S3_ACCESS_KEY: minio.accessKeyId,
    LAKEWARD_TEST_S3_SECRET_KEY: minio.secretAccessKey,
  };

  const interruption = new AbortController();
  let ended = false;
  const job = suite
    .run({ env, filter: "FaultRun", signal: interruption.signal })
    .catch(() => ledger.violations.push("The Flink job failed: see Maven's output above."))
    .finally(() => {
      ended = true;
    });
  site.defer(() => {
    interruption.abort();
    return job;
  });

  await until("Flink's first commit", () => ended || existsSync(join(site.directory, "writing")), START_TIMEOUT_MS);
  if (ended) throw new Error("The Flink job did not start.");
  return async () => {
    await writeFile(join(site.directory, "calm"), "");
    await until("Flink's check of its rows", () => ended, END_TIMEOUT_MS).catch((error: unknown) =>
      ledger.violations.push(messageOf(error)),
    );
  };
}
