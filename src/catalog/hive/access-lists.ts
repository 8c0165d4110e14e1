import { and, eq, gt, inArray, isNull, or } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { loadCaller } from "../../access/caller.ts";
import { holdsAnything, isLive, reasonOnScope, reasonToManage } from "../../access/rights.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { grants } from "../../db/schema/grants.ts";
import { objects } from "../../db/schema/objects.ts";
import type { Access, PermissionAssignment, PermissionResource, ResourceType } from "../../generated/types.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandAdmin, demandManage } from "../core/objects/guard.ts";
import { lockLive } from "../core/objects/write.ts";
import { requirePrincipal } from "../core/principals.ts";
import { toAssignment } from "../permissions/grants.ts";
import { checkAccessFits, RESOURCE_TYPES, resolveResource } from "../permissions/resource.ts";
import { columnLimitsOn, permits } from "../state/policies/column-limits.ts";
import { maskedColumns } from "../state/policies/masked-columns.ts";
import { ANY_TABLE } from "./lookup.ts";

// For protocols that speak of several accesses at once.

/** All of it applies, or nothing. Not for column grants. */
export async function changeAccesses(
  context: CatalogContext,
  resource: PermissionResource,
  principal: string,
  how: "grant" | "revoke" | "set",
  given: readonly Access[],
): Promise<void> {
  const accesses = [...new Set(given)];
  for (const access of accesses) checkAccessFits(resource, access);
  const { target, object, scope, label } = await resolveResource(context, resource, ANY_TABLE);
  demandManage(context, target, scope);
  const theirs = and(eq(grants.objectId, object.id), eq(grants.scope, scope), eq(grants.principal, principal));
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    await requirePrincipal(tx, principal);
    await lockLive(tx, target, "key share");
    await tx.delete(grants).where(and(theirs, how === "set" ? undefined : inArray(grants.access, accesses)));
    const rows = how === "revoke" ? [] : accesses.map((access) => ({ objectId: object.id, scope, principal, access }));
    if (rows.length > 0) await tx.insert(grants).values(rows);
    await audit(tx, auditEntry(context, label, { principal, [how]: accesses }));
  });
}

const parents = alias(objects, "parents");
const TYPES = Object.entries(RESOURCE_TYPES);

function isResourceType(name: string): name is ResourceType {
  return Object.hasOwn(RESOURCE_TYPES, name);
}

/** The live grants on one resource, or else in the whole catalog, which takes the right to manage them all. */
export async function findGrants(
  context: CatalogContext,
  resource: PermissionResource | undefined,
  principals: readonly string[] | undefined,
): Promise<PermissionAssignment[]> {
  const { target, object, scope } = await resolveResource(context, resource ?? { type: "CATALOG_ALL" }, ANY_TABLE);
  demandManage(context, target, scope);
  const rows = await context.services.db
    .select({ grant: grants, kind: objects.kind, name: objects.name, parent: parents.name })
    .from(grants)
    .innerJoin(objects, eq(objects.id, grants.objectId))
    .leftJoin(parents, eq(parents.id, objects.parentId))
    .where(
      and(
        resource ? and(eq(objects.id, object.id), eq(grants.scope, scope)) : eq(objects.catalogId, object.id),
        principals && inArray(grants.principal, [...principals]),
        or(isNull(grants.expiresAt), gt(grants.expiresAt, context.time)),
        isNull(objects.droppedAt),
        isNull(parents.droppedAt),
      ),
    )
    .orderBy(parents.name, objects.name, objects.kind, grants.scope, grants.principal, grants.access);
  return rows.flatMap(({ grant, kind, name, parent }) => {
    const [type = "", rule] = TYPES.find(([, one]) => one.kind === kind && one.scope === grant.scope) ?? [];
    if (!rule || !isResourceType(type)) return [];
    const path = rule.names.length > 1 ? [parent, name] : [name];
    return [toAssignment({ type, ...Object.fromEntries(rule.names.map((field, at) => [field, path[at]])) }, grant)];
  });
}

export interface Question {
  readonly resource: PermissionResource;
  /** Undefined asks for any access at all. */
  readonly access: Access | undefined;
  readonly columns?: readonly string[] | undefined;
}

/** Anyone may ask about themselves, and administrators about anyone. */
export async function isAllowed(
  context: CatalogContext,
  user: string,
  { resource, access, columns }: Question,
): Promise<boolean> {
  const { services, time } = context;
  if (user !== context.caller.user) demandAdmin(context);
  if (access) checkAccessFits(resource, access);
  await requirePrincipal(services.db, user);
  const caller = user === context.caller.user ? context.caller : await loadCaller(services, context.epoch, user);
  const resolved = await resolveResource(context, resource, ANY_TABLE);
  if (!access) return holdsAnything({ caller, time }, resolved.object);
  if (access === "GRANT") return reasonToManage({ caller, time }, resolved) !== undefined;
  if (!reasonOnScope({ caller, time }, resolved, access)) return false;
  if (!columns) return true;

  const { id, owner } = resolved.object;
  const limits = (await columnLimitsOn(services.db, id, caller.principals)).filter((limit) => isLive(limit, time));
  const masked = caller.admin || caller.principals.includes(owner) ? [] : await maskedColumns(services.db, id);
  return limits.every((limit) => columns.every(permits(limit))) && !masked.some((name) => columns.includes(name));
}
