import { and, eq, inArray, sql } from "drizzle-orm";
import { displayName } from "../../../access/caller.ts";
import { beginEpoch } from "../../../db/epoch.ts";
import { grants } from "../../../db/schema/grants.ts";
import { grantedBundles } from "../../../db/schema/hive.ts";
import type { PermissionResource } from "../../../generated/types.ts";
import { invalid, notFound } from "../../../paimon/errors.ts";
import { audit, auditEntry, auditList } from "../../core/audit.ts";
import type { CatalogContext } from "../../core/context.ts";
import { demandManage } from "../../core/objects/guard.ts";
import { lockLive } from "../../core/objects/write.ts";
import { requirePrincipals } from "../../core/principals.ts";
import { resolveToManage } from "../../permissions/resource.ts";
import { ANY_TABLE } from "../lookup.ts";
import { BUNDLE_NAMES, type Bundle, partsOf } from "./bundle-parts.ts";
import { asExpiry, endOf, heldOn, keyOf } from "./bundles.ts";

export interface BundleChange {
  /** It must be held on the object itself. Accesses that the principal's other bundles there need are kept. */
  readonly revoke?: Bundle;
  readonly grant?: Bundle;
  /** If absent, the granted bundle ends when the revoked one would have. */
  readonly expiresAt?: number | null | undefined;
}

/** For all of the principals, or for none. */
export async function changeBundles(
  context: CatalogContext,
  resource: PermissionResource,
  given: readonly string[],
  { revoke, grant, expiresAt }: BundleChange,
): Promise<void> {
  const { target, object, label } = await resolveToManage(context, resource, ANY_TABLE);
  const named = BUNDLE_NAMES.filter((bundle) => bundle === revoke || bundle === grant);
  const unfit = named.find((bundle) => partsOf(object, bundle).length === 0);
  if (unfit) throw invalid(`The role ${unfit} does not apply to a ${object.kind.toLowerCase()}.`);
  const touched = [
    ...new Map(named.flatMap((bundle) => partsOf(object, bundle)).map((part) => [keyOf(part), part])).values(),
  ];
  if (touched.some(({ scope }) => scope === "below")) demandManage(context, target, "below");
  const principals = [...new Set(given)];
  const objectId = object.id;

  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    await requirePrincipals(tx, principals);
    await lockLive(tx, target, "key share");
    const before = await heldOn(tx, object, context.time, principals);
    const granted = { at: context.time, by: displayName(context.caller.user) };
    const after = principals.map((principal) => {
      const own = before.filter((held) => held.principal === principal);
      const revoked = own.find(({ bundle }) => bundle === revoke);
      if (revoke && !revoked) {
        const message = `${principal} was not granted ${revoke} on ${label.name}. An inherited role is revoked where it was granted.`;
        throw notFound("PRIVILEGE", revoke, message);
      }
      const kept = own.filter(({ bundle }) => !named.includes(bundle));
      const end = expiresAt === undefined ? (revoked?.expiresAt ?? null) : expiresAt;
      return {
        principal,
        held: grant ? [...kept, { object, principal, bundle: grant, expiresAt: end, granted }] : kept,
      };
    });

    const rows = after.flatMap(({ principal, held }) =>
      touched.flatMap((part) => {
        const ends = held.filter(({ bundle }) => partsOf(object, bundle).map(keyOf).includes(keyOf(part))).map(endOf);
        return ends.length > 0 ? [{ objectId, principal, ...part, expiresAt: asExpiry(Math.max(...ends)) }] : [];
      }),
    );
    const bundleRows = after
      .flatMap(({ held }) => held)
      .flatMap(({ principal, bundle, expiresAt, granted }) =>
        granted ? [{ objectId, principal, bundle, expiresAt, grantedAt: granted.at, grantedBy: granted.by }] : [],
      );
    const isTouched = inArray(sql`${grants.scope} || ' ' || ${grants.access}`, touched.map(keyOf));
    await tx.delete(grants).where(and(eq(grants.objectId, objectId), inArray(grants.principal, principals), isTouched));
    await tx
      .delete(grantedBundles)
      .where(and(eq(grantedBundles.objectId, objectId), inArray(grantedBundles.principal, principals)));
    if (rows.length > 0) await tx.insert(grants).values(rows);
    if (bundleRows.length > 0) await tx.insert(grantedBundles).values(bundleRows);
    await audit(tx, auditEntry(context, label, { ...auditList("principals", principals), revoke, grant, expiresAt }));
  });
}
