import { and, eq, gt, inArray, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { alias, QueryBuilder } from "drizzle-orm/pg-core";
import { grants } from "../db/schema/grants.ts";
import { type ObjectKind, objects } from "../db/schema/objects.ts";
import type { Access } from "../generated/types.ts";
import { type Grant, PUBLIC_ROLE } from "./caller.ts";
import { ACCESSES, type CallerAt, findGrant, holds, holdsBelow, type Securable } from "./rights.ts";

// Conditions on `objects` for what a caller may read; undefined means all of it. Java stops listing at the first empty
// page, so hidden rows are filtered before the page is cut. They start from the caller's grants, so that a caller who
// sees a few tables out of many costs a few index probes.

const query = new QueryBuilder();
const held = alias(objects, "held");

export function liveGrants({ caller, time }: CallerAt): SQL | undefined {
  return and(
    inArray(grants.principal, [...caller.principals]),
    or(isNull(grants.expiresAt), gt(grants.expiresAt, time)),
  );
}

export function gives(scope: Grant["scope"], accesses: readonly Access[]): SQL | undefined {
  return and(eq(grants.scope, scope), inArray(grants.access, ["ALL", ...accesses]));
}

/** The `column` of every live object that the caller owns or has a grant on. */
function heldObjects(callerAt: CallerAt, column: "id" | "parentId", where?: SQL, grant?: SQL): SQL {
  const wanted = and(isNull(held.droppedAt), where);
  const owned = query
    .select({ id: held[column] })
    .from(held)
    .where(and(inArray(held.owner, [...callerAt.caller.principals]), wanted));
  const ids = query
    .select({ id: grants.objectId })
    .from(grants)
    .where(and(liveGrants(callerAt), grant));
  // As a join, a hundred grants would make the planner read every object.
  const granted = query
    .select({ id: held[column] })
    .from(held)
    .where(sql`${held.id} = any(array(${ids})) and (${wanted}) is true`);
  return sql`(${owned} union all ${granted})`;
}

/** Databases on which, or on something in which, the caller holds any access. */
export function visibleDatabases(callerAt: CallerAt, catalogId: string, counted?: SQL): SQL | undefined {
  if (callerAt.caller.admin || holdsBelow(callerAt, catalogId)) return undefined;
  const themselves = heldObjects(callerAt, "id", eq(held.parentId, catalogId), counted);
  return sql`(${objects.id} in ${themselves} or ${objects.id} in ${heldObjects(callerAt, "parentId")})`;
}

/** Visible databases, without those that are visible only because everyone may describe them. */
export function databasesInUse(callerAt: CallerAt, catalogId: string): SQL | undefined {
  return visibleDatabases(callerAt, catalogId, or(ne(grants.principal, PUBLIC_ROLE), ne(grants.access, "DESCRIBE")));
}

/**
 * The object is one that the caller owns or has a grant on, and `where` holds. No index may serve `where`: a planner
 * that has not yet seen a database's tables would read them all.
 */
function isHeld(callerAt: CallerAt, where: SQL | undefined, parentId?: string): SQL {
  const isOwned = and(
    inArray(held.owner, [...callerAt.caller.principals]),
    parentId ? eq(held.parentId, parentId) : undefined,
  );
  const owned = query.select({ id: held.id }).from(held).where(isOwned);
  const granted = query.select({ id: grants.objectId }).from(grants).where(liveGrants(callerAt));
  return sql`${objects.id} = any(array(${owned} union all ${granted})) and (${where}) is true`;
}

export function seesAllIn(callerAt: CallerAt, database: Securable, kind: ObjectKind): boolean {
  return (
    holds(callerAt, database, "LIST") ||
    [database.id, database.catalogId].some((id) => findGrant(callerAt, id, "below", ACCESSES[kind]))
  );
}

/** Narrows `where`, which finds live members of the database, to those that the caller may read. */
export function visibleIn(
  callerAt: CallerAt,
  database: Securable,
  kind: ObjectKind,
  where: SQL | undefined,
): SQL | undefined {
  return seesAllIn(callerAt, database, kind) ? where : isHeld(callerAt, where, database.id);
}

export interface Visible {
  /** A query for the ids of the databases in which the caller may read every member. */
  readonly wholeDatabases: SQL;
  /** Narrows a condition to the members that the caller may read in their own right. */
  singly(where: SQL | undefined): SQL;
}

export function visibleAcross(callerAt: CallerAt, catalogId: string, kind: ObjectKind): Visible | undefined {
  if (callerAt.caller.admin || findGrant(callerAt, catalogId, "below", ["LIST", ...ACCESSES[kind]])) return undefined;
  const seesAll = or(gives("self", ["LIST"]), gives("below", ACCESSES[kind]));
  return {
    wholeDatabases: heldObjects(callerAt, "id", eq(held.parentId, catalogId), seesAll),
    singly: (where) => isHeld(callerAt, where),
  };
}

/**
 * The catalog's databases and members that the caller may read, as a test of each row. It is for rows that something
 * else has found, and costs nothing for the other objects that the caller holds.
 */
export function visibleEach(callerAt: CallerAt, catalogId: string): SQL | undefined {
  if (callerAt.caller.admin) return undefined;
  const ownGrants = query
    .select({ id: grants.objectId })
    .from(grants)
    .where(and(eq(grants.objectId, objects.id), liveGrants(callerAt)));
  const members = (["TABLE", "VIEW", "FUNCTION"] as const).map((kind) => {
    const visible = visibleAcross(callerAt, catalogId, kind);
    return and(eq(objects.kind, kind), visible && sql`${objects.parentId} in ${visible.wholeDatabases}`);
  });
  return or(
    inArray(objects.owner, [...callerAt.caller.principals]),
    ...members,
    sql`exists ${ownGrants}`,
    and(eq(objects.kind, "DATABASE"), visibleDatabases(callerAt, catalogId)),
  );
}

/** Objects in the database on which the caller lacks the access. */
export function lackingIn(callerAt: CallerAt, database: Securable, access: Access): SQL {
  const holdsOnAll =
    callerAt.caller.admin ||
    findGrant(callerAt, database.id, "below", [access]) ||
    findGrant(callerAt, database.catalogId, "below", [access]);
  if (holdsOnAll) return sql`false`;
  return sql`${objects.id} not in ${heldObjects(callerAt, "id", eq(held.parentId, database.id), gives("self", [access]))}`;
}
