import { byteLimit } from "../../paimon/byte-limit.ts";
import { messageOf } from "../../paimon/errors.ts";
import { isJsonObject, type JsonObject } from "../../paimon/json-object.ts";
import { type EngineAddress, EngineError } from "../driver.ts";
import { causeOf } from "./cause.ts";

const MAX_REPLY_BYTES = 8 * 2 ** 20;

/** The gateway's own refusal. */
export class GatewayError extends EngineError {
  readonly #trace: string;

  constructor(trace: string, { token }: EngineAddress) {
    super(causeOf(trace, token));
    this.#trace = trace;
  }

  /** The gateway has no error codes. The trace stays private, since it may quote a secret. */
  says(pattern: RegExp): boolean {
    return pattern.test(this.#trace);
  }
}

/** One exchange with version 2 of the REST API. It follows no redirect, which would take a token elsewhere. */
export type Gateway = (method: "GET" | "POST" | "DELETE", path: string, body?: object) => Promise<JsonObject>;

export function notAGateway(detail: string): EngineError {
  return new EngineError(`The engine's address is not that of a Flink SQL Gateway: ${detail}.`);
}

async function readObject({ body }: Response): Promise<JsonObject | undefined> {
  const bounded = byteLimit(MAX_REPLY_BYTES, () => new EngineError(`The gateway sent over ${MAX_REPLY_BYTES} bytes.`));
  const text = await new Response(body?.pipeThrough(bounded)).text();
  try {
    const reply: unknown = JSON.parse(text);
    return isJsonObject(reply) ? reply : undefined;
  } catch {
    return undefined;
  }
}

function refusal(engine: EngineAddress, status: number, reply: JsonObject | undefined): EngineError {
  if (status === 401 || status === 403) return new EngineError(`The gateway's proxy refused access (${status}).`);
  if (status >= 300 && status < 400) return notAGateway("it redirects. Give the final address");
  // The REST port of a Flink cluster answers 404, with errors of the same form.
  if (status !== 404 && Array.isArray(reply?.errors)) return new GatewayError(reply.errors.join("\n"), engine);
  if (status === 429 || status >= 500) return new EngineError(`The gateway is not available (${status}).`);
  return notAGateway(`it answered ${status}${status < 300 ? " with something other than JSON" : ""}`);
}

/** All the exchanges together end within the time given. */
export function gatewayAt(engine: EngineAddress, timeoutMs: number): Gateway {
  const signal = AbortSignal.timeout(timeoutMs);
  const headers = {
    "content-type": "application/json",
    ...(engine.token && { authorization: `Bearer ${engine.token}` }),
  };
  return async (method, path, body) => {
    try {
      const request = { method, headers, body: body ? JSON.stringify(body) : null, signal };
      const response = await fetch(`${engine.url.replace(/\/$/, "")}/v2/${path}`, { ...request, redirect: "manual" });
      const reply = await readObject(response);
      if (response.ok && reply) return reply;
      throw refusal(engine, response.status, reply);
    } catch (error) {
      if (error instanceof EngineError) throw error;
      if (signal.aborted) throw new EngineError(`The gateway did not answer within ${timeoutMs / 1_000} seconds.`);
      // Node says only "fetch failed". Its cause's message has the address, which is for administrators alone.
      const code = error instanceof Error && isCoded(error.cause) ? error.cause.code : messageOf(error);
      throw new EngineError(`Cannot reach the gateway (${code}). Check that the engine is running.`);
    }
  };
}

function isCoded(cause: unknown): cause is { code: unknown } {
  return cause instanceof Error && "code" in cause;
}
