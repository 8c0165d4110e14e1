import { ruleText } from "../expression/text.ts";
import type { HeldPrincipal, PermissionColumns, Rule } from "../generated/types.ts";

export const RULE_KINDS: Record<Rule["type"], string> = {
  ROW_FILTER: "filter",
  COLUMN_MASKING: "mask",
  COLUMN_GRANT: "column grant",
  MASKING_FUNCTION: "masking function",
};

export const NEEDS_TRUST = "They get the table's files only with a credential that an administrator marked trusted.";

export function columnsText({ columnNames = [], excludedColumnNames }: PermissionColumns): string {
  return excludedColumnNames ? `all but ${excludedColumnNames.join(", ")}` : `only ${columnNames.join(", ")}`;
}

/** What the rule leaves of the table, without its kind and its principal. */
export function ruleTerms({ rowFilter, columnMask, columns, column = "" }: Rule): string {
  if (rowFilter) return ruleText(rowFilter.predicate);
  if (columnMask) return `${columnMask.onColumn} → ${ruleText(columnMask.transform)}`;
  return columns ? columnsText(columns) : column;
}

/** The principal, with the identity provider's groups that give it. */
export function heldText({ principal, through, groups = [] }: HeldPrincipal): string {
  if (groups.length === 0) return principal;
  const also = through === "membership" ? "as a member, and " : "";
  return `${principal} (${also}through ${groups.length === 1 ? "group" : "groups"} ${groups.join(", ")})`;
}
