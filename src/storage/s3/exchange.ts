import { messageOf } from "../../paimon/errors.ts";
import { MAX_READ_BYTES, StorageError } from "../store.ts";

const MAX_ATTEMPTS = 4;
const FIRST_BACKOFF_MS = 50;

/** A connection that failed with one of these never carried the request. */
const NEVER_SENT = new Set([
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "UND_ERR_CONNECT_TIMEOUT",
]);

const TRANSIENT_CODES = new Set([
  "ConditionalRequestConflict",
  "IDPCommunicationError",
  "InternalError",
  "OperationAborted",
  "RequestTimeout",
  "ServiceUnavailable",
  "SlowDown",
  "Throttling",
  "Throttling.User",
]);

/**
 * A service's own message may quote keys, and Java clients blank any message with words like "signature" or "token",
 * which several of these codes contain. So known codes are explained here, and no message is passed on.
 */
const EXPLANATIONS: readonly (readonly [code: RegExp, explanation: string])[] = [
  [/^(AccessDenied|NoPermission)$/, "access is denied; check the rights of the catalog's key or role"],
  [/^(InvalidAccessKeyId|InvalidClientTokenId)/, "the catalog's access key id is not known there"],
  [/^SignatureDoesNotMatch$/, "the two halves of the catalog's access key do not match"],
  [/^(ExpiredToken|InvalidToken|InvalidSecurityToken|SecurityTokenExpired)/, "the session is invalid or has expired"],
  [/^(InvalidIdentityToken|IDPRejectedClaim)$/, "the web identity was rejected; check the role's trust policy"],
  [/^NoSuchBucket$/, "the bucket does not exist; create it first"],
  [/^(PermanentRedirect|AuthorizationHeaderMalformed)$/, "the bucket is in another region; correct the region"],
  [/^RequestTimeTooSkewed$/, "the server's clock is too far from the store's"],
  [/^KeyTooLong/, "the path is longer than the store allows"],
  [/^NotImplemented$/, "the store does not implement the request; it must support put-if-absent"],
  [/^PackedPolicyTooLarge$/, "the table's locations do not fit in one policy; use fewer or shorter ones"],
  [
    /^(ValidationError|InvalidParameter\.DurationSeconds)$/,
    "a parameter was refused; check roleArn, and that the role's maximum session is at least durationSeconds",
  ],
];

export interface Reply {
  readonly status: number;
  readonly body: Uint8Array;
}

/** The service answered, and not with what was asked for. */
export class Refusal extends Error {
  readonly transient: boolean;

  constructor(
    readonly status: number,
    readonly code: string | undefined,
    subject?: string,
  ) {
    const name = code !== undefined && /^[\w.]{1,64}$/.test(code) ? ` ${code}` : "";
    const explanation = EXPLANATIONS.find(([pattern]) => pattern.test(code ?? ""))?.[1];
    const fallback = `the answer was HTTP ${status}${name}${name === "" && status < 500 ? "; check the endpoint" : ""}`;
    super(`${subject === undefined ? "" : `for ${subject}, `}${explanation ?? fallback}`);
    this.transient = status === 429 || (status >= 500 && status !== 501) || TRANSIENT_CODES.has(code ?? "");
  }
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
    if (init.method !== "HEAD" && Number(response.headers.get("content-length")) > MAX_READ_BYTES) {
      await response.body?.cancel();
      return { reason: `it is larger than ${MAX_READ_BYTES} bytes`, transient: false, mayHaveApplied: true };
    }
    reply = { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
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
    if (call.changes && outcome.mayHaveApplied) applied = "unknown";
    const backoffMs = FIRST_BACKOFF_MS * 2 ** (attempts - 1) * (0.5 + Math.random());
    if (!outcome.transient || attempts === MAX_ATTEMPTS || backoffMs >= call.deadline.remainingMs()) {
      throw new StorageError(`Cannot ${call.action}: ${outcome.reason}.`, applied, { cause: outcome.cause });
    }
    await new Promise((resolve) => setTimeout(resolve, backoffMs));
  }
}
