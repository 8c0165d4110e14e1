import { execFile } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdir, open, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { LEASE_MS } from "../../src/catalog/changes/lease.ts";
import { codeOf } from "../../src/runtime/setup-error.ts";
import type { Defer } from "../engines/services.ts";
import type { PostgresService } from "../services/postgres.ts";
import { MISHAPS, type Mishap } from "./proxy.ts";
import type { Replica } from "./replica.ts";
import type { Workplace } from "./writer.ts";

/** Resolves once the cause is gone. Nothing but a killed process is restarted, and nothing is repaired. */
export type Fault = readonly [name: string, strike: (place: Workplace) => Promise<unknown>];

const PATIENCE_MS = 120_000;
const run = promisify(execFile);

export async function until(what: string, condition: () => boolean, patience = PATIENCE_MS): Promise<void> {
  const giveUpAt = performance.now() + patience;
  while (!condition()) {
    if (performance.now() > giveUpAt) throw new Error(`Waited ${patience / 1_000} s in vain for ${what}.`);
    await sleep(25);
  }
}

function anyReplica({ proxy: { replicas } }: Workplace): Replica {
  const replica = replicas[randomInt(replicas.length)];
  if (!replica) throw new Error("There is no server.");
  return replica;
}

async function killAndStart(replica: Replica): Promise<void> {
  await replica.kill();
  await replica.start();
}

export const KILL_ONE: Fault = ["kill -9 of a server", (place) => killAndStart(anyReplica(place))];
export const KILL_ALL: Fault = ["kill -9 of all servers", ({ proxy }) => Promise.all(proxy.replicas.map(killAndStart))];
export const FREEZE: Fault = ["a server frozen for 2 s", (place) => anyReplica(place).freeze(2_000)];
export const LONG_FREEZE: Fault = [
  "a server frozen beyond its leases",
  (place) => anyReplica(place).freeze(LEASE_MS + 2_000),
];

export function postgresFaults(postgres: PostgresService): Fault[] {
  return [
    ["Postgres restarted", () => postgres.restart()],
    ["Postgres crashed", () => postgres.restart({ crash: true, downMs: 500 })],
  ];
}

const REQUESTS_PER_MISHAP = 60;

export const PROXY_FAULTS: readonly Fault[] = Object.keys(MISHAPS)
  .filter((name): name is Mishap => name in MISHAPS)
  .map((mishap) => [
    mishap,
    async ({ proxy }) => {
      const enough = proxy.mishandled + REQUESTS_PER_MISHAP;
      proxy.mishap = mishap;
      await until("requests to mishandle", () => proxy.mishandled >= enough);
      proxy.mishap = undefined;
    },
  ]);

/** Mounts a file system that is small enough to fill. False if this user may not. */
export async function mountSmallDisk(directory: string, megabytes: number, defer: Defer): Promise<boolean> {
  await mkdir(directory);
  try {
    await run("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", directory]);
  } catch {
    return false;
  }
  defer(() => run("umount", [directory]));
  return true;
}

async function fill(path: string): Promise<void> {
  const file = await open(path, "a");
  const block = Buffer.alloc(1 << 20);
  try {
    for (;;) await file.write(block);
  } catch (error) {
    if (codeOf(error) !== "ENOSPC") throw error;
  } finally {
    await file.close();
  }
}

const FAILURES_PER_FULL_DISK = 20;

/** @param disk From `mountSmallDisk`. */
export function fullDisk(disk: string): Fault {
  const ballast = join(disk, "ballast");
  return [
    "the disk full",
    async ({ ledger, proxy }) => {
      const enough = ledger.failures + FAILURES_PER_FULL_DISK;
      await fill(ballast);
      await until("the full disk to fail requests", () => ledger.failures >= enough);
      await rm(ballast);
      const freedAt = performance.now();
      // A server that the full disk has ended may not be gone yet.
      for (const replica of proxy.replicas) {
        await until(
          "a commit, or a server's end",
          () => !replica.inService || (proxy.lastCommit.get(replica) ?? 0) > freedAt,
        );
        if (!replica.inService) await killAndStart(replica);
      }
    },
  ];
}
