import { CatalogError, type ErrorResource } from "../paimon/errors.ts";
import { ADMIN_USER, displayName } from "./caller.ts";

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

/** For a caller who has proved that they are this user. */
export function userDisabled(user: string): Unauthenticated {
  const remedy = user === ADMIN_USER ? "Another administrator, or `lakeward recover`," : "An administrator";
  const resource = { type: "USER", name: displayName(user) };
  return new Unauthenticated("unknown", `the user is disabled. ${remedy} can enable them.`, resource);
}
