import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { createInterface } from "node:readline";

const START_TIMEOUT_MS = 180_000;

export interface Server {
  uri: string;
  adminToken: string;
  stop(): Promise<void>;
}

/** Starts the built command as a user would, and resolves once it has printed its address. */
export async function startServer(
  dataDir: string,
  logFile: string,
  databaseUrl?: string,
  flags: readonly string[] = [],
): Promise<Server> {
  const adminToken = randomBytes(24).toString("hex");
  const inherited = Object.entries(process.env).filter(([name]) => !/^(LAKEWARD|AWS)_/.test(name));
  await mkdir(dirname(logFile), { recursive: true });
  const log = createWriteStream(logFile);
  const child = spawn(
    process.execPath,
    ["dist/lakeward.cjs", "serve", "--port", "0", "--data-dir", dataDir, ...flags],
    {
      stdio: ["ignore", "pipe", "pipe"],
      env: {
        ...Object.fromEntries(inherited),
        LAKEWARD_ADMIN_TOKEN: adminToken,
        ...(databaseUrl && {
          LAKEWARD_DATABASE_URL: databaseUrl,
          LAKEWARD_SECRET_KEY: randomBytes(32).toString("base64"),
        }),
      },
    },
  );
  const closed = once(child, "close").finally(() => log.end());
  child.stdout.pipe(log, { end: false });
  child.stderr.pipe(log, { end: false });

  async function stop(): Promise<void> {
    child.kill();
    await closed;
    if (child.exitCode !== 0) throw new Error(`The server did not stop cleanly: see ${logFile}`);
  }

  const deadline = setTimeout(() => child.kill("SIGKILL"), START_TIMEOUT_MS);
  const uri = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
      if (address) resolve(address[0]);
    });
    closed.then(() => reject(new Error(`The server did not start: see ${logFile}`)), reject);
  }).finally(() => clearTimeout(deadline));
  return { uri, adminToken, stop };
}
