import { and, eq, getTableColumns, gt, type SQL, sql } from "drizzle-orm";
import type { Grant } from "../../access/caller.ts";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { readPage } from "../../db/paging.ts";
import { grants } from "../../db/schema/grants.ts";
import type {
  Access,
  PermissionAssignment,
  PermissionColumns,
  PermissionResource,
  RevokePermissionRequest,
} from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import type { TableSearch } from "../core/objects/hive-only.ts";
import { lockLive } from "../core/objects/write.ts";
import { requirePrincipal } from "../core/principals.ts";
import { attachPolicy, openToManage } from "../policies/attach.ts";
import { checkColumnsExist, readColumns } from "../state/policies/column-limits.ts";
import { parseExpiry, printExpiry } from "./expiry.ts";
import { checkAccessFits, type ResolvedResource, resolveToManage } from "./resource.ts";

type GrantKey = Omit<Grant, "expiresAt">;

/** An audit entry stays small however wide the table is. */
const AUDITED_COLUMNS = 50;

export function isGrant({ objectId, scope, principal, access }: GrantKey): SQL | undefined {
  return and(
    eq(grants.objectId, objectId),
    eq(grants.scope, scope),
    eq(grants.principal, principal),
    eq(grants.access, access),
  );
}

export function toAssignment(resource: PermissionResource, row: typeof grants.$inferSelect): PermissionAssignment {
  return {
    resource,
    access: row.access,
    principal: row.principal,
    ...(row.columns !== null && { columns: parseStored<PermissionColumns>(row.columns) }),
    ...(row.expiresAt !== null && { expireTime: printExpiry(row.expiresAt) }),
  };
}

async function store(
  context: CatalogContext,
  tx: Database,
  { target, object, scope, label }: ResolvedResource,
  { principal, access, columns, expireTime }: PermissionAssignment,
): Promise<void> {
  const terms = { columns: columns ? stringifyJson(columns) : null, expiresAt: parseExpiry(expireTime) };
  await beginEpoch(tx);
  await requirePrincipal(tx, principal);
  await lockLive(tx, target, "key share");
  await tx
    .insert(grants)
    .values({ objectId: object.id, scope, principal, access, ...terms })
    .onConflictDoUpdate({ target: [grants.objectId, grants.scope, grants.principal, grants.access], set: terms });
  const listed = columns && readColumns(columns);
  const summary = listed && {
    excludes: listed.excludes,
    count: listed.names.length,
    names: listed.names.slice(0, AUDITED_COLUMNS),
  };
  await audit(tx, auditEntry(context, label, { principal, access, expireTime, columns: summary }));
}

/** Granting again replaces the columns and the expiry. It holds on every replica from the next request on. */
export async function grant(
  context: CatalogContext,
  assignment: PermissionAssignment,
  search?: TableSearch,
): Promise<void> {
  const { resource, access, columns } = assignment;
  checkAccessFits(resource, access);
  if ((resource.type === "COLUMN") !== (columns !== undefined)) {
    throw invalid('A grant has "columns" if its resource is of type COLUMN, and only then.');
  }
  const list = columns && readColumns(columns);
  const resolved = await resolveToManage(context, resource, search);
  const write = (tx: Database): Promise<void> => store(context, tx, resolved, assignment);
  if (!list || !("object" in resolved.target)) return context.services.db.transaction(write);

  const { database, object } = resolved.target;
  const ref = { ...search, database: database.name, object: object.name, branch: MAIN };
  const state = await openToManage(context, ref, object.id);
  await attachPolicy(context, state, assignment.principal, (schemas) => {
    checkColumnsExist(list, schemas);
    return write;
  });
}

/** Succeeds if there is no such grant. */
export async function revoke(
  context: CatalogContext,
  { resource, access, principal }: RevokePermissionRequest,
  search?: TableSearch,
): Promise<void> {
  checkAccessFits(resource, access);
  const { object, scope, label } = await resolveToManage(context, resource, search);
  const stored = isGrant({ objectId: object.id, scope, principal, access });
  await requirePrincipal(context.services.db, principal);
  if ((await context.services.db.$count(grants, stored)) === 0) return;
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    await tx.delete(grants).where(stored);
    await audit(tx, auditEntry(context, label, { principal, access }));
  });
}

export interface GrantQuery extends PageRequest {
  readonly principal?: string | undefined;
  readonly access?: Access | undefined;
}

/** The grants stored on exactly that object or scope, expired ones included, by principal. */
export async function listGrants(
  context: CatalogContext,
  resource: PermissionResource,
  query: GrantQuery,
): Promise<Page<PermissionAssignment>> {
  const { db } = context.services;
  const { principal, access } = query;
  if (access) checkAccessFits(resource, access);
  const { object, scope } = await resolveToManage(context, resource);
  if (principal) await requirePrincipal(db, principal);
  const wanted = and(
    eq(grants.objectId, object.id),
    eq(grants.scope, scope),
    principal ? eq(grants.principal, principal) : undefined,
    access && eq(grants.access, access),
  );
  const key = sql<string>`${grants.principal} || ' ' || ${grants.access}`;
  return readPage(
    query,
    (after, limit) =>
      db
        .select({ key, ...getTableColumns(grants) })
        .from(grants)
        .where(and(wanted, gt(key, after)))
        .orderBy(key)
        .limit(limit),
    (row) => toAssignment(resource, row),
  );
}
