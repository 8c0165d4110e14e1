import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { causeOf } from "../../engines/flink/cause.ts";
import { SetupError } from "../setup-error.ts";
import { environmentOf, flinkSettings, type GatewayLimits, HOST, jvmOptions } from "./jvm-settings.ts";
import { LAUNCHER_CLASS, LAUNCHER_SOURCE } from "./launcher.ts";

export interface GatewayOptions extends GatewayLimits {
  readonly java: string;
  readonly classPath: readonly string[];
  /** 0 takes a free one. */
  readonly port: number;
  /** Stops the JVM, also while it starts. */
  readonly signal: AbortSignal;
}

export interface LocalGateway {
  readonly url: string;
  readonly pid: number | undefined;
  /** Settles once the JVM and its files are gone. Rejects, with the cause, unless the signal stopped it. */
  readonly ended: Promise<void>;
}

const KEPT_OUTPUT = 64 * 1024;
const GRACE_MS = 10_000;

function whyEnded(output: string, status: unknown, { port, memoryMb }: GatewayOptions): string {
  if (output.includes("Terminating due to java.lang.OutOfMemoryError")) {
    return `The local engine ran out of its ${memoryMb} MB. Give it more with --memory, or fewer --max-jobs.`;
  }
  if (output.includes("Could not start rest endpoint")) {
    return `Port ${port} is taken. If the local engine is not running already, choose another with --port.`;
  }
  return `The local engine ended (${status}).${status === 1 ? ` ${causeOf(output)}` : ""}`;
}

/** Starts a Flink SQL Gateway with a cluster of its own. It has no authentication, so it listens on loopback alone. */
export async function startGateway(options: GatewayOptions): Promise<LocalGateway> {
  const { java, classPath, port, signal } = options;
  const directory = await mkdtemp(join(tmpdir(), "lakeward-engine-"));
  const source = join(directory, `${LAUNCHER_CLASS}.java`);
  await writeFile(source, LAUNCHER_SOURCE);
  const program = ["org.codehaus.janino.SimpleCompiler", source, LAUNCHER_CLASS, String(port), directory];
  const settings = Object.entries(flinkSettings(options)).flat();
  // Detached, the JVM does not get the terminal's Ctrl-C, which would look like a crash.
  const jvm = spawn(java, [...jvmOptions(options, directory), ...program, ...settings], {
    cwd: directory,
    env: { ...environmentOf(process.env), CLASSPATH: classPath.join(delimiter) },
    detached: true,
    windowsHide: true,
  });

  let output = "";
  for (const stream of [jvm.stdout, jvm.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT);
    });
  }
  const stop = (): void => {
    jvm.kill();
    setTimeout(() => jvm.kill("SIGKILL"), GRACE_MS).unref();
  };
  if (signal.aborted) stop();
  else signal.addEventListener("abort", stop);

  const ended = once(jvm, "close")
    .finally(() => rm(directory, { recursive: true, force: true, maxRetries: 5 }))
    .then(([code, killedBy]) => {
      if (!signal.aborted) throw new SetupError(whyEnded(output, code ?? killedBy, options));
    });
  const boundPort = await new Promise<string>((resolve, reject) => {
    createInterface(jvm.stdout).on("line", (line) => {
      const [, digits] = /^listening on (\d+)$/.exec(line) ?? [];
      if (digits) resolve(digits);
    });
    ended.then(() => reject(signal.reason), reject);
  });
  return { url: `http://${HOST}:${boundPort}`, pid: jvm.pid, ended };
}
