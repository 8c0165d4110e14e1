import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { JARS } from "../../src/runtime/local-engine/jars.ts";

const elements = (fields: Record<string, string>): string =>
  Object.entries(fields)
    .map(([name, content]) => `<${name}>${content}</${name}>`)
    .join("");

/** Has Maven fetch the pinned jars, like those of every other suite. The local engine finds them there, and checks them. */
export async function fetchLocalEngineJars(): Promise<void> {
  const exclusions = elements({ exclusion: elements({ groupId: "*", artifactId: "*" }) });
  const dependencies = JARS.map(({ groupId, artifactId, version }) =>
    elements({ dependency: elements({ groupId, artifactId, version, exclusions }) }),
  ).join("");
  const project = elements({
    modelVersion: "4.0.0",
    groupId: "lakeward",
    artifactId: "local",
    version: "1",
    dependencies,
  });
  const cwd = await mkdtemp(join(tmpdir(), "lakeward-jars-"));
  try {
    await writeFile(join(cwd, "pom.xml"), elements({ project }));
    const goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:resolve";
    await promisify(execFile)("mvn", ["--batch-mode", "--quiet", goal], { cwd }).catch((error) => {
      throw new Error(`Maven cannot fetch the local engine's jars: ${error.stdout || error.message}`);
    });
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
