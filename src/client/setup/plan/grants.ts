import type { GrantEntry } from "../../../generated/setup/types.ts";
import type { PermissionAssignment as Grant, ResourceType } from "../../../generated/types.ts";
import { hasExpired, revealed, widenings } from "../../grant-changes.ts";
import type { Path } from "../faults.ts";
import { instantOf, isSame, sortedSet } from "../values.ts";
import type { Draft } from "./draft.ts";
import { accessStage, type Place, placeText } from "./place.ts";

export interface GrantLists {
  readonly grants?: readonly GrantEntry[] | undefined;
  readonly grantsInside?: readonly GrantEntry[] | undefined;
}

/** Why a new grant on everything inside must wait, if it must. */
export type HoldBack = (grant: Grant) => string | undefined;

function keyOf({ resource, access, principal }: Grant): string {
  return `${resource.type} ${access} ${principal}`;
}

function termsText({ columns: { columnNames, excludedColumnNames } = {}, expireTime }: Grant): string {
  const terms = [
    columnNames && `only ${sortedSet(columnNames).join(", ")}`,
    excludedColumnNames && `except ${sortedSet(excludedColumnNames).join(", ")}`,
    expireTime && `until ${expireTime}`,
  ];
  return terms.filter(Boolean).join("; ");
}

function hasSameTerms(a: Grant, b: Grant): boolean {
  const terms = ({ columns = {}, expireTime }: Grant): unknown[] => [
    expireTime,
    columns.columnNames?.toSorted(),
    columns.excludedColumnNames?.toSorted(),
  ];
  return isSame(terms(a), terms(b));
}

function grantText(place: Place, grant: Grant): string {
  const scope = grant.resource.type.endsWith("_ALL") ? "everything in " : "";
  const terms = termsText(grant);
  return `grant of ${grant.access} on ${scope}${placeText(place)} to ${grant.principal}${terms && ` (${terms})`}`;
}

function readEntry(draft: Draft, place: Place, at: Path, entry: GrantEntry, inside: boolean): Grant[] {
  const { columns: columnNames, exceptColumns: excludedColumnNames, expires } = entry;
  const whole = place.resource.type;
  const columns = (columnNames || excludedColumnNames) && { columnNames, excludedColumnNames };
  const expireTime = expires && instantOf(expires);
  if (expires && !expireTime) draft.fault([...at, "expires"], `There is no such time as ${expires}.`);
  if (columns && whole !== "TABLE") draft.fault(at, "Only a grant on a table can name columns.");
  if (columnNames && excludedColumnNames) draft.fault(at, "A grant has columns or exceptColumns, not both.");
  const below: ResourceType = whole === "CATALOG" ? "CATALOG_ALL" : "DATABASE_ALL";
  const type = inside ? below : columns && whole === "TABLE" ? "COLUMN" : whole;
  const principal = draft.principal([...at, "to"], entry.to);
  return entry.access.map((access) => {
    draft.ask([...at, "access"], { check: "access", type, access });
    return { resource: { ...place.resource, type }, access, principal, columns, expireTime };
  });
}

export function readGrants(draft: Draft, place: Place, lists: GrantLists): Map<string, { grant: Grant; at: Path }> {
  const wanted = new Map<string, { grant: Grant; at: Path }>();
  for (const key of ["grants", "grantsInside"] as const) {
    for (const [index, entry] of (lists[key] ?? []).entries()) {
      const at = [...place.at, key, index];
      for (const grant of readEntry(draft, place, at, entry, key === "grantsInside")) {
        if (wanted.has(keyOf(grant)))
          draft.fault(at, `${grant.principal} is granted ${grant.access} twice here. Keep one.`);
        wanted.set(keyOf(grant), { grant, at });
      }
    }
  }
  return wanted;
}

export function planGrants(draft: Draft, place: Place, lists: GrantLists, holdBack?: HoldBack): void {
  const { catalog } = place;
  const stage = accessStage(place);
  const wanted = readGrants(draft, place, lists);
  const present = new Map(place.present?.grants.map((one) => [keyOf(one), one]));
  for (const [key, { grant, at }] of wanted) {
    const before = present.get(key);
    if (before && hasSameTerms(before, grant)) continue;
    const text = grantText(place, grant);
    const reason = grant.resource.type.endsWith("_ALL") && !before && holdBack?.(grant);
    if (reason) {
      draft.heldBack.push(`${text}: ${reason}`);
      continue;
    }
    const notes = [
      before && `Was: ${termsText(before) || "without limits"}.`,
      ...widenings(before, grant),
      hasExpired(grant) && "It has expired.",
    ];
    const work = { operation: "grantPermission", catalog, ...grant } as const;
    draft.add({
      action: before ? "change" : "add",
      text,
      note: notes.filter(Boolean).join(" ") || undefined,
      at,
      stage,
      work,
    });
  }
  for (const [key, grant] of present) {
    if (wanted.has(key)) continue;
    const { resource, access, principal, columns } = grant;
    const note = columns && `Whoever has other access to the table then sees ${revealed(columns)}.`;
    const work = { operation: "revokePermission", catalog, resource, access, principal } as const;
    draft.remove({ text: grantText(place, grant), note, at: place.at, stage, work });
  }
}
