import { PUBLIC_ROLE } from "../../access/caller.ts";
import { isLive } from "../../access/rights.ts";
import type { PermissionColumns, Rule } from "../../generated/types.ts";
import type { Rules } from "../policies/rules.ts";
import type { StoredPolicy } from "../state/policies/policy.ts";

export function policyRule({ principal, column, rule }: StoredPolicy): Rule {
  return column === null
    ? { type: "ROW_FILTER", principal, rowFilter: { predicate: rule } }
    : { type: "COLUMN_MASKING", principal, columnMask: { onColumn: column, transform: rule } };
}

export function columnGrantRule(principal: string, columns: PermissionColumns, live: boolean): Rule {
  return { type: "COLUMN_GRANT", principal, columns, ...(!live && { expired: true }) };
}

/** A masking function is bound for everyone. */
export function functionRule(column: string): Rule {
  return { type: "MASKING_FUNCTION", principal: PUBLIC_ROLE, column };
}

/** One caller's rules as the API shows them. */
export function toRules({ policies, limits, masked }: Rules, time: number): Rule[] {
  return [
    ...policies.map(policyRule),
    ...limits.map(({ principal, excludes, names, expiresAt }) =>
      columnGrantRule(
        principal,
        excludes ? { excludedColumnNames: [...names] } : { columnNames: [...names] },
        isLive({ expiresAt }, time),
      ),
    ),
    ...masked.map(functionRule),
  ];
}
