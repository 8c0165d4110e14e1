import type { Presented } from "../../access/authenticate.ts";
import { type Caller, displayName } from "../../access/caller.ts";
import type { CatalogError } from "../../paimon/errors.ts";
import { attempt } from "../failures.ts";
import type { Services } from "../services.ts";
import { audit } from "./entry.ts";

export interface Refusal {
  readonly operation: string;
  readonly requestId: string;
  readonly caller: Caller | undefined;
  readonly request: Presented;
  readonly error: CatalogError;
}

/** Never throws: the caller is told of the refusal even if it cannot be recorded. */
export async function recordRefusal(
  services: Services,
  { operation, requestId, caller, error }: Refusal,
): Promise<void> {
  await attempt(services, "record a refusal", () =>
    audit(services.db, {
      time: services.now(),
      actor: caller ? displayName(caller.user) : "",
      operation,
      outcome: "refused",
      catalog: null,
      resourceType: error.resource?.type ?? null,
      resourceName: error.resource?.name ?? null,
      requestId,
      detail: JSON.stringify({ reason: error.message }),
    }),
  );
}
