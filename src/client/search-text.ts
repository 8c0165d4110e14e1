import { visible } from "../expression/visible.ts";
import type { SearchKind, SearchMatch } from "../generated/types.ts";

export const SEARCH_KINDS: readonly SearchKind[] = ["DATABASE", "TABLE", "VIEW", "SEMANTIC_VIEW", "FUNCTION"];

export const KIND_NAMES: Record<SearchKind, string> = {
  DATABASE: "database",
  TABLE: "table",
  VIEW: "view",
  SEMANTIC_VIEW: "semantic view",
  FUNCTION: "function",
};

export const STILL_INDEXING = "The search index is still being made, so results may be missing. Try again in a moment.";

/** Where a match is, such as "comment on customer_id". */
export function placeOfMatch(match: SearchMatch): string {
  return match.column === undefined ? match.in : `${match.in} on ${visible(match.column)}`;
}

/** A result's qualified name already shows such a match. */
export function isInName(match: SearchMatch): boolean {
  return match.in === "name" || match.in === "database";
}
