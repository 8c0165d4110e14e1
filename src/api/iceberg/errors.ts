import type { IcebergError, OAuthError } from "../../generated/iceberg/types.ts";
import { type CatalogError, CopyNotReady, type ErrorKind, notFound, unsupported } from "../../paimon/errors.ts";
import { EXTRA_HEADERS, jsonReply } from "../reply.ts";
import type { Received } from "../request.ts";
import { readerOf } from "./reader.ts";

const KINDS: Record<ErrorKind, readonly [code: number, type: string]> = {
  invalid: [400, "BadRequestException"],
  illegalState: [400, "BadRequestException"],
  unauthenticated: [401, "NotAuthorizedException"],
  forbidden: [403, "ForbiddenException"],
  notFound: [404, "NotFoundException"],
  unsupported: [406, "UnsupportedOperationException"],
  alreadyExists: [409, "AlreadyExistsException"],
  timedOut: [408, "BadRequestException"],
  tooLarge: [413, "BadRequestException"],
  unknownOutcome: [500, "InternalServerError"],
  unavailable: [503, "ServiceUnavailableException"],
};

const MISSING: Readonly<Record<string, string>> = {
  CATALOG: "NoSuchWarehouseException",
  DATABASE: "NoSuchNamespaceException",
  TABLE: "NoSuchTableException",
};

/** Why a request outside the contract is not served. */
export function notServed({ method }: Received): CatalogError {
  if (method !== "GET" && method !== "HEAD") {
    return unsupported(
      "This Iceberg catalog is read-only: its tables are Paimon tables. Change them with a Paimon engine.",
    );
  }
  return notFound(
    "ROUTE",
    "",
    'This Iceberg catalog has no such route: it serves namespaces and tables, and no views. A client\'s "uri" is the ' +
      "server's address and /iceberg, and its \"warehouse\" is a catalog's name.",
  );
}

const NO_OAUTH: OAuthError = {
  error: "unsupported_grant_type",
  error_description:
    'This server exchanges no client id and secret. Set the client\'s "token" to a Lakeward token in place of its ' +
    '"credential", or set "oauth2-server-uri" to the token endpoint of your identity provider.',
};

export function errorReply(error: CatalogError, requestId: string, request: Received): Response {
  // A client comes here before it has a token, and reads the answer as OAuth's.
  if (request.rawPath === "/iceberg/v1/oauth/tokens" && request.method === "POST") {
    return jsonReply(JSON.stringify(NO_OAUTH), requestId, 400);
  }
  // Of a 503, DuckDB shows only the status.
  const kind = error instanceof CopyNotReady && readerOf(request, "") === "duckdb" ? "illegalState" : error.kind;
  const [code, general] = KINDS[kind];
  const type = (error.kind === "notFound" && MISSING[error.resource?.type ?? ""]) || general;
  const body: IcebergError = { error: { message: error.message, type, code } };
  return jsonReply(JSON.stringify(body), requestId, code, EXTRA_HEADERS[kind]);
}
