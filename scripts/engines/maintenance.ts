import { installRunners, withRunners } from "./runners.ts";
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
      await installRunners();
      await pythonEnv(signal);
    },
    async run({ env: given, filter = "tables", signal }) {
      const files = PARTS.get(filter);
      if (!files) throw new Error(`its parts are ${[...PARTS.keys()].join(", ")}`);
      await withRunners(given, 12, async (env) =>
        execute(process.execPath, [...VITEST, ...files], { ...env, ...(await pythonEnv(signal)) }, signal),
      );
    },
  };
}
