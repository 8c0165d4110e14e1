import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "../../src/paimon/errors.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { type Program, startProgram } from "./program.ts";

const CLASS_PATH = "target/classpath";

/** Downloads and compiles a module of test/engines, unless that has been done since its sources changed. */
export async function installJavaProgram(name: string): Promise<string> {
  const module = packageFile(`test/engines/${name}`);
  const changedAt = (file: string): number => statSync(join(module, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(module, "src"), { recursive: true, encoding: "utf8" }).map((file) => `src/${file}`);
  if (["pom.xml", ...sources].some((source) => changedAt(source) >= changedAt(CLASS_PATH))) {
    rmSync(join(module, CLASS_PATH), { force: true });
    await promisify(execFile)("mvn", ["--batch-mode", "--quiet", "compile"], { cwd: module }).catch((error) => {
      throw new Error(`Cannot build ${module}, which needs Java 17 and Maven: ${error.stdout || messageOf(error)}`);
    });
  }
  return [join(module, "target/classes"), readFileSync(join(module, CLASS_PATH), "utf8")].join(delimiter);
}

/** @param argsFor Gives the arguments of `java` after the class path, for a directory that lasts as long as the program. */
export async function startJavaProgram(
  name: string,
  argsFor: (directory: string) => string[],
  otherJars: readonly string[] = [],
): Promise<Program> {
  const classPath = [await installJavaProgram(name), ...otherJars].join(delimiter);
  const directory = mkdtempSync(join(tmpdir(), `lakeward-${name}-`));
  const remove = (): void => rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  const starting = startProgram("java", ["-cp", classPath, ...argsFor(directory)], { log: join(directory, "log") });
  process.once("exit", remove);
  const program = await starting;
  return {
    ...program,
    async stop() {
      await program.stop();
      process.off("exit", remove);
      remove();
    },
  };
}
