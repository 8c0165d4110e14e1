import { asc } from "drizzle-orm";
import { bareName } from "../../access/principal-names.ts";
import { isAnyOf } from "../../db/lists.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { memberships } from "../../db/schema/principals.ts";
import type { GetCallerResponse, User } from "../../generated/types.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { createPrincipal, findPrincipal, listPrincipals } from "./principals.ts";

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
  return { name: bareName(caller.user), roles: roles.sort(), admin: caller.admin };
}

export async function listUsers(context: Context, request: PageRequest): Promise<Page<User>> {
  const page = await listPrincipals(context, "user", request);
  const names = page.items.map(({ name }) => name);
  const roles = await storedRoles(context, names);
  return { ...page, items: page.items.map((user) => ({ ...user, roles: roles.get(user.name) ?? [] })) };
}

export async function getUser(context: Context, name: string): Promise<User> {
  demandAdmin(context);
  const user = await findPrincipal(context.services.db, "user", name);
  return { ...user, roles: (await storedRoles(context, [name])).get(name) ?? [] };
}

export async function createUser(context: Context, name: string): Promise<User> {
  return { ...(await createPrincipal(context, "user", name)), roles: [] };
}
