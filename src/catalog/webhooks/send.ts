import type { DeliveryAttempt } from "../../generated/types.ts";
import type { Services } from "../core/services.ts";
import { WEBHOOK_LIMITS } from "./limits.ts";
import { signatureHeaders } from "./signing.ts";

export interface WebhookSecrets {
  readonly secret: string;
  readonly token?: string | undefined;
}

export interface Receiver extends WebhookSecrets {
  readonly url: string;
}

export interface Sent {
  readonly attempt: DeliveryAttempt;
  /** How long a receiver that is overloaded has asked to be left alone. */
  readonly retryAfterMs?: number | undefined;
}

const LONGEST_RETRY_AFTER_MS = 3_600_000;

function problemOf(status: number): string | undefined {
  if (status >= 200 && status < 300) return undefined;
  if (status < 300 || status >= 400) return `The receiver answered ${status}.`;
  return `The receiver answered ${status}, and redirects are not followed. Give the webhook its final address.`;
}

function retryAfter({ status, headers }: Response, now: number): number | undefined {
  const given = status === 429 || status === 503 ? headers.get("retry-after") : null;
  if (!given) return undefined;
  const milliseconds = /^\d+$/.test(given) ? Number(given) * 1_000 : Date.parse(given) - now;
  return milliseconds > 0 ? Math.min(milliseconds, LONGEST_RETRY_AFTER_MS) : undefined;
}

/** Only the cause is told, since the error's own message may quote the address, and that may hold a secret. */
function unreachable(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  if (!(cause instanceof Error)) return "The receiver could not be reached.";
  return `The receiver could not be reached: ${"code" in cause ? cause.code : cause.message}.`;
}

/** One attempt. It never throws, and reads nothing of the answer but its status and headers. */
export async function send(
  services: Services,
  { url, secret, token }: Receiver,
  { eventId, body }: { eventId: string; body: string },
  stopping?: AbortSignal,
): Promise<Sent> {
  const time = services.now();
  const ended = (outcome: Partial<DeliveryAttempt>): DeliveryAttempt => ({
    time,
    milliseconds: Math.max(0, services.now() - time),
    ...outcome,
  });
  const headers = {
    "content-type": "application/cloudevents+json; charset=utf-8",
    "user-agent": "Lakeward",
    ...signatureHeaders(secret, eventId, time, body),
    ...(token && { authorization: `Bearer ${token}` }),
  };
  // On Node 20, a timeout's signal that only `AbortSignal.any` refers to can be collected, and then never fires.
  const timeout = AbortSignal.timeout(WEBHOOK_LIMITS.timeoutMs);
  const signal = stopping ? AbortSignal.any([timeout, stopping]) : timeout;
  try {
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel().catch(() => {});
    const { status } = response;
    return { attempt: ended({ status, problem: problemOf(status) }), retryAfterMs: retryAfter(response, time) };
  } catch (error) {
    const late = `The receiver did not answer within ${WEBHOOK_LIMITS.timeoutMs / 1_000} seconds.`;
    return { attempt: ended({ problem: timeout.aborted ? late : unreachable(error) }) };
  }
}
