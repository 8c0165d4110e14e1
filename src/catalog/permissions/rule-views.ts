import { PUBLIC_ROLE } from "../../access/caller.ts";
import type { PermissionColumns, Rule } from "../../generated/types.ts";
import type { Rules } from "../policies/rules.ts";
import type { StoredPolicy } from "../state/policies/policy.ts";

export function policyRule({ principal, column, rule }: StoredPolicy): Rule {
  return column === null
    ? { type: "ROW_FILTER", principal, rowFilter: { predicate: rule } }
    : { type: "COLUMN_MASKING", principal, columnMask: { onColumn: column, transform: rule } };
}

export function columnGrantRule(principal: string, columns: PermissionColumns): Rule {
  return { type: "COLUMN_GRANT", principal, columns };
}

/** A masking function is bound for everyone. */
export function functionRule(column: string): Rule {
  return { type: "MASKING_FUNCTION", principal: PUBLIC_ROLE, column };
}

/** One caller's rules as the API shows them. */
export function toRules({ policies, limits, masked }: Rules): Rule[] {
  return [
    ...policies.map(policyRule),
    ...limits.map(({ principal, excludes, names }) =>
      columnGrantRule(principal, excludes ? { excludedColumnNames: [...names] } : { columnNames: [...names] }),
    ),
    ...masked.map(functionRule),
  ];
}
