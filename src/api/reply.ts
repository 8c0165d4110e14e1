import type { ErrorResponse } from "../generated/types.ts";
import { type CatalogError, type ErrorKind, NameClash } from "../paimon/errors.ts";

/** Clients choose their exception by the body's `code`, which lets a caller's mistake keep a 4xx status. */
const STATUSES: Record<ErrorKind, { status: number; code?: number }> = {
  invalid: { status: 400 },
  illegalState: { status: 400, code: 500 },
  unsupported: { status: 400, code: 501 },
  unauthenticated: { status: 401 },
  forbidden: { status: 403 },
  notFound: { status: 404 },
  alreadyExists: { status: 409 },
  timedOut: { status: 408 },
  tooLarge: { status: 413 },
  unknownOutcome: { status: 500 },
  unavailable: { status: 503 },
};

export const EXTRA_HEADERS: Partial<Record<ErrorKind, Record<string, string>>> = {
  unauthenticated: { "www-authenticate": "Bearer" },
  unavailable: { "retry-after": "1" },
};

export function jsonReply(
  json: string | Uint8Array<ArrayBuffer>,
  requestId: string,
  status = 200,
  headers?: Record<string, string>,
): Response {
  return new Response(json, {
    status,
    headers: { "content-type": "application/json", "x-request-id": requestId, ...headers },
  });
}

export function emptyReply(requestId: string): Response {
  return new Response(null, { headers: { "content-length": "0", "x-request-id": requestId } });
}

export function fileReply(file: Blob, requestId: string): Response {
  const headers = { "content-type": file.type, "content-length": String(file.size), "x-request-id": requestId };
  return new Response(file.stream(), { headers });
}

export function errorReply(error: CatalogError, requestId: string): Response {
  // On a 409, Java drops the message and says that the object exists, or under IF NOT EXISTS reports success.
  const { status, code = status } = STATUSES[error instanceof NameClash ? "invalid" : error.kind];
  const body: ErrorResponse = {
    code,
    // Java takes the message for a format string, and would throw a formatting error in place of this one.
    message: error.message.replaceAll("%", "\uff05"),
    resourceType: error.resource?.type,
    resourceName: error.resource?.name,
  };
  return jsonReply(JSON.stringify(body), requestId, status, EXTRA_HEADERS[error.kind]);
}

/** Clients read a 404 as "the object is missing", which `IF EXISTS` then swallows; so the code is 501. */
export function noSuchRoute(requestId: string): Response {
  const body: ErrorResponse = { code: 501, message: "This server has no such route. See /openapi.yaml." };
  return jsonReply(JSON.stringify(body), requestId, 404);
}
