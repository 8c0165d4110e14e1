import { and, eq, gt, inArray, isNull, or } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { loadCaller } from "../../../access/caller.ts";
import { isLive } from "../../../access/rights.ts";
import { beginEpoch } from "../../../db/epoch.ts";
import { grants } from "../../../db/schema/grants.ts";
import { objects } from "../../../db/schema/objects.ts";
import type { Access, PermissionAssignment, PermissionResource, ResourceType } from "../../../generated/types.ts";
import { audit, auditEntry } from "../../core/audit.ts";
import type { CatalogContext } from "../../core/context.ts";
import { lockLive } from "../../core/objects/write.ts";
import { requirePrincipal } from "../../core/principals.ts";
import { toAssignment } from "../../permissions/grants.ts";
import { checkAccessFits, RESOURCE_TYPES, resolveToManage } from "../../permissions/resource.ts";
import { ANY_TABLE } from "../lookup.ts";

// Grants for a protocol that names several accesses in one request.

export type GrantMode = "grant" | "revoke" | "set";

/** All of it applies, or nothing. A live grant keeps its expiry, which the protocol cannot name. Not for column grants. */
export async function changeAccesses(
  context: CatalogContext,
  resource: PermissionResource,
  principal: string,
  how: GrantMode,
  given: readonly Access[],
): Promise<void> {
  const accesses = [...new Set(given)];
  for (const access of accesses) checkAccessFits(resource, access);
  const { target, object, scope, label } = await resolveToManage(context, resource, ANY_TABLE);
  const theirs = and(eq(grants.objectId, object.id), eq(grants.scope, scope), eq(grants.principal, principal));
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    await requirePrincipal(tx, principal);
    await lockLive(tx, target, "key share");
    const removed = await tx
      .delete(grants)
      .where(and(theirs, how === "set" ? undefined : inArray(grants.access, accesses)))
      .returning();
    const expiries = new Map(
      removed.filter((row) => isLive(row, context.time)).map((row) => [row.access, row.expiresAt]),
    );
    const rows = accesses.map((access) => ({
      objectId: object.id,
      scope,
      principal,
      access,
      expiresAt: expiries.get(access),
    }));
    if (how !== "revoke" && rows.length > 0) await tx.insert(grants).values(rows);
    const replaced = how === "set" ? removed.map(({ access }) => access).sort() : undefined;
    await audit(tx, auditEntry(context, label, { principal, [how]: accesses, replaced }));
  });
}

const parents = alias(objects, "parents");
const TYPES = Object.entries(RESOURCE_TYPES);

function isResourceType(name: string): name is ResourceType {
  return Object.hasOwn(RESOURCE_TYPES, name);
}

/**
 * The grants in force on one resource, or without one in the whole catalog. That includes expired column grants, which
 * still narrow. The caller must be able to manage them all.
 */
export async function findGrants(
  context: CatalogContext,
  resource: PermissionResource | undefined,
  heldBy: { readonly principal: string; readonly withRoles?: boolean | undefined } | undefined,
): Promise<(PermissionAssignment & { expired: boolean })[]> {
  const { object, scope } = await resolveToManage(context, resource ?? { type: "CATALOG_ALL" }, ANY_TABLE);
  const { services, epoch } = context;
  const principals = heldBy?.withRoles
    ? (await loadCaller(services, epoch, heldBy.principal)).principals
    : heldBy && [heldBy.principal];
  const rows = await services.db
    .select({ grant: grants, kind: objects.kind, name: objects.name, parent: parents.name })
    .from(grants)
    .innerJoin(objects, eq(objects.id, grants.objectId))
    .leftJoin(parents, eq(parents.id, objects.parentId))
    .where(
      and(
        resource ? and(eq(objects.id, object.id), eq(grants.scope, scope)) : eq(objects.catalogId, object.id),
        principals && inArray(grants.principal, [...principals]),
        or(isNull(grants.expiresAt), gt(grants.expiresAt, context.time), eq(grants.scope, "columns")),
        isNull(objects.droppedAt),
        isNull(parents.droppedAt),
      ),
    )
    .orderBy(parents.name, objects.name, objects.kind, grants.scope, grants.principal, grants.access);
  return rows.flatMap(({ grant, kind, name, parent }) => {
    const [type = "", rule] = TYPES.find(([, one]) => one.kind === kind && one.scope === grant.scope) ?? [];
    if (!rule || !isResourceType(type)) return [];
    const path = rule.names.length > 1 ? [parent, name] : [name];
    const names = Object.fromEntries(rule.names.map((field, at) => [field, path[at]]));
    return [{ ...toAssignment({ type, ...names }, grant), expired: !isLive(grant, context.time) }];
  });
}
