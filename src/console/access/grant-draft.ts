import { hasExpired } from "../../client/grant-changes.ts";
import type { PermissionAssignment, PermissionResource } from "../../generated/types.ts";
import { SCOPES } from "./scopes.ts";

/** What the grant form holds. */
export interface GrantDraft {
  /** Whether the ticked columns are `shown` or `hidden`. */
  readonly listed: string;
  /** Columns, or accesses. */
  readonly ticked: readonly string[];
  /** As a browser's field has it: local time, to the minute. */
  readonly expiry: string;
  /** The present grant's, for as long as the field is untouched. */
  readonly exactExpiry: string | undefined;
}

function localMinute(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Empty, or on a present column grant. */
export function grantDraft(present: PermissionAssignment | undefined): GrantDraft {
  const { columnNames = [], excludedColumnNames } = present?.columns ?? {};
  const exactExpiry = present && !hasExpired(present) ? present.expireTime : undefined;
  return {
    listed: excludedColumnNames ? "hidden" : "shown",
    ticked: excludedColumnNames ?? columnNames,
    expiry: exactExpiry ? localMinute(new Date(exactExpiry)) : "",
    exactExpiry,
  };
}

export function assignmentsOf(
  resource: PermissionResource,
  principal: string,
  draft: GrantDraft,
): PermissionAssignment[] {
  const { listed, expiry, exactExpiry } = draft;
  const ticked = [...draft.ticked];
  const typed = new Date(expiry);
  const terms = {
    resource,
    principal,
    expireTime: exactExpiry ?? (Number.isNaN(typed.getTime()) ? undefined : typed.toISOString()),
  };
  if (resource.type !== "COLUMN")
    return SCOPES[resource.type].accesses.filter((one) => ticked.includes(one)).map((access) => ({ ...terms, access }));
  const columns = listed === "shown" ? { columnNames: ticked } : { excludedColumnNames: ticked };
  return ticked.length > 0 ? [{ ...terms, access: "SELECT", columns }] : [];
}
