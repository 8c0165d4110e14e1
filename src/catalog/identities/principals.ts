import { and, asc, eq, gt, like, not, type SQL, type SQLWrapper } from "drizzle-orm";
import { ADMIN_ROLE, ADMIN_USER, displayName, OUTSIDE_PREFIX, PUBLIC_ROLE } from "../../access/caller.ts";
import { bareName, isOutsideUser, nameFault, type PrincipalKind } from "../../access/principal-names.ts";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { type Page, type PageRequest, pageSize, startsWith, toPage } from "../../db/paging.ts";
import { objects } from "../../db/schema/objects.ts";
import { memberships, principals } from "../../db/schema/principals.ts";
import { alreadyExists, type ErrorResource, invalid, notFound } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { tableNarrowing } from "./narrowing.ts";

/** Its name is without `user:` or `role:`. */
export type Principal = typeof principals.$inferSelect;

const BUILT_IN = [ADMIN_USER, ADMIN_ROLE, PUBLIC_ROLE];

export function principalResource(kind: PrincipalKind, name: string): ErrorResource {
  return { type: kind.toUpperCase(), name };
}

/** Principals of one kind that come after the page token, which is a bare name. */
export function afterToken(column: SQLWrapper, kind: PrincipalKind, { pageToken }: PageRequest): SQL | undefined {
  return and(startsWith(column, `${kind}:`), gt(column, `${kind}:${pageToken ?? ""}`));
}

export async function listPrincipals(
  context: Context,
  kind: PrincipalKind,
  request: PageRequest,
): Promise<Page<Principal>> {
  demandAdmin(context);
  const rows = await context.services.db
    .select()
    .from(principals)
    .where(afterToken(principals.name, kind, request))
    .orderBy(asc(principals.name))
    .limit(pageSize(request));
  const found = rows.map((row) => ({ ...row, name: bareName(row.name) }));
  return toPage(found, request, ({ name }) => name);
}

/** @param lock Keeps the principal from being dropped until the transaction ends. */
export async function findPrincipal(
  db: Database,
  kind: PrincipalKind,
  name: string,
  lock?: "no key update" | "update",
): Promise<Principal> {
  const query = db
    .select()
    .from(principals)
    .where(eq(principals.name, `${kind}:${name}`));
  const [row] = await (lock ? query.for(lock) : query);
  if (!row) throw notFound(kind.toUpperCase(), name);
  return { ...row, name };
}

/** @param alongside Writes what belongs to the new principal, in the same transaction. */
export async function createPrincipal(
  context: Context,
  kind: PrincipalKind,
  name: string,
  alongside?: (tx: Database) => Promise<void>,
): Promise<Principal> {
  demandAdmin(context);
  const fault = nameFault(kind, name);
  if (fault) throw invalid(`The ${kind} name ${quote(name)} ${fault}.`);
  const created = { createdAt: context.time, createdBy: displayName(context.caller.user) };
  return context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    const row = { name: `${kind}:${name}`, ...created };
    const [inserted] = await tx.insert(principals).values(row).onConflictDoNothing().returning();
    if (!inserted) throw alreadyExists(kind.toUpperCase(), name);
    await alongside?.(tx);
    await audit(tx, auditEntry(context, principalResource(kind, name)));
    return { ...inserted, name };
  });
}

/**
 * Call it after the change, in a transaction that began an epoch: those run one at a time, so two cannot each count on
 * the administrator that the other removes. The identity provider's users do not count, since it can fail or forget
 * them.
 */
export async function demandAnAdministratorLeft(tx: Database, removed: string): Promise<void> {
  const local = not(like(memberships.member, `user:${OUTSIDE_PREFIX}%`));
  if ((await tx.$count(memberships, and(eq(memberships.role, ADMIN_ROLE), local))) > 0) return;
  const message = `User ${removed} is the last administrator. Add another local user to the role admin first.`;
  throw invalid(message, principalResource("user", removed));
}

/** A role's members, and an outside user who signs in again, would go on reading without what narrowed them. */
async function demandNothingNarrows(tx: Database, kind: PrincipalKind, name: string): Promise<void> {
  const table = await tableNarrowing(tx, `${kind}:${name}`);
  if (!table) return;
  const cause = `The ${kind} ${name} is narrowed by a policy or a column grant on ${table}, which dropping it would lift.`;
  throw invalid(`${cause} Remove that first, or purge the table.`, principalResource(kind, name));
}

/**
 * Its grants, memberships and credentials go with it, and what it owns passes to the role admin, so nobody gains an
 * access and a new principal of the same name starts with nothing.
 */
export async function dropPrincipal(context: Context, kind: PrincipalKind, name: string): Promise<void> {
  demandAdmin(context);
  const principal = `${kind}:${name}`;
  const resource = principalResource(kind, name);
  if (BUILT_IN.includes(principal)) throw invalid(`The ${kind} ${name} is built in and cannot be dropped.`, resource);
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    await findPrincipal(tx, kind, name, "update");
    if (kind === "role" || isOutsideUser(name)) await demandNothingNarrows(tx, kind, name);
    const objectsPassedOn = await tx.$count(objects, eq(objects.owner, principal));
    await tx.update(objects).set({ owner: ADMIN_ROLE }).where(eq(objects.owner, principal));
    await tx.delete(principals).where(eq(principals.name, principal));
    await demandAnAdministratorLeft(tx, name);
    await audit(tx, auditEntry(context, resource, { objectsPassedOn }));
  });
}
