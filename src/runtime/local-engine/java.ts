import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { codeOf, SetupError } from "../setup-error.ts";

const OLDEST = 11;
/** On a newer Java, the Hadoop inside paimon-s3 cannot tell who the user is. */
const NEWEST_FOR_S3 = 22;

const WAY_OUT = "Install Java 17 or 21, and put it on PATH or in JAVA_HOME.";

/** The `java` of JAVA_HOME or PATH, if Flink runs on it. */
export async function findJava(env: NodeJS.ProcessEnv): Promise<{ java: string; warning?: string }> {
  const java = env.JAVA_HOME ? join(env.JAVA_HOME, "bin", "java") : "java";
  const { stderr } = await promisify(execFile)(java, ["-version"], { env, timeout: 60_000 }).catch((error) => {
    const problem = codeOf(error) === "ENOENT" ? "was not found" : "does not run";
    throw new SetupError(`The local engine needs Java, and ${java} ${problem}. ${WAY_OUT}`);
  });
  const version = Number(/ version "(?:1\.)?(\d+)/.exec(stderr)?.[1]);
  if (version > NEWEST_FOR_S3) {
    return { java, warning: `On Java ${version} the engine cannot reach object stores. For those: ${WAY_OUT}` };
  }
  if (version >= OLDEST) return { java };
  const found = Number.isNaN(version) ? "does not tell its version" : `is Java ${version}`;
  throw new SetupError(`The local engine needs Java ${OLDEST} or later, and ${java} ${found}. ${WAY_OUT}`);
}
