import { ruleText } from "../expression/text.ts";
import { visible } from "../expression/visible.ts";
import type { HeldPrincipal, NarrowedReader, PermissionColumns, Privilege, Rule } from "../generated/types.ts";

export const RULE_KINDS: Record<Rule["type"], string> = {
  ROW_FILTER: "filter",
  COLUMN_MASKING: "mask",
  COLUMN_GRANT: "column grant",
  MASKING_FUNCTION: "masking function",
};

export const NEEDS_TRUST =
  "They get the table's files only with a credential that an administrator marked trusted, and no protected copy.";

export const GETS_COPY =
  "They read a protected copy, with any client. The table's own files need a credential that an administrator marked trusted.";

/** `GETS_COPY`, beside one rule of a list. */
export const ON_COPY = "protected copies are on";

export const MAY_LIFT =
  "They hold GRANT on the table, as its owner does, so they can get its files and read past the rules.";

/** `MAY_LIFT`, beside one rule of a list. */
export const NOT_BINDING = "holds GRANT, so can get the files and read past it";

export const UNBOUND_LEFT_OUT =
  "Whoever owns a table or holds GRANT or ALL on it is not listed: they can read past its rules with any credential.";

export const GROUPS_UNSEEN =
  "Their groups have not been seen yet, so the access and rules that those give are missing here until their next request.";

export function columnsText({ columnNames = [], excludedColumnNames }: PermissionColumns): string {
  return excludedColumnNames
    ? `all but ${excludedColumnNames.map(visible).join(", ")}`
    : `only ${columnNames.map(visible).join(", ")}`;
}

/** What the rule leaves of the table, without its kind and its principal. */
export function ruleTerms({ rowFilter, columnMask, columns, column = "", expired }: Rule): string {
  if (rowFilter) return ruleText(rowFilter.predicate);
  if (columnMask) return `${columnMask.onColumn} → ${ruleText(columnMask.transform)}`;
  if (!columns) return column;
  return columnsText(columns) + (expired ? " (expired; narrows until it is revoked)" : "");
}

/** The principal, with the identity provider's groups that give it. */
export function heldText({ principal, through, groups = [] }: HeldPrincipal): string {
  if (groups.length === 0) return principal;
  const also = through === "membership" ? "as a member, and " : "";
  return `${principal} (${also}through ${groups.length === 1 ? "group" : "groups"} ${groups.join(", ")})`;
}

export const PRIVILEGES: Record<Privilege, string> = {
  AUDIT: "read the audit log, users, roles and who can reach what",
  BACKUP: "download backups",
};

export function isPrivilege(text: string): text is Privilege {
  return Object.hasOwn(PRIVILEGES, text);
}

export function isFromProvider(user: string): boolean {
  return user.startsWith("oidc:");
}

/** What dropping a user does to their way in. */
export function dropEffect(user: string): string {
  return isFromProvider(user)
    ? "Their grants end, but they can still sign in, with what their groups give. To lock them out, disable them instead."
    : "Their tokens, keys and grants end at once.";
}

export function byReader(a: NarrowedReader, b: NarrowedReader): number {
  const keyOf = ({ reader, catalog, database, table }: NarrowedReader): string =>
    [reader, catalog, database, table].join("\0");
  return keyOf(a) < keyOf(b) ? -1 : 1;
}

/** A narrowed reader who has no stored credentials: the client that asked for each JWT decides whether it is trusted. */
export function signsInWithJwts(reader: string): boolean {
  return /^(role|user:oidc):/.test(reader);
}
