import { formEncode, percentEncode, stringifyExact } from "../client/encoding.ts";
import type { OperationId } from "../generated/operations.ts";
import { jsonOf, succeeded } from "./exchange.ts";
import { isObject } from "./pattern.ts";
import type { Unmet } from "./probe.ts";

const HIDDEN = "[hidden]";
const LONGEST_TEXT = 4000;
const SENSITIVE_KEY =
  /secret|password|credential|signature|authorization|(?<!page)token|.[._-]key|[a-z]key(id)?$|\bsas\b/i;

/** A server may hand out credentials under any key of these replies. */
const CONFIDENTIAL: readonly OperationId[] = ["getConfig", "getTableToken"];

/** What a failure shows. Nothing in it is secret, and nothing in it can steer a terminal. */
export interface Evidence {
  readonly expectation: string;
  readonly request?: {
    readonly method: string;
    readonly url: string;
    readonly contentType?: string;
    readonly body: string;
  };
  readonly reply?: { readonly status: number; readonly requestId?: string; readonly body: string };
}

function masked(value: unknown, hide: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => masked(item, hide));
  if (!isObject(value)) return hide && typeof value === "string" ? HIDDEN : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, masked(member, hide || SENSITIVE_KEY.test(key))]),
  );
}

function maskedBody(body: string, confidential: boolean): string {
  const json = jsonOf(body);
  if (json === undefined) {
    // JSON that was cut short has no structure to go by.
    return body && (confidential || (/^\s*[{[]/.test(body) && SENSITIVE_KEY.test(body))) ? HIDDEN : body;
  }
  const safe = stringifyExact(masked(json, confidential));
  return safe.includes(HIDDEN) ? safe : body;
}

/** Hides the secrets however they are quoted, and passwords in addresses. */
export function printable(text: string, secrets: readonly string[]): string {
  const spellings = secrets
    .filter(Boolean)
    .flatMap((secret) => {
      const quoted = JSON.stringify(secret).slice(1, -1);
      return [secret, quoted, quoted.replaceAll("/", "\\/"), formEncode(secret), percentEncode(secret)];
    })
    .sort((a, b) => b.length - a.length);
  const safe = spellings
    .reduce((rest, spelling) => rest.replaceAll(spelling, HIDDEN), text)
    .replaceAll(/(?<=:\/\/)[^\s/@":]*:[^\s/@"]*(?=@)/g, HIDDEN)
    .replaceAll(/\s*\n\s*/g, " ")
    .replaceAll(/[\p{Cc}\ufffe\uffff]/gu, "\ufffd");
  const rest = safe.length - LONGEST_TEXT;
  return (rest > 0 ? `${safe.slice(0, LONGEST_TEXT)}... (${rest} more characters)` : safe).toWellFormed();
}

export function evidenceOf({ exchange, subject, mismatch }: Unmet, secrets: readonly string[]): Evidence {
  const authorization = exchange?.headers.get("authorization") ?? "";
  const signature = authorization.split(/Signature=|^acs .*:/)[1] ?? "";
  const show = (text: string): string => printable(text, [...secrets, authorization, signature]);
  const confidential = exchange !== undefined && CONFIDENTIAL.includes(exchange.operation) && succeeded(exchange);

  const { path, expected, actual } = mismatch;
  const where = path.length > 0 ? `${path.join(".")} in ${subject}` : subject;
  const hide = confidential || path.some((key) => SENSITIVE_KEY.test(key));
  const found = actual === undefined ? "absent" : stringifyExact(masked(actual, hide));
  const expectation = show(exchange?.fault ?? `${where} should be ${expected}, but is ${found}`);
  if (!exchange) return { expectation };

  const { method, url, headers, body, reply } = exchange;
  const requestId = reply?.headers.get("x-request-id");
  return {
    expectation,
    request: { method, url: show(url), contentType: headers.get("content-type") ?? undefined, body: show(body) },
    reply: reply && {
      status: reply.status,
      requestId: requestId ? show(requestId) : undefined,
      body: show(maskedBody(reply.body, confidential)),
    },
  };
}
