import { type Fault, Unauthenticated } from "../../access/unauthenticated.ts";
import { CatalogError, type ErrorKind } from "../../paimon/errors.ts";

export type Refusal = readonly [status: number, code: string];

/** An error for which one protocol has a code of its own. */
export class CodedError extends CatalogError {
  constructor(
    kind: ErrorKind,
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(kind, message);
  }
}

/** The refusal for an error that does not go by its kind: a failed authentication, or one with a code of its own. */
export function specialRefusal(error: CatalogError, faults: Record<Fault, Refusal>): Refusal | undefined {
  if (error instanceof Unauthenticated) return faults[error.fault];
  return error instanceof CodedError ? [error.status, error.code] : undefined;
}
