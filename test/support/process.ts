import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { packageFile } from "../../src/runtime/package-files.ts";

export interface Launch {
  /** The working directory, and so the parent of the default data directory. */
  readonly cwd: string;
  readonly env?: Record<string, string | undefined>;
}

let built: Promise<unknown> | undefined;

/** Brings dist/ up to date. */
export function build() {
  built ??= promisify(execFile)(process.execPath, [packageFile("scripts/bootstrap.mjs")]);
  return built;
}

/** Starts the built command, without the settings of whoever runs the tests. It ends with the test at the latest. */
export async function launch(args: string[], { cwd, env }: Launch) {
  await build();
  // Extra certificates are of no use on loopback, and reading them slows every start.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(LAKEWARD_|NODE_EXTRA_CA_CERTS$)/.test(name));
  const child = spawn(process.execPath, [packageFile("dist/lakeward.cjs"), ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await stop("SIGKILL")));
  return { child, output, ended, stop };
}

/** Runs a command to its end. */
export async function run(args: string[], options: Launch) {
  return (await launch(args, options)).ended;
}

/** Starts `lakeward serve` on a free port, and waits for its banner. */
export async function serve(args: string[], options: Launch) {
  const server = await launch(["serve", "--port", "0", ...args], options);
  const url = await new Promise<string>((resolve, reject) => {
    server.child.stdout.on("data", () => {
      const address = /ready at (\S+)\n.*\}\)\n/s.exec(server.output.stdout)?.[1];
      if (address) resolve(address);
    });
    server.ended.then(({ stderr }) => reject(new Error(`The server ended: ${stderr}`)));
  });
  return { ...server, url };
}
