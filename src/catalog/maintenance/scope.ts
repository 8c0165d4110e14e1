import { eq, type SQL, sql } from "drizzle-orm";
import { needsTrust, reasonOnScope } from "../../access/rights.ts";
import { maintenancePolicies as policies } from "../../db/schema/maintenance.ts";
import { objects } from "../../db/schema/objects.ts";
import type { Access } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { mayGetCatalog } from "../catalogs.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { readableDatabase, resolveDatabase, resolveMember, TABLE } from "../core/objects/find.ts";
import {
  demandRead,
  demandTrust,
  lacking,
  type Member,
  objectOf,
  resourceOf,
  type Target,
} from "../core/objects/guard.ts";
import { tableRef } from "../state/ref.ts";
import { isPaimonTable } from "../state/table.ts";

/** What a request is about: a table, a database, or with neither the catalog. */
export interface PolicyScope {
  readonly database?: string | undefined;
  readonly table?: string | undefined;
}

/** Jobs rewrite and delete files, and a policy decides that for as long as it stands. */
const TO_CHANGE: readonly Access[] = ["UPDATE", "ALTER"];

async function resolveTable(
  context: CatalogContext,
  { database, table = "" }: PolicyScope,
  need: string,
): Promise<Member> {
  if (database === undefined) throw invalid(`Name the database of table ${table} too.`);
  const ref = tableRef({ database, table });
  if (ref.branch !== MAIN) throw invalid("A table's policy covers all its branches. Name the table alone.");
  return resolveMember(context, TABLE, ref, need);
}

export async function readableTarget(context: CatalogContext, scope: PolicyScope): Promise<Target> {
  if (scope.table !== undefined) {
    const member = await resolveTable(context, scope, "SELECT");
    demandRead(context, member);
    return member;
  }
  if (scope.database !== undefined) return readableDatabase(context, scope.database);
  if (!mayGetCatalog(context, context.catalog)) throw lacking(context, "some access", context.catalog);
  return context.catalog;
}

/** The first access that the caller lacks: on a table itself, or else on everything below. */
function lacked(context: CatalogContext, target: Target): string | undefined {
  const scope = "object" in target ? "self" : "below";
  const access = TO_CHANGE.find((access) => !reasonOnScope(context, { object: objectOf(target), scope }, access));
  return access && (scope === "self" ? access : `${access} on everything`);
}

export function mayChange(context: CatalogContext, target: Target): boolean {
  if ("object" in target && (needsTrust(context, target.object) || !isPaimonTable(target))) return false;
  return lacked(context, target) === undefined;
}

export function requirePaimonTable(target: Target): void {
  if (!("object" in target) || isPaimonTable(target)) return;
  const resource = resourceOf(target);
  throw invalid(
    `Table ${resource.name} is of type ${target.object.subtype}. Only Paimon tables have maintenance.`,
    resource,
  );
}

export async function changeableTarget(context: CatalogContext, scope: PolicyScope): Promise<Target> {
  let target: Target = context.catalog;
  if (scope.table !== undefined) target = await resolveTable(context, scope, "UPDATE");
  else if (scope.database !== undefined)
    target = await resolveDatabase(context, scope.database, "UPDATE on everything");
  const need = lacked(context, target);
  if (need) throw lacking(context, need, target);
  if ("object" in target) demandTrust(context, target);
  return target;
}

/** A condition on `objects`: the table is the target, or lies in it. */
export function isWithin(target: Target): SQL {
  const { id, kind } = objectOf(target);
  return eq(kind === "CATALOG" ? objects.catalogId : kind === "DATABASE" ? objects.parentId : objects.id, id);
}

const ownPolicy = (id: typeof objects.id | typeof objects.parentId | typeof objects.catalogId): SQL =>
  sql`(select nearest.object_id from ${policies} nearest where nearest.object_id = ${id})`;

/** For a table in `objects`: the object whose policy applies to it, or null. */
export const NEAREST_POLICY: SQL<string | null> =
  sql`coalesce(${ownPolicy(objects.id)}, ${ownPolicy(objects.parentId)}, ${ownPolicy(objects.catalogId)})`;

/** A condition on `objects`: a policy on the target would apply to this table, since none is nearer. */
export function isGovernedBy(target: Target): SQL {
  const { kind } = objectOf(target);
  const nearer = kind === "CATALOG" ? [objects.id, objects.parentId] : kind === "DATABASE" ? [objects.id] : [];
  return sql.join([isWithin(target), ...nearer.map((id) => sql`${ownPolicy(id)} is null`)], sql` and `);
}
