import { type Caller, loadCaller, PUBLIC_ROLE } from "../../access/caller.ts";
import { isOutsideUser } from "../../access/principal-names.ts";
import { isAnyOf } from "../../db/lists.ts";
import { principals } from "../../db/schema/principals.ts";
import type { HeldPrincipal } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { Context } from "../core/context.ts";
import type { Services } from "../core/services.ts";
import { findPrincipal } from "../identities/principals.ts";

/** The identity provider's groups that give each role. A mapping to a role that does not exist gives nothing. */
export type GroupsByRole = ReadonlyMap<string, readonly string[]>;

export async function mappedRoles({ db, oidc }: Services): Promise<GroupsByRole> {
  const mapped = new Map<string, string[]>();
  for (const { group, role } of oidc?.roles ?? [])
    mapped.set(`role:${role}`, [...(mapped.get(`role:${role}`) ?? []), group]);
  if (mapped.size === 0) return mapped;
  const existing = await db
    .select({ name: principals.name })
    .from(principals)
    .where(isAnyOf(principals.name, [...mapped.keys()]));
  return new Map(existing.map(({ name }) => [name, mapped.get(name) ?? []]));
}

/** The roles that a user's stored groups give, each with those of the groups that give it. */
export function rolesFromGroups(mapped: GroupsByRole, storedGroups: string): GroupsByRole {
  const seen = new Set(parseStored<string[]>(storedGroups));
  const given = [...mapped].map(([role, groups]) => [role, groups.filter((group) => seen.has(group))] as const);
  return new Map(given.filter(([, groups]) => groups.length > 0));
}

export interface LastSeen {
  /** With a credential that is not trusted. */
  readonly caller: Caller;
  readonly held: HeldPrincipal[];
  readonly disabled: boolean;
  /** Groups may give them roles that are missing here. */
  readonly groupsUnseen: true | undefined;
}

/**
 * A user as they would call now, if the identity provider still lists the groups that it last did. It answers questions
 * about them, and must never admit a request.
 * @param name Without `user:`.
 */
export async function userAsLastSeen({ services, epoch }: Context, name: string): Promise<LastSeen> {
  const { groups, groupsSeenAt, disabled } = await findPrincipal(services.db, "user", name);
  const mapped = await mappedRoles(services);
  const claimed = rolesFromGroups(mapped, groups);
  const member = await loadCaller(services, epoch, `user:${name}`);
  const caller = claimed.size === 0 ? member : await loadCaller(services, epoch, member.user, [...claimed.keys()]);
  const held = caller.principals.map((principal): HeldPrincipal => {
    if (principal === caller.user) return { principal, through: "self" };
    if (principal === PUBLIC_ROLE) return { principal, through: "everyone" };
    const through = member.principals.includes(principal) ? "membership" : "group";
    return { principal, through, groups: claimed.get(principal)?.slice() };
  });
  const groupsUnseen = (isOutsideUser(name) && groupsSeenAt === null && mapped.size > 0) || undefined;
  return { caller, held, disabled, groupsUnseen };
}
