import { and, eq } from "drizzle-orm";
import type { Grant } from "../../../access/caller.ts";
import { displayName } from "../../../access/caller.ts";
import {
  holds,
  holdsAnything,
  holdsBelow,
  holdsColumnGrant,
  isBoundByRules,
  needsTrust,
  privilegesOf,
  reasonToManage,
  type Securable,
} from "../../../access/rights.ts";
import { visibleDatabases } from "../../../access/visibility.ts";
import { type ObjectRow, objects } from "../../../db/schema/objects.ts";
import type { Access, Privilege } from "../../../generated/types.ts";
import { type CatalogError, type ErrorResource, forbidden } from "../../../paimon/errors.ts";
import type { CatalogContext, Context } from "../context.ts";

/** A table, view or function, with the database that holds it. */
export interface Member {
  readonly database: ObjectRow;
  readonly object: ObjectRow;
}

/** A catalog or a database stands for itself. */
export type Target = Member | ObjectRow;

export function objectOf(target: Target): ObjectRow {
  return "object" in target ? target.object : target;
}

export function resourceOf(target: Target): ErrorResource {
  const { id, kind, name } = objectOf(target);
  return { id, type: kind, name: "object" in target ? `${target.database.name}.${name}` : name };
}

/**
 * A caller who may not know whether an object exists gets this same text for one that is hidden and one that is missing.
 * So a look-up by name takes the `need` of the first access check that follows it.
 * @param need What the caller lacks, such as "ALTER" or "DROP on everything".
 */
export function refusal(context: Context, need: string, resource: ErrorResource): CatalogError {
  const user = displayName(context.caller.user);
  const what = `${resource.type.toLowerCase().replace("_", " ")} ${resource.name}`;
  return forbidden(`User ${user} needs ${need} ${need.endsWith("on everything") ? "in" : "on"} ${what}.`, resource);
}

export function lacking(context: Context, need: string, target: Target): CatalogError {
  return refusal(context, need, resourceOf(target));
}

export function demand(context: Context, target: Target, ...anyOf: Access[]): void {
  if (!holds(context, objectOf(target), ...anyOf)) throw lacking(context, anyOf.join(" or "), target);
}

export function demandAdmin(context: Context): void {
  if (!context.caller.admin) throw forbidden(`User ${displayName(context.caller.user)} needs the role admin for this.`);
}

export function demandPrivilege({ caller }: Context, privilege: Privilege): void {
  if (privilegesOf(caller).includes(privilege)) return;
  throw forbidden(`User ${displayName(caller.user)} needs the role admin, or one with the privilege ${privilege}.`);
}

/**
 * Refuses a narrowed caller whose credential is not trusted. Check their access first, since this tells that the table
 * exists. Java blanks a message that says "token" or "credential", so this one says "sign-in".
 */
export function demandTrust(context: Context, table: Member): void {
  if (!needsTrust(context, table.object)) return;
  const resource = resourceOf(table);
  throw forbidden(
    `User ${displayName(context.caller.user)} is narrowed on table ${resource.name} by a row filter, mask or column ` +
      "grant, and gets only its definition, or a protected copy if those are turned on. For more, use an engine " +
      "(Paimon 1.4, pypaimon 2.1 or later) whose sign-in an administrator has marked trusted, or ask someone with GRANT " +
      "on the table to lift the rule.",
    resource,
  );
}

/** For a reader of a protected copy who asks for what only the table itself has. */
export function beyondCopy(context: Context, table: Member): CatalogError {
  const resource = resourceOf(table);
  return forbidden(
    `User ${displayName(context.caller.user)} is narrowed on table ${resource.name}, and reads a protected copy of it. ` +
      "A copy is read-only, and has only its own recent snapshots: no branches, tags, consumers or changelog. For more, " +
      "ask someone with GRANT on the table to lift the rule.",
    resource,
  );
}

/**
 * For a reader that applies no rules, so that it makes no difference whether the credential is trusted. Check the
 * caller's access first.
 */
export function demandNoRules(context: Context, table: Member, reader: string): void {
  if (!isBoundByRules(context, table.object)) return;
  const resource = resourceOf(table);
  throw forbidden(
    `User ${displayName(context.caller.user)} is narrowed on table ${resource.name} by a row filter, mask or column ` +
      `grant, which ${reader} cannot apply. Read it with a Paimon engine whose credential an administrator has ` +
      "marked trusted, or ask someone with GRANT on the table to turn on protected copies.",
    resource,
  );
}

/** A definition, or a table's history, is open to any access on the object and to `LIST` on its database. */
export function mayRead(context: Context, member: Member): boolean {
  return holdsAnything(context, member.object) || holds(context, member.database, "LIST");
}

/** The refusal names the least access that would do. */
export function demandRead(context: Context, member: Member): void {
  if (!mayRead(context, member)) throw lacking(context, "SELECT", member);
}

/** Whether the caller may read the table's rows, if only some of their columns. */
export function maySelect(context: Context, table: ObjectRow): boolean {
  return holds(context, table, "SELECT") || holdsColumnGrant(context, table);
}

/** Any access on the database, or on something in it. */
export async function mayGetDatabase(context: CatalogContext, database: Securable): Promise<boolean> {
  if (holdsAnything(context, database) || [database.id, database.catalogId].some((id) => holdsBelow(context, id)))
    return true;
  const visible = and(eq(objects.id, database.id), visibleDatabases(context, context.catalog.id));
  return (await context.services.db.$count(objects, visible)) > 0;
}

/** Whether the caller may learn that something is missing from this database, or that the database is. */
export async function mayKnowOfAbsence(context: CatalogContext, database: Securable | undefined): Promise<boolean> {
  if (database) return mayGetDatabase(context, database);
  return holdsAnything(context, context.catalog) || holdsBelow(context, context.catalog.id);
}

/** Refuses a caller who may not manage the grants and policies there. */
export function demandManage(context: CatalogContext, target: Target, scope: Grant["scope"] = "self"): void {
  if (reasonToManage(context, { object: objectOf(target), scope })) return;
  throw lacking(context, needToManage(scope), target);
}

export function needToManage(scope: Grant["scope"]): string {
  return scope === "below" ? "GRANT on everything" : "GRANT";
}
