/** The worker behind `smallRead`. */
import { closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import type { SmallAnswer, SmallRead } from "../disk/small-reads.ts";

/** Storage that takes this long is remote or cold, and then the pool's many threads do better. */
const BUDGET_MS = 10;

const buffer = new Uint8Array(16 * 1024);

function answer([path, limit]: SmallRead): SmallAnswer {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status?.isFile()) return false;
  if (limit === undefined) return true;
  if (status.size >= buffer.length) return undefined;
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const length = readSync(descriptor, buffer, 0, buffer.length, 0);
    return length < buffer.length && length <= limit ? buffer.slice(0, length) : undefined;
  } finally {
    closeSync(descriptor);
  }
}

parentPort?.on("message", (reads: readonly SmallRead[]) => {
  const until = performance.now() + BUDGET_MS;
  const answers = reads.map((read) => {
    try {
      return performance.now() < until ? answer(read) : undefined;
    } catch {
      // The pool meets the same failure, and reports it.
      return undefined;
    }
  });
  parentPort?.postMessage(answers);
});
parentPort?.postMessage([]);
