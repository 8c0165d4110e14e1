import { describeFailure } from "../catalog/core/failures.ts";
import { CatalogError } from "../paimon/errors.ts";

export { codeOf } from "./error-code.ts";

/** A fault in how the server is set up. Its message is one line that tells an operator all there is to know. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

/** A backup that cannot be loaded: the file is of no use, or the database holds a catalog already. */
export class RestoreError extends SetupError {
  constructor(
    readonly fault: "unusable" | "occupied",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Why a command failed, on one line and without the values of any statement. */
export function explain(error: unknown): string {
  const complete = error instanceof SetupError || error instanceof CatalogError;
  return (complete ? error.message : describeFailure(error).error || String(error)).replace(/\s*\n\s*/g, " ");
}
