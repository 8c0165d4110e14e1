/**
 * Checking a head against storage reads a few small files, which the system has cached. In Node's pool each open, read and
 * close wakes a thread and then the event loop, at ten times the cost of the call. So one worker makes the small reads of a
 * whole turn of the event loop. Reads can be repeated, so whatever it does not answer at once is left to the pool.
 */
import { Worker } from "node:worker_threads";
import { packageFile } from "../package-files.ts";
import { monotonicNow } from "./spare-messages.ts";

/** With a limit it asks for the file's content, and without one whether it is a file. */
export type SmallRead = readonly [path: string, limit?: number];
/** False: there is no file. Undefined: ask the pool. */
export type SmallAnswer = Uint8Array | boolean | undefined;

const PATIENCE_MS = 50;
/** The worker takes 8 MB, so it starts only once a second has had this many reads. */
export const BUSY_READS = 500;

interface Asked {
  readonly read: SmallRead;
  readonly answer: (found: SmallAnswer) => void;
}

let worker: Worker | undefined;
let second = { since: 0, reads: 0 };
let isReady = false;
let asked: Asked[] = [];
let underWay: { readonly asked: readonly Asked[]; readonly since: number; readonly timer: NodeJS.Timeout } | undefined;

export function smallRead(...read: SmallRead): Promise<SmallAnswer> | undefined {
  if (!worker && isBusy()) worker = start();
  if (!isReady || isReaderHeldUp()) return undefined;
  return new Promise((answer) => {
    if (asked.push({ read, answer }) === 1) setImmediate(send);
  });
}

/** Node waits for its workers when it exits, so while this holds an exit may never end. */
export function isReaderHeldUp(): boolean {
  return underWay !== undefined && monotonicNow() - underWay.since >= PATIENCE_MS;
}

function isBusy(): boolean {
  const now = monotonicNow();
  if (now - second.since > 1_000) second = { since: now, reads: 0 };
  return ++second.reads >= BUSY_READS;
}

function start(): Worker {
  const thread = new Worker(packageFile("dist/reader-thread.js"), {
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 1 },
  });
  thread.on("message", receive).on("error", () => {
    leaveToPool();
    receive([]);
    isReady = false;
  });
  thread.unref();
  return thread;
}

function send(): void {
  if (underWay || asked.length === 0) return;
  worker?.postMessage(asked.map(({ read }) => read));
  underWay = { asked, since: monotonicNow(), timer: setTimeout(leaveToPool, PATIENCE_MS + 1) };
  asked = [];
}

function leaveToPool(): void {
  for (const { answer } of [...(underWay?.asked ?? []), ...asked.splice(0)]) answer(undefined);
  // A timer may fire early, and so before the last read has joined.
  if (!isReaderHeldUp()) underWay?.timer.refresh();
}

/** The first message answers nothing, and says that the worker has started. */
function receive(answers: readonly SmallAnswer[]): void {
  isReady = true;
  clearTimeout(underWay?.timer);
  for (const [at, { answer }] of underWay?.asked.entries() ?? []) answer(answers[at]);
  underWay = undefined;
  send();
}
