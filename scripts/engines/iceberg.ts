import { installJavaProgram } from "../services/java-program.ts";
import { execute, type Suite } from "./suite.ts";
import { trinoPart } from "./trino.ts";
import { installVenv } from "./venv.ts";

type PythonEnv = (signal: AbortSignal) => Promise<NodeJS.ProcessEnv>;
type Part = Pick<Suite, "install" | "run">;

/** pypaimon needs an older Arrow and Polars than these, so it runs in its own environment. */
const READERS = [
  "pyiceberg==0.12.0",
  "pyarrow==27.0.0",
  "polars==2.2.0",
  "polars-iceberg==0.1.0",
  ...["duckdb", "duckdb-extension-iceberg", "duckdb-extension-avro", "duckdb-extension-httpfs"].map(
    (name) => `${name}==1.5.5`,
  ),
];

/** The interpreter of an environment with those readers. */
export function installIcebergReaders(signal: AbortSignal): Promise<string> {
  return installVenv("iceberg-readers", READERS, signal);
}

/** A filter that names no part chooses the seeds of the random histories: `7`, or `1-500`. */
export const SEEDS = /^\d+(-\d+)?$/;

/**
 * Paimon tables read through the Iceberg routes. Its filter is the name of a part, or seeds.
 * @param pythonEnv What a test needs to start pypaimon.
 */
export function icebergSuite(pythonEnv: PythonEnv): Suite {
  const histories = randomHistories(pythonEnv);
  const parts = new Map<string, Pick<Part, "run">>([
    ["histories", histories],
    ["trino", trinoPart(pythonEnv)],
  ]);
  return {
    needsServer: true,
    install: (signal) => histories.install(signal),
    async run({ filter = "histories", ...run }) {
      if (SEEDS.test(filter)) return histories.run({ ...run, filter });
      const part = parts.get(filter);
      if (!part) throw new Error(`give seeds, such as 7 or 1-500, or a part: ${[...parts.keys()].join(", ")}`);
      await part.run({ ...run, filter: undefined });
    },
  };
}

function randomHistories(pythonEnv: PythonEnv): Part {
  const install = async (signal: AbortSignal) => ({
    python: await installIcebergReaders(signal),
    tools: { ...(await pythonEnv(signal)), LAKEWARD_TEST_CLASS_PATH: await installJavaProgram("iceberg") },
  });
  return {
    install,
    async run({ env, filter, signal }) {
      const { python, tools } = await install(signal);
      await execute(python, ["test/engines/iceberg/run.py", ...(filter ? [filter] : [])], { ...env, ...tools }, signal);
    },
  };
}
