import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { suites } from "../engines/suites.ts";
import type { Minio } from "../services/minio.ts";
import type { Site } from "./deployments.ts";
import { until } from "./faults.ts";
import type { FaultyProxy } from "./proxy.ts";

const START_TIMEOUT_MS = 900_000;

/**
 * Starts the streaming job of `FaultRun.java` behind the proxy, and resolves once it has committed. The function that
 * it gives ends the job, and resolves to what is wrong with its table.
 */
export async function startFlink(site: Site, proxy: FaultyProxy, minio: Minio): Promise<() => Promise<string[]>> {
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
  const violations = suite
    .run({ env, filter: "FaultRun", signal: interruption.signal })
    .then(
      () => [],
      () => ["The Flink job failed: see Maven's output above."],
    )
    .finally(() => {
      ended = true;
    });
  site.defer(() => {
    interruption.abort();
    return violations;
  });

  await until("Flink's first commit", () => ended || existsSync(join(site.directory, "writing")), START_TIMEOUT_MS);
  if (ended) throw new Error("The Flink job did not start.");
  return async () => {
    await writeFile(join(site.directory, "calm"), "");
    return violations;
  };
}
