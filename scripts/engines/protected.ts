import { join, resolve } from "node:path";
import { installJavaProgram } from "../services/java-program.ts";
import { installIcebergReaders, SEEDS } from "./iceberg.ts";
import { installRunners, withRunners } from "./runners.ts";
import { catalogServer, type Defer } from "./services.ts";
import { execute, type Suite } from "./suite.ts";

const VITEST = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/engines/protected/vitest.config.ts"];

/** How the names of each part's files begin. `expiry` and `measure` take minutes, so they must be named. */
const PARTS = new Map([
  ["all", ["equality", "readers", "leak.test"]],
  ["equality", ["equality"]],
  ["readers", ["readers", "leak.test"]],
  ["expiry", ["leak-deleted"]],
  ["measure", ["measure"]],
]);

/** Each refresh waits for several sweeps, and a test for one refresh after another. */
const QUICK = ["--sweep-seconds", "1"];

/**
 * Protected copies on MinIO, refreshed by one Flink and one Spark. Its filter is the name of a part, or seeds.
 * @param pythonEnv What a test needs to start pypaimon, in each of its releases.
 */
export function protectedSuite(pythonEnv: (signal: AbortSignal) => Promise<NodeJS.ProcessEnv>): Suite {
  async function install(signal: AbortSignal): Promise<NodeJS.ProcessEnv> {
    await installRunners();
    const LAKEWARD_TEST_PYTHON_ICEBERG = resolve(await installIcebergReaders(signal));
    return {
      ...(await pythonEnv(signal)),
      LAKEWARD_TEST_PYTHON_ICEBERG,
      LAKEWARD_TEST_CLASS_PATH: await installJavaProgram("iceberg"),
    };
  }
  return {
    needsServer: true,
    install,
    async run({ env: given, filter = "all", signal }) {
      const seeds = SEEDS.test(filter) ? filter : undefined;
      const files = PARTS.get(seeds ? "equality" : filter)?.map((name) => `test/engines/protected/${name}`);
      if (!files) throw new Error(`give seeds, such as 7 or 1-100, or a part: ${[...PARTS.keys()].join(", ")}`);
      const tools = { ...(await install(signal)), LAKEWARD_TEST_SEEDS: seeds };
      const cleanUp: Parameters<Defer>[0][] = [];
      try {
        // A server of its own, since the other suites' keeps the default pause between sweeps.
        const server = await catalogServer(
          join(given.LAKEWARD_TEST_DIR ?? "", "protected"),
          (step) => cleanUp.unshift(step),
          { log: "protected-server", flags: filter === "measure" ? [] : QUICK },
        );
        await withRunners({ ...given, ...server, ...tools }, 4, (env) =>
          execute(process.execPath, [...VITEST, ...files], env, signal),
        );
      } finally {
        for (const step of cleanUp) await step();
      }
    },
  };
}
