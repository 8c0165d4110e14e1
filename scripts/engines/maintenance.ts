import { startLocalEngine } from "../services/local-engine.ts";
import { fetchLocalEngineJars } from "../services/local-engine-jars.ts";
import { installSparkConnect, startSparkConnect } from "../services/spark-connect.ts";
import { execute, type Suite } from "./suite.ts";

const VITEST = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/engines/maintenance/vitest.config.ts"];

/** The files of each part. `crashes` waits minutes for restarts and retries, so it runs only when it is named. */
const PARTS = new Map([
  ["tables", ["tables.test.ts", "procedures.test.ts"]],
  ["crashes", ["crashes.test.ts"]],
]);

/**
 * Policies and jobs, on one Flink and one Spark. Its filter is the name of a part.
 * @param pythonEnv What a test needs to start pypaimon.
 */
export function maintenanceSuite(pythonEnv: (signal: AbortSignal) => Promise<NodeJS.ProcessEnv>): Suite {
  return {
    needsServer: true,
    async install(signal) {
      await fetchLocalEngineJars();
      await installSparkConnect();
      await pythonEnv(signal);
    },
    async run({ env: given, filter = "tables", signal }) {
      const files = PARTS.get(filter);
      if (!files) throw new Error(`its parts are ${[...PARTS.keys()].join(", ")}`);
      const { LAKEWARD_URI = "", LAKEWARD_ADMIN_TOKEN = "" } = given;
      const flags = ["--name", "flink", "--max-jobs", "12", "--memory", "3072"];
      const starting = [startLocalEngine(LAKEWARD_URI, LAKEWARD_ADMIN_TOKEN, flags), startSparkConnect()] as const;
      try {
        const [flink, spark] = await Promise.all(starting);
        const env = {
          ...given,
          ...(await pythonEnv(signal)),
          LAKEWARD_TEST_FLINK: flink.url,
          LAKEWARD_TEST_SPARK: spark.url,
          LAKEWARD_TEST_ENGINE_PIDS: JSON.stringify([flink.pid, spark.pid]),
        };
        await execute(process.execPath, [...VITEST, ...files], env, signal);
      } finally {
        await Promise.allSettled(starting.map(async (engine) => (await engine).stop()));
      }
    },
  };
}
