import { resolve } from "node:path";
import { hdfsSuite } from "./hdfs.ts";
import { icebergSuite } from "./iceberg.ts";
import { maintenanceSuite } from "./maintenance.ts";
import { protectedSuite } from "./protected.ts";
import { execute, type Suite } from "./suite.ts";
import { installVenv } from "./venv.ts";

const PYPAIMON = "2.1.0";
const PYPAIMON_1_4 = "1.4.2";
const PYPAIMON_1_3 = "1.3.2";
const PYTEST = "pytest==9.2.0";
/** The clients that build on the newest pypaimon, and share its environment. */
const COMPANIONS = ["pypaimon-rust==0.4.0", "datafusion==54.1.0", "daft==0.7.26", "hdfs-native==0.14.7"];
/** Compiling only the modules that are imported, once, is far quicker than compiling all of pandas at install. */
export const BYTECODE = { PYTHONDONTWRITEBYTECODE: "", PYTHONPYCACHEPREFIX: resolve(".cache", "engines", "bytecode") };
const EVERY_RELEASE = ["test/engines/python/test_every_release.py", "test/engines/python/test_refused_readers.py"];

export const suites = new Map<string, Suite>([
  ["python", pythonSuite(PYPAIMON, ["test/engines/python"])],
  ["python-1.4", pythonSuite(PYPAIMON_1_4, EVERY_RELEASE)],
  ["python-1.3", pythonSuite(PYPAIMON_1_3, EVERY_RELEASE)],
  ["differential", { ...mavenSuite("differential"), needsServer: false }],
  ["upstream", mavenSuite("upstream")],
  ["mixed", mavenSuite("mixed")],
  ["spark", mavenSuite("spark")],
  ["flink", mavenSuite("flink")],
  [
    "hdfs",
    hdfsSuite({
      spark: mavenSuite("spark"),
      pypaimon: pythonSuite(PYPAIMON, ["test/engines/python/on_hdfs.py"]),
      pythonEnv,
    }),
  ],
  ["maintenance", maintenanceSuite(pythonEnv)],
  ["protected", protectedSuite(everyPythonEnv)],
  ["iceberg", icebergSuite(pythonEnv)],
]);

async function pythonEnv(signal: AbortSignal): Promise<NodeJS.ProcessEnv> {
  return { ...BYTECODE, LAKEWARD_TEST_PYTHON: resolve(await installPypaimon(PYPAIMON, signal)) };
}

async function everyPythonEnv(signal: AbortSignal): Promise<NodeJS.ProcessEnv> {
  return {
    ...(await pythonEnv(signal)),
    LAKEWARD_TEST_PYTHON_1_4: resolve(await installPypaimon(PYPAIMON_1_4, signal)),
    LAKEWARD_TEST_PYTHON_1_3: resolve(await installPypaimon(PYPAIMON_1_3, signal)),
  };
}

/** Installs a pypaimon release into a virtual environment of its own, and returns that one's interpreter. */
function installPypaimon(release: string, signal: AbortSignal): Promise<string> {
  const requirements = [`pypaimon==${release}`, PYTEST, ...(release === PYPAIMON ? COMPANIONS : [])];
  return installVenv(`pypaimon-${release}`, requirements, signal);
}

/** The interpreter of an environment with the newest pypaimon. */
export function newestPypaimon(signal: AbortSignal): Promise<string> {
  return installPypaimon(PYPAIMON, signal);
}

/** Runs a script with the newest pypaimon. */
export async function runPython(script: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<void> {
  await execute(await newestPypaimon(signal), [script], { ...env, ...BYTECODE }, signal);
}

function pythonSuite(release: string, tests: string[]): Suite {
  return {
    needsServer: true,
    install: (signal) => installPypaimon(release, signal),
    async run({ env, filter, signal }) {
      const args = ["-m", "pytest", ...tests, ...(filter ? ["-k", filter] : [])];
      await execute(await installPypaimon(release, signal), args, { ...env, ...BYTECODE }, signal);
    },
  };
}

function mavenSuite(profile: string): Suite {
  const maven = (args: string[], env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<void> =>
    execute(
      "mvn",
      ["--batch-mode", "--no-transfer-progress", "--file", "test/engines/pom.xml", "-P", profile, ...args],
      { ...env, MAVEN_OPTS: `-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${env.MAVEN_OPTS ?? ""}` },
      signal,
    );
  return {
    needsServer: true,
    install: (signal) => maven(["--quiet", "test-compile"], process.env, signal),
    run: ({ env, filter, signal }) => maven(["test", ...(filter ? [`-Dtest=${filter}`] : [])], env, signal),
  };
}
