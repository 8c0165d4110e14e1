import type { ObjectKind, ObjectRow } from "../db/schema/objects.ts";
import type { Access, Privilege } from "../generated/types.ts";
import type { Caller, Grant } from "./caller.ts";

export type Securable = Pick<ObjectRow, "id" | "kind" | "catalogId" | "parentId" | "owner">;

/** A caller at a moment, since grants expire. */
export interface CallerAt {
  readonly caller: Caller;
  readonly time: number;
}

/** What can be held on each kind of object. `ALL` stands for each of them. */
export const ACCESSES: Record<ObjectKind, readonly Access[]> = {
  CATALOG: ["ALTER", "DROP", "GRANT", "CREATEDATABASE"],
  DATABASE: ["DESCRIBE", "ALTER", "DROP", "GRANT", "CREATETABLE", "CREATEVIEW", "CREATEFUNCTION", "LIST"],
  TABLE: ["SELECT", "UPDATE", "ALTER", "DROP", "GRANT"],
  VIEW: ["SELECT", "ALTER", "DROP", "GRANT"],
  FUNCTION: ["SELECT", "ALTER", "DROP", "GRANT"],
};

export type Reason = "administrator" | "owner" | Grant;

export function isLive({ expiresAt }: Pick<Grant, "expiresAt">, time: number): boolean {
  return expiresAt === null || expiresAt > time;
}

/** The first live grant stored on that object and scope which gives one of the accesses. */
export function findGrant(
  { caller, time }: CallerAt,
  objectId: string,
  scope: Grant["scope"],
  accesses: readonly Access[],
): Grant | undefined {
  for (const { grants } of caller.holdings) {
    for (const grant of grants.get(objectId) ?? []) {
      if (grant.scope !== scope || !isLive(grant, time)) continue;
      if (grant.access === "ALL" || accesses.includes(grant.access)) return grant;
    }
  }
  return undefined;
}

/** A live grant of any kind on the object. */
export function holdsGrantOn({ caller, time }: CallerAt, objectId: string): boolean {
  return caller.holdings.some(({ grants }) => grants.get(objectId)?.some((grant) => isLive(grant, time)));
}

/** Why the caller holds one of the accesses on the object, if they do. Only the `_ALL` scopes reach downwards. */
export function reasonFor(callerAt: CallerAt, object: Securable, accesses: readonly Access[]): Reason | undefined {
  if (callerAt.caller.admin) return "administrator";
  if (callerAt.caller.principals.includes(object.owner)) return "owner";
  const direct = findGrant(callerAt, object.id, "self", accesses);
  if (direct || object.parentId === null) return direct;
  return (
    findGrant(callerAt, object.parentId, "below", accesses) ?? findGrant(callerAt, object.catalogId, "below", accesses)
  );
}

export function holds(callerAt: CallerAt, object: Securable, ...anyOf: Access[]): boolean {
  return reasonFor(callerAt, object, anyOf) !== undefined;
}

export function holdsColumnGrant(callerAt: CallerAt, table: Securable): boolean {
  return findGrant(callerAt, table.id, "columns", ["SELECT"]) !== undefined;
}

export function holdsAnything(callerAt: CallerAt, object: Securable): boolean {
  return reasonFor(callerAt, object, ACCESSES[object.kind]) !== undefined || holdsColumnGrant(callerAt, object);
}

const ANY_ACCESS = [...new Set(Object.values(ACCESSES).flat())];

/** Any grant on the object's `_ALL` scope. */
export function holdsBelow(callerAt: CallerAt, objectId: string): boolean {
  return findGrant(callerAt, objectId, "below", ANY_ACCESS) !== undefined;
}

/** What a grant is stored on: an object, everything below it, or some of a table's columns. */
export interface Scoped {
  readonly object: Securable;
  readonly scope: Grant["scope"];
}

/** Why the caller holds the access on all that the scope covers, if they do. Owning a parent reaches nothing below it. */
export function reasonOnScope(callerAt: CallerAt, { object, scope }: Scoped, access: Access): Reason | undefined {
  if (scope === "self") return reasonFor(callerAt, object, [access]);
  if (scope === "columns")
    return findGrant(callerAt, object.id, scope, [access]) ?? reasonFor(callerAt, object, [access]);
  if (callerAt.caller.admin) return "administrator";
  return findGrant(callerAt, object.id, scope, [access]) ?? findGrant(callerAt, object.catalogId, scope, [access]);
}

/** Why the caller may manage the grants and policies there, if they may. A grant of `GRANT` on the catalog reaches all. */
export function reasonToManage(callerAt: CallerAt, { object, scope }: Scoped): Reason | undefined {
  return (
    reasonOnScope(callerAt, { object, scope: scope === "columns" ? "self" : scope }, "GRANT") ??
    findGrant(callerAt, object.catalogId, "self", ["GRANT"])
  );
}

/** Whether the caller may manage the object's own grants and policies, and so lift its rules. */
export function mayManage(callerAt: CallerAt, object: Securable): boolean {
  return reasonToManage(callerAt, { object, scope: "self" }) !== undefined;
}

/** A row filter, mask or column grant applies to the caller. An expired column grant counts: an expiry never widens. */
function isNarrowed(caller: Caller, tableId: string): boolean {
  return caller.holdings.some(({ narrowedOn }) => narrowedOn.has(tableId));
}

export function isNarrowedAnywhere({ holdings }: Caller): boolean {
  return holdings.some(({ narrowedOn }) => narrowedOn.size > 0);
}

/** The caller is narrowed, and may not lift the rules. Someone who may gains nothing by skipping them. */
export function isBoundByRules(callerAt: CallerAt, table: Securable): boolean {
  return isNarrowed(callerAt.caller, table.id) && !mayManage(callerAt, table);
}

/** Engines apply rules only if their reader lets them, so the table's contents are closed to this credential. */
export function needsTrust(callerAt: CallerAt, table: Securable): boolean {
  return !callerAt.caller.trusted && isBoundByRules(callerAt, table);
}

const PRIVILEGES: readonly Privilege[] = ["AUDIT", "BACKUP"];

/** Those of the caller's roles. An administrator has them all. */
export function privilegesOf({ admin, holdings }: Caller): Privilege[] {
  return PRIVILEGES.filter((privilege) => admin || holdings.some(({ privileges }) => privileges.includes(privilege)));
}
