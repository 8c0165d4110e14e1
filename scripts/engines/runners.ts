import { startLocalEngine } from "../services/local-engine.ts";
import { fetchLocalEngineJars } from "../services/local-engine-jars.ts";
import { installSparkConnect, startSparkConnect } from "../services/spark-connect.ts";

export async function installRunners(): Promise<void> {
  await fetchLocalEngineJars();
  await installSparkConnect();
}

/** Runs the work with one Flink, which the server in `given` knows as `flink`, and one Spark, which it does not know. */
export async function withRunners(
  given: NodeJS.ProcessEnv,
  maxJobs: number,
  work: (env: NodeJS.ProcessEnv) => Promise<void>,
): Promise<void> {
  const { LAKEWARD_URI = "", LAKEWARD_ADMIN_TOKEN = "" } = given;
  const flags = ["--name", "flink", "--max-jobs", String(maxJobs), "--memory", "3072"];
  const starting = [startLocalEngine(LAKEWARD_URI, LAKEWARD_ADMIN_TOKEN, flags), startSparkConnect()] as const;
  try {
    const [flink, spark] = await Promise.all(starting);
    await work({
      ...given,
      LAKEWARD_TEST_FLINK: flink.url,
      LAKEWARD_TEST_SPARK: spark.url,
      LAKEWARD_TEST_ENGINE_PIDS: JSON.stringify([flink.pid, spark.pid]),
    });
  } finally {
    await Promise.allSettled(starting.map(async (engine) => (await engine).stop()));
  }
}
