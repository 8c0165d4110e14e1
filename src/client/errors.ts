import type { OperationId } from "../generated/operations.ts";
import type { ErrorResponse } from "../generated/types.ts";

const EXCERPT_LENGTH = 200;

function errorFields(bodyText: string): Partial<ErrorResponse> {
  try {
    const { code, message, resourceType, resourceName } = JSON.parse(bodyText);
    return typeof message === "string" ? { code, message, resourceType, resourceName } : {};
  } catch {
    return {};
  }
}

/** The server, or a proxy before it, answered with an error or with something that the protocol does not have. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  /** The body's code, which Paimon's clients go by. The HTTP status if the body has none. */
  readonly code: number;
  readonly resourceType: string | undefined;
  readonly resourceName: string | undefined;
  readonly requestId: string | undefined;

  constructor(
    readonly operationId: OperationId,
    response: Response,
    readonly bodyText: string,
  ) {
    const { code, message, resourceType, resourceName } = errorFields(bodyText);
    const excerpt = JSON.stringify(bodyText.slice(0, EXCERPT_LENGTH));
    super(message ?? `${operationId} got an unexpected reply with status ${response.status}: ${excerpt}`);
    this.status = response.status;
    this.code = code ?? response.status;
    this.resourceType = resourceType ?? undefined;
    this.resourceName = resourceName ?? undefined;
    this.requestId = response.headers.get("x-request-id") ?? undefined;
  }
}

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const inner = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner === undefined ? error.message : rootCause(inner);
}

/** No whole reply arrived, so a change may or may not have been applied. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";

  constructor(
    readonly operationId: OperationId,
    origin: string,
    cause: unknown,
  ) {
    super(`${operationId} got no reply from ${origin} (${rootCause(cause)}). Check the address and the server.`, {
      cause,
    });
  }
}
