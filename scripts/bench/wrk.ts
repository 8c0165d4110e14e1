import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { codeOf } from "../../src/runtime/setup-error.ts";

export interface Load {
  readonly url: string;
  readonly token: string;
  readonly script: "read" | "commit";
  /** The script's input. */
  readonly job: object;
  readonly threads: number;
  readonly connections: number;
  readonly seconds: number;
}

export interface Tally {
  /** Checked replies to reads, or commits that landed. */
  readonly accepted: number;
  /** Commits that lost a race. */
  readonly refused: number;
  readonly seconds: number;
  readonly p50Ms: number;
  readonly p99Ms: number;
  /** Of wrk itself. */
  readonly cpuSeconds: number;
}

function toLua(value: unknown): string {
  if (typeof value === "string") return `[====[\n${value}]====]`;
  if (typeof value !== "object" || value === null) return String(value);
  const entries = Array.isArray(value)
    ? value.map(toLua)
    : Object.entries(value).map(([name, member]) => `${name}=${toLua(member)}`);
  return `{${entries.join(",")}}`;
}

/** Rejects if a single reply was wrong, or a connection broke. */
export async function runWrk({ url, token, script, job, threads, connections, seconds }: Load): Promise<Tally> {
  const directory = await mkdtemp(join(tmpdir(), "lakeward-wrk-"));
  try {
    const jobFile = join(directory, "job.lua");
    await writeFile(jobFile, `return ${toLua(job)}`);
    const args = [
      ...["-t", threads, "-c", connections, "-d", seconds, "--timeout", 30, "-s", `${script}.lua`].map(String),
      ...["-H", `Authorization: Bearer ${token}`, "-H", "Content-Type: application/json"],
      ...[url, "--", jobFile],
    ];
    const { stdout, stderr } = await promisify(execFile)("wrk", args, { cwd: import.meta.dirname }).catch((error) => {
      // The error's own message quotes the arguments, token included.
      throw new Error(codeOf(error) === "ENOENT" ? "Install wrk." : `wrk failed: ${error.stdout}${error.stderr}`);
    });
    const { wrong, ...tally }: Tally & { wrong: number } = JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
    if (wrong > 0) throw new Error(`${wrong} replies from ${url} were wrong or cut off. ${stderr}`);
    if (tally.accepted === 0) throw new Error(`${url} finished no request in a whole round. Use more --seconds.`);
    return tally;
  } finally {
    await rm(directory, { recursive: true });
  }
}
