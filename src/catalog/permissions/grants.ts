import { and, eq, getTableColumns, gt, type SQL, sql } from "drizzle-orm";
import type { Grant } from "../../access/caller.ts";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { bytesOf, readLargePage } from "../../db/large-pages.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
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
import { type ColumnList, checkColumnsExist, readColumns } from "../state/policies/column-limits.ts";
import type { TableState } from "../state/table.ts";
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

/** What granting again replaces. */
export type GrantTerms = Pick<typeof grants.$inferSelect, "columns" | "expiresAt">;

function audited({ columns, expiresAt }: GrantTerms): object {
  const list = columns === null ? undefined : readColumns(parseStored(columns));
  return {
    expireTime: expiresAt === null ? undefined : printExpiry(expiresAt),
    columns: list && { excludes: list.excludes, count: list.names.length, names: list.names.slice(0, AUDITED_COLUMNS) },
  };
}

export function auditedChange(present: GrantTerms | undefined, terms: GrantTerms | undefined): object {
  const before = present && audited(present);
  return terms ? { ...audited(terms), replaced: before } : { revoked: before };
}

/** The column list of a grant, once it is clear that the grant's parts go together. */
export function checkedColumns({ resource, access, columns }: PermissionAssignment): ColumnList | undefined {
  checkAccessFits(resource, access);
  if ((resource.type === "COLUMN") !== (columns !== undefined)) {
    throw invalid('A grant has "columns" if its resource is of type COLUMN, and only then.');
  }
  return columns && readColumns(columns);
}

/**
 * Reads, edits and writes one grant, while no other change to grants can run. To store columns, hold the table too.
 * @param edit Gives the new terms, or undefined for no grant. Giving back the present ones changes nothing.
 */
export async function editGrant(
  context: CatalogContext,
  tx: Database,
  { target, object, scope, label }: ResolvedResource,
  { principal, access }: Pick<Grant, "principal" | "access">,
  edit: (present: GrantTerms | undefined) => GrantTerms | undefined | Promise<GrantTerms | undefined>,
): Promise<void> {
  const key = { objectId: object.id, scope, principal, access };
  await beginEpoch(tx);
  await requirePrincipal(tx, principal);
  await lockLive(tx, target, "key share");
  const [present] = await tx
    .select({ columns: grants.columns, expiresAt: grants.expiresAt })
    .from(grants)
    .where(isGrant(key));
  const terms = await edit(present);
  if (terms === present) return;
  if (!terms) await tx.delete(grants).where(isGrant(key));
  else if (present) await tx.update(grants).set(terms).where(isGrant(key));
  else await tx.insert(grants).values({ ...key, ...terms });
  await audit(tx, auditEntry(context, label, { principal, access, ...auditedChange(present, terms) }));
}

/** The table of a resource of type COLUMN. */
export function openColumnsOf(
  context: CatalogContext,
  { target }: ResolvedResource,
  search?: TableSearch,
): Promise<TableState> {
  if (!("object" in target)) throw invalid("Only a table has column grants.");
  const { database, object } = target;
  return openToManage(context, { ...search, database: database.name, object: object.name, branch: MAIN }, object.id);
}

/** Granting again replaces the columns and the expiry. It holds on every replica from the next request on. */
export async function grant(context: CatalogContext, assignment: PermissionAssignment): Promise<void> {
  const { resource, columns } = assignment;
  const list = checkedColumns(assignment);
  const terms = {
    columns: columns ? stringifyJson(columns) : null,
    expiresAt: parseExpiry(assignment.expireTime, context.time),
  };
  const resolved = await resolveToManage(context, resource);
  const write = (tx: Database): Promise<void> => editGrant(context, tx, resolved, assignment, () => terms);
  if (!list) return context.services.db.transaction(write);

  const state = await openColumnsOf(context, resolved);
  await attachPolicy(context, state, assignment.principal, (schemas) => {
    checkColumnsExist(list, schemas);
    return write;
  });
}

/** Succeeds if there is no such grant. */
export async function revoke(
  context: CatalogContext,
  { resource, access, principal }: RevokePermissionRequest,
): Promise<void> {
  checkAccessFits(resource, access);
  const { db } = context.services;
  const resolved = await resolveToManage(context, resource);
  const stored = isGrant({ objectId: resolved.object.id, scope: resolved.scope, principal, access });
  await requirePrincipal(db, principal);
  // No epoch begins for nothing.
  if ((await db.$count(grants, stored)) === 0) return;
  await db.transaction((tx) => editGrant(context, tx, resolved, { principal, access }, () => undefined));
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
  const rows = db
    .select({ key, ...getTableColumns(grants), bytes: bytesOf(grants.columns) })
    .from(grants)
    .where(and(wanted, gt(key, query.pageToken ?? "")));
  return readLargePage(rows, key, query, (row) => toAssignment(resource, row));
}
