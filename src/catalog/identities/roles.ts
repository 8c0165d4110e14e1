import { and, asc, eq } from "drizzle-orm";
import { ADMIN_ROLE, PUBLIC_ROLE } from "../../access/caller.ts";
import { bareName } from "../../access/principal-names.ts";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { type Page, type PageRequest, pageSize, toPage } from "../../db/paging.ts";
import { memberships, principals } from "../../db/schema/principals.ts";
import type { CreateRoleRequest, Privilege, Role } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin, demandPrivilege } from "../core/objects/guard.ts";
import {
  afterToken,
  createPrincipal,
  demandAnAdministratorLeft,
  findPrincipal,
  listPrincipals,
  type Principal,
  principalResource,
} from "./principals.ts";

type Membership = typeof memberships.$inferSelect;

function toRole({ name, privileges, createdAt, createdBy }: Principal): Role {
  return { name, privileges: parseStored(privileges), createdAt, createdBy };
}

export async function listRoles(context: Context, request: PageRequest): Promise<Page<Role>> {
  const page = await listPrincipals(context, "role", request);
  return { ...page, items: page.items.map(toRole) };
}

function distinct(privileges: readonly Privilege[]): Privilege[] {
  return [...new Set(privileges)].sort();
}

export async function createRole(context: Context, { name, privileges = [] }: CreateRoleRequest): Promise<Role> {
  return toRole(await createPrincipal(context, "role", name, { privileges: distinct(privileges) }));
}

/** Replaces the role's privileges. If it has just these, the request succeeds and leaves no entry. */
export async function setPrivileges(context: Context, name: string, wanted: readonly Privilege[]): Promise<Role> {
  demandAdmin(context);
  const principal = `role:${name}`;
  const resource = principalResource("role", name);
  if (principal === ADMIN_ROLE) throw invalid("The role admin has every privilege, always.", resource);
  if (principal === PUBLIC_ROLE) {
    throw invalid("Every user holds the role public, so it can have no privilege. Create a role for this.", resource);
  }
  const privileges = distinct(wanted);
  return context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    const role = toRole(await findPrincipal(tx, "role", name));
    if (role.privileges.join() === privileges.join()) return role;
    await tx
      .update(principals)
      .set({ privileges: JSON.stringify(privileges) })
      .where(eq(principals.name, principal));
    await audit(tx, auditEntry(context, resource, { from: role.privileges, to: privileges }));
    return { ...role, privileges };
  });
}

export async function getRole(context: Context, name: string): Promise<Role> {
  demandPrivilege(context, "AUDIT");
  return toRole(await findPrincipal(context.services.db, "role", name));
}

export async function listMembers(context: Context, role: string, request: PageRequest): Promise<Page<string>> {
  await getRole(context, role);
  const rows = await context.services.db
    .select()
    .from(memberships)
    .where(and(eq(memberships.role, `role:${role}`), afterToken(memberships.member, "user", request)))
    .orderBy(asc(memberships.member))
    .limit(pageSize(request));
  const names = rows.map(({ member }) => bareName(member));
  return toPage(names, request, (name) => name);
}

/** @param write Returns the rows that it changed. If there are none, the request succeeds and leaves no entry. */
async function changeMembership(
  context: Context,
  role: string,
  user: string,
  write: (tx: Database, membership: Membership) => Promise<Membership[]>,
): Promise<void> {
  demandAdmin(context);
  const membership = { role: `role:${role}`, member: `user:${user}` };
  const resource = principalResource("role", role);
  if (membership.role === PUBLIC_ROLE) throw invalid("Every user holds the role public, always.", resource);
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    await findPrincipal(tx, "role", role);
    await findPrincipal(tx, "user", user);
    if ((await write(tx, membership)).length === 0) return;
    await demandAnAdministratorLeft(tx, user);
    await audit(tx, auditEntry(context, resource, { user }));
  });
}

export function addMember(context: Context, role: string, user: string): Promise<void> {
  return changeMembership(context, role, user, (tx, membership) =>
    tx.insert(memberships).values(membership).onConflictDoNothing().returning(),
  );
}

export function removeMember(context: Context, role: string, user: string): Promise<void> {
  return changeMembership(context, role, user, (tx, membership) =>
    tx
      .delete(memberships)
      .where(and(eq(memberships.role, membership.role), eq(memberships.member, membership.member)))
      .returning(),
  );
}
