import type { Auth } from "../client/auth.ts";
import { createClient, type Input } from "../client/client.ts";
import { parseExact } from "../client/encoding.ts";
import { ApiError, ConnectionError } from "../client/errors.ts";
import type { OperationId } from "../generated/operations.ts";
import { isObject } from "./pattern.ts";

/** The statuses after which Java's HTTP layer sends a request again. */
const BUSY = [429, 503];
const WAITS_MS = [250, 1000, 4000];
const LONGEST_WAIT_MS = 10_000;

/** Where requests go, and in which client's manner they are written. */
export interface Line {
  readonly uri: string;
  readonly timeoutMs: number;
  readonly auth?: Auth;
  readonly headers?: Record<string, string>;
  readonly encodeSegment?: (name: string) => string;
  /** Writes a space in a query as `+`, not `%20`. */
  readonly plusInQuery?: boolean;
  /** Replaces the content type of a body. Null sends none. */
  readonly contentType?: string | null;
}

export interface Exchange {
  readonly operation: OperationId;
  readonly method: string;
  readonly url: string;
  readonly headers: Headers;
  readonly body: string;
  /** Absent if no whole reply arrived. */
  readonly reply?: { readonly status: number; readonly headers: Headers; readonly body: string };
  /** Why there is no reply. */
  readonly fault?: string;
}

export function jsonOf(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}

export function succeeded({ reply }: Exchange): boolean {
  return reply !== undefined && reply.status < 300;
}

/** An error reply as clients read it: the status counts only where the body is not a JSON object. */
export function errorOf(exchange: Exchange): Record<string, unknown> | undefined {
  if (!exchange.reply || succeeded(exchange)) return undefined;
  const json = jsonOf(exchange.reply.body);
  return isObject(json) ? json : { code: exchange.reply.status };
}

async function sendOnce<Id extends OperationId>(line: Line, operation: Id, input: Input<Id>): Promise<Exchange> {
  const record: { exchange?: Exchange } = {};

  async function recordingFetch(request: Request): Promise<Response> {
    const { method } = request;
    const url = line.plusInQuery ? request.url.replace(/\?.*/, (query) => query.replaceAll("%20", "+")) : request.url;
    const body = await request.text();
    const headers = new Headers(request.headers);
    // A signature covers the content type, and every client that signs sends JSON's.
    if (body && line.contentType !== undefined && headers.get("authorization")?.startsWith("Bearer ") !== false) {
      if (line.contentType === null) headers.delete("content-type");
      else headers.set("content-type", line.contentType);
    }
    record.exchange = { operation, method, url, headers, body };
    const response = await fetch(url, {
      method,
      headers,
      // Given text, fetch would add a content type of its own.
      body: body ? new TextEncoder().encode(body) : undefined,
      redirect: "manual",
      signal: AbortSignal.timeout(line.timeoutMs),
    });
    const reply = { status: response.status, headers: response.headers, body: await response.text() };
    record.exchange = { ...record.exchange, reply };
    // The checks judge the recorded reply, so the client is given nothing to object to.
    return new Response("{}");
  }

  try {
    await createClient({ ...line, fetch: recordingFetch }).call(operation, input);
  } catch (error) {
    if (!(error instanceof ConnectionError || error instanceof ApiError) || !record.exchange) throw error;
    return { ...record.exchange, fault: error.message };
  }
  if (!record.exchange) throw new Error(`${operation} was not sent.`);
  return record.exchange;
}

/** Sends a request, again if the server says that it is busy, and resolves with whatever came of it. */
export async function send<Id extends OperationId>(line: Line, operation: Id, input: Input<Id>): Promise<Exchange> {
  for (const wait of WAITS_MS) {
    const exchange = await sendOnce(line, operation, input);
    if (!exchange.reply || !BUSY.includes(exchange.reply.status)) return exchange;
    const asked = Number(exchange.reply.headers.get("retry-after")) * 1000;
    await new Promise((resolve) => setTimeout(resolve, Math.min(asked > 0 ? asked : wait, LONGEST_WAIT_MS)));
  }
  return sendOnce(line, operation, input);
}
