import { CatalogError, type ErrorResource } from "../paimon/errors.ts";

/** What was wrong with a request's proof. Vendors' protocols have a code for each. */
export type Fault = "missing" | "malformed" | "unknown" | "expired" | "mismatch";

/** Java blanks a message that says "token", "credential", "secret" or "signature", so causes avoid those words. */
export class Unauthenticated extends CatalogError {
  constructor(
    readonly fault: Fault,
    cause: string,
    resource?: ErrorResource,
  ) {
    super("unauthenticated", `Not authenticated: ${cause}`, resource);
  }
}
