import { eq } from "drizzle-orm";
import { PUBLIC_ROLE } from "../../access/caller.ts";
import { isAnyOf } from "../../db/lists.ts";
import { memberships, principals } from "../../db/schema/principals.ts";
import type { Services } from "../core/services.ts";
import { mappedRoles } from "./last-seen.ts";
import { groupHolders } from "./narrowed-holders.ts";

/** The users who hold a role, as members or through their last-seen groups, and the other roles that they hold. */
export async function heldAlongside(services: Services, role: string): Promise<string[]> {
  const { db } = services;
  if (role === PUBLIC_ROLE)
    return (await db.select({ name: principals.name }).from(principals)).map(({ name }) => name);
  const byGroups = await groupHolders(db, await mappedRoles(services));
  const members = await db.select().from(memberships).where(eq(memberships.role, role));
  const users = new Set([...members.map(({ member }) => member), ...(byGroups.get(role) ?? [])]);
  const joined = await db
    .selectDistinct({ name: memberships.role })
    .from(memberships)
    .where(isAnyOf(memberships.member, [...users]));
  const claimed = [...byGroups].filter(([, holders]) => holders.some((user) => users.has(user)));
  return [...users, ...joined.map(({ name }) => name), ...claimed.map(([name]) => name)];
}
