import { and, eq, inArray, type SQL } from "drizzle-orm";
import type { Grant } from "../../../access/caller.ts";
import { isLive } from "../../../access/rights.ts";
import type { Database } from "../../../db/database.ts";
import { grants } from "../../../db/schema/grants.ts";
import { grantedBundles } from "../../../db/schema/hive.ts";
import type { ObjectRow } from "../../../db/schema/objects.ts";
import type { PermissionResource } from "../../../generated/types.ts";
import { likeAny } from "../../../paimon/predicate/like.ts";
import type { CatalogContext } from "../../core/context.ts";
import { resolveToManage } from "../../permissions/resource.ts";
import type { Slice, Window } from "../browse.ts";
import { ANY_TABLE } from "../lookup.ts";
import { BUNDLE_NAMES, type Bundle, type Part, partsOf } from "./bundle-parts.ts";
import { browsePrincipals } from "./roles.ts";

export interface HeldBundle {
  readonly object: ObjectRow;
  readonly principal: string;
  readonly bundle: Bundle;
  readonly expiresAt: number | null;
  /** Absent if its accesses were granted one by one. */
  readonly granted?: { readonly at: number; readonly by: string };
}

export const keyOf = ({ scope, access }: Part): string => `${scope} ${access}`;
export const endOf = ({ expiresAt }: Pick<Grant, "expiresAt">): number => expiresAt ?? Number.POSITIVE_INFINITY;
export const asExpiry = (end: number): number | null => (Number.isFinite(end) ? end : null);

export async function heldOn(
  db: Database,
  object: ObjectRow,
  time: number,
  principals?: string[],
): Promise<HeldBundle[]> {
  const mine = (table: typeof grants | typeof grantedBundles): SQL | undefined =>
    and(eq(table.objectId, object.id), principals && inArray(table.principal, principals));
  const rows = await db.select().from(grants).where(mine(grants)).orderBy(grants.principal);
  const bundleRows = await db.select().from(grantedBundles).where(mine(grantedBundles));
  const ends = new Map(
    rows.filter((row) => isLive(row, time)).map((row) => [`${keyOf(row)} ${row.principal}`, endOf(row)]),
  );
  const byKey = new Map(
    bundleRows
      .filter((recorded) => isLive(recorded, time))
      .map((recorded) => [`${recorded.bundle} ${recorded.principal}`, recorded]),
  );

  return [...new Set(rows.map(({ principal }) => principal))].flatMap((principal) => {
    const held: HeldBundle[] = [];
    for (const bundle of BUNDLE_NAMES) {
      const own = partsOf(object, bundle).map(keyOf);
      const recorded = byKey.get(`${bundle} ${principal}`);
      const end = Math.min(
        ...own.map((key) => ends.get(`${key} ${principal}`) ?? 0),
        ...(recorded ? [endOf(recorded)] : []),
      );
      const covered = held.flatMap((other) => partsOf(object, other.bundle).map(keyOf));
      if (own.length === 0 || end <= time || (!recorded && own.every((key) => covered.includes(key)))) continue;
      const granted = recorded && { granted: { at: recorded.grantedAt, by: recorded.grantedBy } };
      held.push({ object, principal, bundle, expiresAt: asExpiry(end), ...granted });
    }
    return held;
  });
}

/** The live bundles on the object, and then those that it inherits. Its owner counts as an Admin of it alone. */
export async function listBundles(
  context: CatalogContext,
  resource: PermissionResource,
): Promise<{ object: ObjectRow; owner: HeldBundle; held: HeldBundle[] }> {
  const { target, object } = await resolveToManage(context, resource, ANY_TABLE);
  const parents = [...("object" in target ? [target.database] : []), ...(object.parentId ? [context.catalog] : [])];
  const lists = await Promise.all([object, ...parents].map((one) => heldOn(context.services.db, one, context.time)));
  const granted = { at: object.createdAt, by: object.createdBy };
  const owner: HeldBundle = { object, principal: object.owner, bundle: "Admin", expiresAt: null, granted };
  return { object, owner, held: lists.flat() };
}

/**
 * The users to offer for a grant on the object, with the bundles that each holds there. Only administrators may list
 * every user. Anyone else sees those who hold a bundle.
 */
export async function browseGrantees(
  context: CatalogContext,
  resource: PermissionResource,
  window: Pick<Window, "like" | "size"> & { readonly skip: number },
): Promise<Slice<{ principal: string; bundles: Bundle[] }>> {
  const { owner, held } = await listBundles(context, resource);
  const holders = [owner, ...held];
  const describe = (principal: string): { principal: string; bundles: Bundle[] } => ({
    principal,
    bundles: [...new Set(holders.flatMap((one) => (one.principal === principal ? one.bundle : [])))],
  });
  if (context.caller.admin) {
    const { items, total } = await browsePrincipals(context, "user", window);
    return { items: items.map(({ principal }) => describe(principal)), total };
  }
  const { like = ["%"], skip, size } = window;
  const matches = likeAny(like.map((pattern) => `user:${pattern.toLowerCase()}`));
  const isWanted = (principal: string): boolean => matches(principal.toLowerCase());
  const users = [...new Set(holders.map(({ principal }) => principal))].filter(isWanted).sort();
  return { items: users.slice(skip, skip + size).map(describe), total: async () => users.length };
}
