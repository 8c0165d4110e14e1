import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, openSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packageFile } from "../../src/runtime/package-files.ts";
import { freePort } from "../services/postgres.ts";
import { exchange } from "./exchange.ts";

const START_TIMEOUT_MS = 180_000;

export interface ReplicaOptions {
  /** From `copyBuild`. */
  readonly command: string;
  readonly env: Readonly<Record<`LAKEWARD_${string}`, string>>;
  readonly logFile: string;
}

/** Copies the built package, so that a later build cannot change what a restart runs. Gives the command's path. */
export function copyBuild(directory: string): string {
  for (const name of ["package.json", "openapi.yaml", "drizzle", "dist"]) {
    cpSync(packageFile(name), join(directory, name), { recursive: true });
  }
  symlinkSync(packageFile("node_modules"), join(directory, "node_modules"));
  return join(directory, "dist", "lakeward.cjs");
}

/** A `lakeward serve` process that keeps its port and settings across restarts. */
export class Replica {
  /** It has passed its readiness probe since it was last started, and has not ended. */
  inService = false;
  /** How often it has ended without being killed. */
  crashes = 0;
  private child: ChildProcess | undefined;

  private constructor(
    readonly origin: string,
    private readonly options: ReplicaOptions,
  ) {}

  static async create(options: ReplicaOptions): Promise<Replica> {
    return new Replica(`http://127.0.0.1:${await freePort()}`, options);
  }

  async start(): Promise<void> {
    const { command, env, logFile } = this.options;
    const log = openSync(logFile, "a");
    const child = spawn(process.execPath, [command, "serve", "--port", new URL(this.origin).port], {
      stdio: ["ignore", log, log],
      env: { LAKEWARD_LOG_LEVEL: "warn", ...env },
    });
    closeSync(log);
    const abandon = (): boolean => child.kill("SIGKILL");
    process.once("exit", abandon);
    child.once("exit", () => {
      process.off("exit", abandon);
      if (this.child !== child) return;
      this.child = undefined;
      this.inService = false;
      this.crashes++;
    });
    this.child = child;

    const giveUpAt = Date.now() + START_TIMEOUT_MS;
    while (!(await this.isReady())) {
      if (!this.child || Date.now() > giveUpAt) throw new Error(`A server did not start: see ${logFile}`);
      await sleep(100);
    }
    this.inService = true;
  }

  /** `kill -9`. */
  async kill(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    this.inService = false;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  /** Stops the process in mid-step, as a long collection or a migrating virtual machine would. */
  async freeze(milliseconds: number): Promise<void> {
    this.inService = false;
    this.child?.kill("SIGSTOP");
    await sleep(milliseconds);
    this.inService = this.child?.kill("SIGCONT") ?? false;
  }

  private async isReady(): Promise<boolean> {
    const reply = await exchange(this.origin, { method: "GET", path: "/health/ready" }).catch(() => undefined);
    return reply?.status === 200;
  }
}
