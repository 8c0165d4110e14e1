import { spawn } from "node:child_process";
import { once } from "node:events";
import { packageFile } from "../../src/runtime/package-files.ts";
import { fetchLocalEngineJars } from "./local-engine-jars.ts";
import type { Program } from "./program.ts";

const LOCAL_ENGINE = [packageFile("dist/lakeward.cjs"), "engines", "local"];

/** Runs `lakeward engines local`, and resolves once it has registered its Flink. `pid` is the JVM's. */
export async function startLocalEngine(uri: string, token: string, flags: readonly string[]): Promise<Program> {
  await fetchLocalEngineJars();
  const JAVA_TOOL_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC";
  const command = spawn(process.execPath, [...LOCAL_ENGINE, "--uri", uri, "--json", ...flags], {
    env: { ...process.env, LAKEWARD_TOKEN: token, AWS_EC2_METADATA_DISABLED: "true", JAVA_TOOL_OPTIONS },
  });
  const abandon = (): boolean => command.kill();
  process.once("exit", abandon);
  const closed = once(command, "close").finally(() => process.off("exit", abandon));

  const output = { stdout: "", stderr: "" };
  command.stderr.setEncoding("utf8").on("data", (text: string) => {
    output.stderr += text;
  });
  const { url, pid } = await new Promise<Pick<Program, "url" | "pid">>((resolve, reject) => {
    command.stdout.setEncoding("utf8").on("data", (text: string) => {
      output.stdout += text;
      if (output.stdout.trimEnd().endsWith("}")) resolve(JSON.parse(output.stdout));
    });
    closed.then(() => reject(new Error(`The local engine did not start:\n${output.stderr}`)), reject);
  });
  return {
    url,
    pid,
    async stop() {
      command.kill();
      await closed;
    },
  };
}
