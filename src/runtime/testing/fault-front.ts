import { IncomingMessage } from "node:http";
import { setTimeout } from "node:timers/promises";
import type { Context, Hono } from "hono";
import { hashToken } from "../../access/authenticate.ts";
import { createRouter } from "../../api/app.ts";
import { errorReply, jsonReply } from "../../api/reply.ts";
import { type HttpEnv, parsingBody } from "../../api/request.ts";
import { routePattern } from "../../api/rest.ts";
import { type OperationId, operations } from "../../generated/operations.ts";
import type { ErrorResponse } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { atOnce } from "../../paimon/slices.ts";
import type { Fault } from "./fault.ts";
import type { FaultScript } from "./fault-script.ts";

const FAULTS_PATH = "/testing/v1/faults";

export interface FrontOptions {
  readonly script: FaultScript;
  readonly adminToken: string;
  readonly basePath: string | undefined;
  /** Cuts every delay short. */
  readonly closing: AbortSignal;
}

function scriptedError({
  action,
  operation,
  retryAfterSeconds,
  resourceType,
  resourceName,
  ...fault
}: Fault): Response {
  const code = fault.status ?? (action === "errorBefore" ? 503 : 500);
  const message = fault.message ?? `The test server was told to fail ${operation}.`;
  const body: ErrorResponse = { code, message, resourceType, resourceName };
  const headers = retryAfterSeconds === undefined ? undefined : { "retry-after": String(retryAfterSeconds) };
  return jsonReply(JSON.stringify(body), crypto.randomUUID(), code, headers);
}

async function bodyOf(c: Context<HttpEnv>): Promise<Uint8Array> {
  return new Uint8Array(await c.req.arrayBuffer());
}

/** Stands before the app of a throw-away server. No other server has this, and the app itself knows nothing of faults. */
export function faultFront(app: Hono<HttpEnv>, { script, adminToken, basePath, closing }: FrontOptions): Hono<HttpEnv> {
  const front = createRouter(basePath);
  const passOn = async (c: Context<HttpEnv>): Promise<Response> => app.fetch(c.req.raw, c.env);

  async function strike(c: Context<HttpEnv>, fault: Fault): Promise<Response> {
    if (fault.action === "errorAfter" || fault.action === "dropReply") await passOn(c);
    // A real server that is slow has the request, and acts on it even if the client gives up meanwhile.
    const body = fault.action === "delay" && c.req.raw.body ? await bodyOf(c) : undefined;
    await setTimeout(fault.delayMs ?? 0, undefined, { signal: closing }).catch(() => {});
    if (fault.action === "delay") {
      const { url, method, headers } = c.req.raw;
      return body
        ? app.fetch(new Request(url, { method, headers, body: body.slice() }), { incoming: c.env?.incoming })
        : passOn(c);
    }
    if (fault.action === "dropReply" && c.env?.incoming instanceof IncomingMessage) c.env.incoming.socket.destroy();
    return scriptedError(fault);
  }

  front.on(["GET", "POST", "DELETE"], FAULTS_PATH, async (c) => {
    const token = /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? "";
    if (hashToken(token) !== hashToken(adminToken)) {
      throw new CatalogError("unauthenticated", "Scripting faults takes the administrator's bearer value.");
    }
    if (c.req.method === "POST") script.add(atOnce(parsingBody(await bodyOf(c))));
    if (c.req.method === "DELETE") script.clear();
    return c.json({ faults: script.pending() });
  });

  for (const id of Object.keys(operations) as OperationId[]) {
    front.on(operations[id].method, routePattern(operations[id].path), (c) => {
      const fault = script.take(id);
      return fault ? strike(c, fault) : passOn(c);
    });
  }
  front.notFound(passOn);
  front.onError((error) => {
    if (error instanceof CatalogError) return errorReply(error, crypto.randomUUID());
    throw error;
  });
  return front;
}
