import { messageOf } from "../../paimon/errors.ts";
import { FileTooLarge, MAX_READ_BYTES, StorageError } from "../store.ts";
import { bodyWithin } from "./body.ts";
import { Refusal } from "./refusal.ts";

const MAX_ATTEMPTS = 4;
const FIRST_BACKOFF_MS = 50;
/** R2 takes one write to a key in this time, and answers others with 429. */
const KEY_BUSY_MS = 1_000;

/** A connection that failed with one of these never carried the request. */
const NEVER_SENT = new Set([
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "UND_ERR_CONNECT_TIMEOUT",
]);

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Uint8Array;
}

export interface Deadline {
  readonly totalMs: number;
  remainingMs(): number;
}

export function deadlineIn(totalMs: number): Deadline {
  const endsAt = performance.now() + totalMs;
  return { totalMs, remainingMs: () => endsAt - performance.now() };
}

export interface Exchange<T> {
  /** Completes "Cannot ...". */
  readonly action: string;
  readonly changes: boolean;
  readonly deadline: Deadline;
  /** For a file that is read whole. */
  readonly file?: { readonly location: string; readonly limit: number } | undefined;
  /** Called for each attempt. */
  request(): Promise<{ url: URL; method: string; headers?: HeadersInit; body?: BodyInit | null }>;
  /** Throws a `Refusal` for a reply that is not a result. */
  interpret(reply: Reply): T;
}

interface Failure {
  readonly reason: string;
  readonly transient: boolean;
  readonly mayHaveApplied: boolean;
  readonly cause?: unknown;
}

function networkFailure(error: unknown, url: URL): Failure {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : messageOf(cause);
  const reason = `${url.origin} is unreachable (${code})`;
  return { reason, transient: true, mayHaveApplied: !NEVER_SENT.has(code), cause };
}

function replyFailure(error: unknown, status: number): Failure {
  const transient = error instanceof Refusal && error.transient;
  return { reason: messageOf(error), transient, mayHaveApplied: status < 300 || status >= 500, cause: error };
}

async function attempt<T>(call: Exchange<T>): Promise<{ result: T } | Failure> {
  const { url, ...init } = await call.request();
  const { totalMs } = call.deadline;
  const remainingMs = call.deadline.remainingMs();
  const late = `${url.origin} did not answer within ${totalMs} ms`;
  if (remainingMs <= 0) return { reason: late, transient: false, mayHaveApplied: false };

  // A stalled change is never given up for a second try: it could land after the caller had moved on.
  const patienceMs = call.changes ? remainingMs : Math.min(remainingMs, totalMs / 2);
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patienceMs);
  let reply: Reply;
  try {
    const response = await fetch(url, { ...init, redirect: "manual", signal: abort.signal });
    const file = response.status === 200 ? call.file : undefined;
    const body = init.method === "HEAD" ? new Uint8Array() : await bodyWithin(response, file?.limit ?? MAX_READ_BYTES);
    if (typeof body === "number") {
      const cause = file && new FileTooLarge(file.location, file.limit, body);
      return { reason: `it is larger than ${MAX_READ_BYTES} bytes`, transient: false, mayHaveApplied: true, cause };
    }
    reply = { status: response.status, headers: response.headers, body };
  } catch (error) {
    if (!abort.signal.aborted) return networkFailure(error, url);
    return { reason: late, transient: !call.changes, mayHaveApplied: true };
  } finally {
    clearTimeout(timer);
  }
  try {
    return { result: call.interpret(reply) };
  } catch (error) {
    return replyFailure(error, reply.status);
  }
}

/** Undefined if there is to be no further attempt. */
function backoffMs({ transient, cause }: Failure, attempts: number, deadline: Deadline): number | undefined {
  const growing = FIRST_BACKOFF_MS * 2 ** (attempts - 1) * (0.5 + Math.random());
  if (cause instanceof Refusal && cause.throttled) {
    const pause = cause.status === 429 ? KEY_BUSY_MS * (1 + Math.random() / 4) : growing;
    // An attempt that the deadline cut short would turn a certain refusal into an unknown outcome.
    return 2 * pause < deadline.remainingMs() ? pause : undefined;
  }
  return transient && attempts < MAX_ATTEMPTS && growing < deadline.remainingMs() ? growing : undefined;
}

/** One repeatable HTTP call, with a few retries inside its deadline. It fails only with a `StorageError`. */
export async function exchange<T>(call: Exchange<T>): Promise<T> {
  let applied: StorageError["applied"] = "no";
  for (let attempts = 1; ; attempts++) {
    const outcome = await attempt(call).catch(
      (cause: unknown): Failure => ({
        reason: messageOf(cause)
          .replace(/^Cannot/, "cannot")
          .replace(/\.$/, ""),
        transient: false,
        mayHaveApplied: false,
        cause,
      }),
    );
    if ("result" in outcome) return outcome.result;
    if (outcome.cause instanceof FileTooLarge) throw outcome.cause;
    if (call.changes && outcome.mayHaveApplied) applied = "unknown";
    const pause = backoffMs(outcome, attempts, call.deadline);
    if (pause === undefined) {
      throw new StorageError(`Cannot ${call.action}: ${outcome.reason}.`, applied, { cause: outcome.cause });
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
