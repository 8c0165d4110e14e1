import { asc, eq } from "drizzle-orm";
import { bareName } from "../../access/principal-names.ts";
import { privilegesOf } from "../../access/rights.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { isAnyOf } from "../../db/lists.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { memberships, principals } from "../../db/schema/principals.ts";
import type { GetCallerResponse, User } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin, demandPrivilege } from "../core/objects/guard.ts";
import {
  createPrincipal,
  demandAnAdministratorLeft,
  findPrincipal,
  listPrincipals,
  type Principal,
  principalResource,
} from "./principals.ts";

function toUser({ name, disabled, groups, groupsSeenAt, createdAt, createdBy }: Principal, roles: string[] = []): User {
  return { name, roles, disabled, groups: parseStored(groups), groupsSeenAt, createdAt, createdBy };
}

/** The roles that each of the users was added to. */
async function storedRoles({ services }: Context, names: readonly string[]): Promise<Map<string, string[]>> {
  const members = names.map((name) => `user:${name}`);
  const rows = await services.db
    .select()
    .from(memberships)
    .where(isAnyOf(memberships.member, members))
    .orderBy(asc(memberships.role));
  const roles = new Map<string, string[]>(names.map((name) => [name, []]));
  for (const { member, role } of rows) roles.get(bareName(member))?.push(bareName(role));
  return roles;
}

export async function getCaller({ caller }: Context): Promise<GetCallerResponse> {
  const roles = caller.principals.filter((principal) => principal !== caller.user).map(bareName);
  const { user, admin, trusted } = caller;
  return { name: bareName(user), roles: roles.sort(), admin, privileges: privilegesOf(caller), trusted };
}

export async function listUsers(context: Context, request: PageRequest): Promise<Page<User>> {
  const page = await listPrincipals(context, "user", request);
  const names = page.items.map(({ name }) => name);
  const roles = await storedRoles(context, names);
  return { ...page, items: page.items.map((user) => toUser(user, roles.get(user.name))) };
}

export async function getUser(context: Context, name: string): Promise<User> {
  demandPrivilege(context, "AUDIT");
  const user = await findPrincipal(context.services.db, "user", name);
  return toUser(user, (await storedRoles(context, [name])).get(name));
}

export async function createUser(context: Context, name: string): Promise<User> {
  return toUser(await createPrincipal(context, "user", name));
}

/** A disabled user keeps their credentials, grants and objects. If nothing changes, the request leaves no entry. */
export async function setDisabled(context: Context, name: string, disabled: boolean): Promise<User> {
  demandAdmin(context);
  const user = await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    const found = await findPrincipal(tx, "user", name);
    if (found.disabled === disabled) return found;
    await tx
      .update(principals)
      .set({ disabled })
      .where(eq(principals.name, `user:${name}`));
    await demandAnAdministratorLeft(tx, name);
    await audit(tx, auditEntry(context, principalResource("user", name), { disabled }));
    return { ...found, disabled };
  });
  return toUser(user, (await storedRoles(context, [name])).get(name));
}
