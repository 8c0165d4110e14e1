import { eq } from "drizzle-orm";
import { beginEpoch } from "../../db/epoch.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import type { PermissionResource } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { demand, demandAdmin, lacking } from "../core/objects/guard.ts";
import { lockLive, touched } from "../core/objects/write.ts";
import { requirePrincipal } from "../core/principals.ts";
import { RESOURCE_TYPES, type ResolvedResource, resolveResource } from "./resource.ts";

export function demandObject({ type }: PermissionResource): void {
  const { scope, kind } = RESOURCE_TYPES[type];
  if (scope !== "self") throw invalid(`${type} is a scope for grants, not an object. Use ${kind}.`);
}

function resolveObject(context: CatalogContext, resource: PermissionResource, need: string): Promise<ResolvedResource> {
  demandObject(resource);
  return resolveResource(context, resource, need);
}

/** The former owner keeps only what they were granted. */
export async function setOwner(context: CatalogContext, resource: PermissionResource, owner: string): Promise<void> {
  const { target, object, label } = await resolveObject(context, resource, "ownership");
  const demandOwnership = (row: ObjectRow): void => {
    if (!context.caller.admin && !context.caller.principals.includes(row.owner))
      throw lacking(context, "ownership", target);
  };
  demandOwnership(object);
  await context.services.db.transaction(async (tx) => {
    if (object.kind === "CATALOG") await beginEpoch(tx);
    await requirePrincipal(tx, owner);
    const current = await lockLive(tx, target, "no key update");
    demandOwnership(current);
    await tx
      .update(objects)
      .set({ owner, ...touched(context) })
      .where(eq(objects.id, object.id));
    await audit(tx, auditEntry(context, label, { from: current.owner, to: owner }));
  });
}

/** Whoever may alter an object may protect it from being dropped. Only an administrator lifts that. */
export async function setProtection(
  context: CatalogContext,
  resource: PermissionResource,
  protect: boolean,
): Promise<void> {
  if (!protect) demandAdmin(context);
  const { target, object, label } = await resolveObject(context, resource, "ALTER");
  demand(context, target, "ALTER");
  await context.services.db.transaction(async (tx) => {
    if (object.kind === "CATALOG") await beginEpoch(tx);
    // A drop of the database looks for protected members while it has the database locked.
    if ("object" in target) await lockLive(tx, target.database, "key share");
    await lockLive(tx, target, "no key update");
    await tx.update(objects).set({ protected: protect }).where(eq(objects.id, object.id));
    await audit(tx, auditEntry(context, label, { protected: protect }));
  });
}
