/** Why a request failed. Each protocol maps these to its own statuses and codes, once. */
export type ErrorKind =
  | "invalid"
  | "tooLarge"
  /** The request's body stopped coming. */
  | "timedOut"
  | "unauthenticated"
  | "forbidden"
  | "notFound"
  | "alreadyExists"
  /** The caller's mistake, for which Paimon's clients expect an illegal-state error (an illegal cast). */
  | "illegalState"
  /** The caller's mistake, for which Paimon's clients expect an unsupported-operation error. */
  | "unsupported"
  /** Nothing was applied, so the same request may be sent again. */
  | "unavailable"
  /** The change may or may not have been applied. */
  | "unknownOutcome";

/** Clients choose their exception by the type, and some show the name. */
export interface ErrorResource {
  readonly type: string;
  readonly name: string;
  /** Of an object that exists. It goes to the audit log, and never to a client. */
  readonly id?: string | undefined;
}

/** The one error type that reaches a caller. Its message names the object, the cause and the way out. */
export class CatalogError extends Error {
  override readonly name = "CatalogError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    readonly resource?: ErrorResource,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Storage holds less than the database recorded. That may pass, as when a disk is mounted again. */
export class MissingFiles extends CatalogError {
  constructor(message: string) {
    super("unavailable", message);
  }
}

/** A protected copy is being made, or must catch up. That takes longer than any client's retries. */
export class CopyNotReady extends CatalogError {
  constructor(message: string) {
    super("unavailable", message);
  }
}

/** A table was to get a view's name, or a view a table's. To Hive, both are tables. */
export class NameClash extends CatalogError {
  constructor(name: string, message: string) {
    super("alreadyExists", message, { type: "TABLE", name });
  }
}

function describe(type: string, name: string): string {
  return `${type.charAt(0)}${type.slice(1).toLowerCase().replaceAll("_", " ")} ${name}`;
}

export function invalid(message: string, resource?: ErrorResource): CatalogError {
  return new CatalogError("invalid", message, resource);
}

export function unsupported(message: string): CatalogError {
  return new CatalogError("unsupported", message);
}

export function forbidden(message: string, resource?: ErrorResource): CatalogError {
  return new CatalogError("forbidden", message, resource);
}

export function notFound(type: string, name: string, message?: string): CatalogError {
  return new CatalogError("notFound", message ?? `${describe(type, name)} does not exist.`, { type, name });
}

export function alreadyExists(type: string, name: string, message?: string): CatalogError {
  return new CatalogError("alreadyExists", message ?? `${describe(type, name)} already exists.`, { type, name });
}

export function unavailable(message: string, cause?: unknown): CatalogError {
  return new CatalogError("unavailable", message, undefined, { cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isMissing(error: unknown): error is CatalogError {
  return error instanceof CatalogError && error.kind === "notFound";
}
