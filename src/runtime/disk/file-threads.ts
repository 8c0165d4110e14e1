/**
 * Decides where and when each file call runs. A system call cannot be cancelled, so one that hangs keeps its thread, and
 * is counted here, until it returns.
 *
 * Calls run in Node's pool, but never on all of its threads, which DNS, zlib and crypto need too. While calls are held
 * up there, they run in a spare process instead, whose many threads are shared by directory.
 */
import { monotonicNow } from "./spare-messages.ts";
import { SPARE_THREADS, SpareProcess } from "./spare-process.ts";
import { type Arguments, type CallName, invokeHere, type Result } from "./system-calls.ts";
import { ThreadShares } from "./thread-shares.ts";

const POOL_THREADS = Number(process.env.UV_THREADPOOL_SIZE) || 4;
const POOL_CALLS = Math.max(1, Math.floor((POOL_THREADS * 3) / 4));
/** A call that has run or waited for this long is held up. */
const HELD_UP_MS = 250;
/** How long the spare process is used after a call was last held up. */
const SPARE_MS = 10_000;

export interface Turn {
  /** Where the call works. */
  readonly directory: string;
  /** By `monotonicNow`. A call that is still waiting then fails with `TooLate`. */
  readonly startBy: number;
  readonly onStart?: (() => void) | undefined;
}

export class TooLate extends Error {}

interface Waiting extends Turn {
  readonly since: number;
  run(spare: SpareProcess | undefined, onReturn: () => void): void;
  reject(error: TooLate): void;
}

/** In order of arrival. */
const waiting = new Set<Waiting>();
const inPool = new Set<{ readonly since: number }>();
const shares = new ThreadShares(SPARE_THREADS);
let spare: SpareProcess | undefined;
let spareStartedAt = -Infinity;
let spareUntil = -Infinity;
let watch: NodeJS.Timeout | undefined;

export function inTurn<Name extends CallName>(turn: Turn, name: Name, args: Arguments<Name>): Promise<Result<Name>> {
  return new Promise((resolve, reject) => {
    const { directory, startBy, onStart } = turn;
    const run: Waiting["run"] = (elsewhere, onReturn) => {
      const result = elsewhere ? elsewhere.invoke(name, args, startBy) : invokeHere(name, args);
      result.then(onReturn, onReturn);
      result.then(resolve, reject);
    };
    const call = { directory, startBy, onStart, since: monotonicNow(), run, reject };
    if (tryToStart(call, call.since)) return;
    waiting.add(call);
    // After the poll phase, so that calls which returned during a pause of the event loop do not look held up.
    watch ??= setInterval(() => setImmediate(review), HELD_UP_MS / 2).unref();
  });
}

/** Node waits for its pool when it exits, so while this holds an exit may never end. */
export function isPoolHeldUp(): boolean {
  return isHeldUp(inPool);
}

function isHeldUp([oldest]: Iterable<{ readonly since: number }>): boolean {
  return oldest !== undefined && monotonicNow() - oldest.since >= HELD_UP_MS;
}

function spareInUse(now: number): SpareProcess | undefined {
  return spare?.state === "ready" && now < spareUntil ? spare : undefined;
}

/** False if the call must wait. */
function tryToStart(call: Waiting, now: number): boolean {
  if (now >= call.startBy) {
    call.reject(new TooLate());
    return true;
  }
  const elsewhere = spareInUse(now);
  if (elsewhere ? !shares.admits(call.directory) : inPool.size >= POOL_CALLS) return false;
  const running = { since: now };
  if (elsewhere) shares.take(call.directory);
  else inPool.add(running);
  call.onStart?.();
  call.run(elsewhere, () => {
    if (elsewhere) shares.release(call.directory);
    else inPool.delete(running);
    // Hundreds may be waiting for a hung mount, and `review` looks at those often enough.
    startWaiting(spareInUse(monotonicNow()) && call.directory);
  });
  return true;
}

function startWaiting(onlyIn?: string): void {
  for (const call of waiting) {
    if (onlyIn !== undefined && call.directory !== onlyIn) continue;
    const now = monotonicNow();
    if (tryToStart(call, now)) waiting.delete(call);
    else if (!spareInUse(now)) return;
  }
}

function review(): void {
  const now = monotonicNow();
  if (isHeldUp(waiting) || isHeldUp(inPool)) spareUntil = now + SPARE_MS;
  if (now >= spareUntil && shares.isIdle) spare?.end();
  if (spare?.state === "ended") spare = undefined;
  if (!spare && now < spareUntil && waiting.size > 0 && now - spareStartedAt >= SPARE_MS) startSpare(now);

  for (const call of waiting) if (tryToStart(call, monotonicNow())) waiting.delete(call);
  if (spare || waiting.size > 0) return;
  clearInterval(watch);
  watch = undefined;
}

function startSpare(now: number): void {
  spareStartedAt = now;
  try {
    spare = new SpareProcess(startWaiting);
  } catch {
    // As when memory is short. The calls go on waiting for the pool, and a later review tries again.
  }
}
