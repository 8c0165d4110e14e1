import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "../../src/paimon/errors.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { type Program, startProgram } from "./program.ts";

const MODULE = packageFile("test/engines/reference");
const SOURCES = ["pom.xml", "src/main/java/lakeward/reference/Reference.java"];
const CLASS_PATH = "target/classpath";

export interface ReferenceService extends Program {
  readonly warehouse: string;
  readonly token: string;
}

function changedAt(file: string): number {
  return statSync(join(MODULE, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Downloads and compiles the launcher, unless that has been done since its sources changed. */
export async function installReference(): Promise<void> {
  if (SOURCES.every((source) => changedAt(source) < changedAt(CLASS_PATH))) return;
  rmSync(join(MODULE, CLASS_PATH), { force: true });
  await promisify(execFile)("mvn", ["--batch-mode", "--quiet", "compile"], { cwd: MODULE }).catch((error) => {
    throw new Error(
      `Cannot build the reference server, which needs Java 17 and Maven: ${error.stdout || messageOf(error)}`,
    );
  });
}

/** Starts Paimon's in-memory Java test server on loopback, with the JVM's default settings. */
export async function startReference(): Promise<ReferenceService> {
  await installReference();
  const directory = mkdtempSync(join(tmpdir(), "lakeward-reference-"));
  const remove = (): void => rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  const classPath = [join(MODULE, "target/classes"), readFileSync(join(MODULE, CLASS_PATH), "utf8")].join(delimiter);
  const access = { warehouse: "reference", token: randomUUID() };
  const args = [
    "-cp",
    classPath,
    "lakeward.reference.Reference",
    join(directory, "data"),
    access.warehouse,
    access.token,
  ];
  const starting = startProgram("java", args, { log: join(directory, "log") });
  process.once("exit", remove);
  const program = await starting;
  return {
    ...program,
    ...access,
    async stop() {
      await program.stop();
      process.off("exit", remove);
      remove();
    },
  };
}
