import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { displayName, type Grant } from "../../access/caller.ts";
import { isLive } from "../../access/rights.ts";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { grants } from "../../db/schema/grants.ts";
import { grantedBundles } from "../../db/schema/hive.ts";
import type { ObjectKind, ObjectRow } from "../../db/schema/objects.ts";
import type { Access, PermissionResource } from "../../generated/types.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandManage } from "../core/objects/guard.ts";
import { lockLive } from "../core/objects/write.ts";
import { requirePrincipals } from "../core/principals.ts";
import { resolveResource } from "../permissions/resource.ts";
import { ANY_TABLE } from "./lookup.ts";

// A bundle is a named set of ordinary grants, on an object and on everything below it. It is held for as long as all
// of them are, whichever way they were granted.

export const BUNDLE_NAMES = ["Admin", "Developer", "Viewer", "Create"] as const;
export type Bundle = (typeof BUNDLE_NAMES)[number];

type Part = Pick<Grant, "scope" | "access">;

function parts(self: readonly Access[], below: readonly Access[] = []): Part[] {
  return [
    ...self.map((access) => ({ scope: "self", access }) as const),
    ...below.map((access) => ({ scope: "below", access }) as const),
  ];
}

const SEE = ["DESCRIBE", "LIST"] as const;
const CREATE = [...SEE, "CREATETABLE", "CREATEVIEW", "CREATEFUNCTION"] as const;
const WORK = ["SELECT", "UPDATE", "ALTER"] as const;

const BUNDLES: Record<ObjectKind, Partial<Record<Bundle, readonly Part[]>>> = {
  CATALOG: {
    Admin: parts(["ALL"], ["ALL"]),
    Developer: parts(["CREATEDATABASE", "ALTER"], [...CREATE, ...WORK]),
    Viewer: parts([], [...SEE, "SELECT"]),
    Create: parts(["CREATEDATABASE"], CREATE),
  },
  DATABASE: {
    Admin: parts(["ALL"], ["ALL"]),
    Developer: parts([...CREATE, "ALTER"], WORK),
    Viewer: parts(SEE, ["SELECT"]),
    Create: parts(CREATE),
  },
  TABLE: { Admin: parts(["ALL"]), Developer: parts(WORK), Viewer: parts(["SELECT"]) },
  FUNCTION: { Admin: parts(["ALL"]), Developer: parts(["SELECT", "ALTER"]), Viewer: parts(["SELECT"]) },
  VIEW: {},
};

export interface HeldBundle {
  readonly object: ObjectRow;
  readonly principal: string;
  readonly bundle: Bundle;
  readonly expiresAt: number | null;
  /** Absent if its accesses were granted one by one. */
  readonly granted?: { readonly at: number; readonly by: string };
}

const keyOf = ({ scope, access }: Part): string => `${scope} ${access}`;
const partsOf = ({ kind }: ObjectRow, bundle: Bundle): readonly Part[] => BUNDLES[kind][bundle] ?? [];
const endOf = ({ expiresAt }: Pick<Grant, "expiresAt">): number => expiresAt ?? Number.POSITIVE_INFINITY;
const asExpiry = (end: number): number | null => (Number.isFinite(end) ? end : null);

async function heldOn(db: Database, object: ObjectRow, time: number, principals?: string[]): Promise<HeldBundle[]> {
  const mine = (table: typeof grants | typeof grantedBundles): SQL | undefined =>
    and(eq(table.objectId, object.id), principals && inArray(table.principal, principals));
  const rows = await db.select().from(grants).where(mine(grants)).orderBy(grants.principal);
  const notes = await db.select().from(grantedBundles).where(mine(grantedBundles));
  const ends = new Map(
    rows.filter((row) => isLive(row, time)).map((row) => [`${keyOf(row)} ${row.principal}`, endOf(row)]),
  );
  const noted = new Map(
    notes.filter((note) => isLive(note, time)).map((note) => [`${note.bundle} ${note.principal}`, note]),
  );

  return [...new Set(rows.map(({ principal }) => principal))].flatMap((principal) => {
    const held: HeldBundle[] = [];
    for (const bundle of BUNDLE_NAMES) {
      const own = partsOf(object, bundle).map(keyOf);
      const note = noted.get(`${bundle} ${principal}`);
      const end = Math.min(...own.map((key) => ends.get(`${key} ${principal}`) ?? 0), ...(note ? [endOf(note)] : []));
      const covered = held.flatMap((other) => partsOf(object, other.bundle).map(keyOf));
      if (own.length === 0 || end <= time || (!note && own.every((key) => covered.includes(key)))) continue;
      const granted = note && { granted: { at: note.grantedAt, by: note.grantedBy } };
      held.push({ object, principal, bundle, expiresAt: asExpiry(end), ...granted });
    }
    return held;
  });
}

/** The live bundles on the object, and then those on its parents that reach it. */
export async function listBundles(
  context: CatalogContext,
  resource: PermissionResource,
): Promise<{ object: ObjectRow; held: HeldBundle[] }> {
  const { target, object } = await resolveResource(context, resource, ANY_TABLE);
  demandManage(context, target);
  const parents = [...("object" in target ? [target.database] : []), ...(object.parentId ? [context.catalog] : [])];
  const lists = await Promise.all([object, ...parents].map((one) => heldOn(context.services.db, one, context.time)));
  return { object, held: lists.flat() };
}

export interface BundleChange {
  /** It must be held on the object itself. Accesses that the principal's other bundles there need are kept. */
  readonly revoke?: Bundle;
  readonly grant?: Bundle;
  readonly expiresAt?: number | null;
}

/** For all of the principals, or for none. */
export async function changeBundles(
  context: CatalogContext,
  resource: PermissionResource,
  given: readonly string[],
  { revoke, grant, expiresAt = null }: BundleChange,
): Promise<void> {
  const { target, object, label } = await resolveResource(context, resource, ANY_TABLE);
  demandManage(context, target);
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
      if (revoke && !own.some(({ bundle }) => bundle === revoke)) {
        const message = `${principal} was not granted ${revoke} on ${label.name}. An inherited role is revoked where it was granted.`;
        throw notFound("PRIVILEGE", revoke, message);
      }
      const kept = own.filter(({ bundle }) => !named.includes(bundle));
      return { principal, held: grant ? [...kept, { object, principal, bundle: grant, expiresAt, granted }] : kept };
    });

    const rows = after.flatMap(({ principal, held }) =>
      touched.flatMap((part) => {
        const ends = held.filter(({ bundle }) => partsOf(object, bundle).map(keyOf).includes(keyOf(part))).map(endOf);
        return ends.length > 0 ? [{ objectId, principal, ...part, expiresAt: asExpiry(Math.max(...ends)) }] : [];
      }),
    );
    const notes = after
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
    if (notes.length > 0) await tx.insert(grantedBundles).values(notes);
    await audit(tx, auditEntry(context, label, { principals, revoke, grant, expiresAt }));
  });
}
