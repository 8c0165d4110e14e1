import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Epoch } from "../db/epoch.ts";
import { memoizePer, type Replica } from "../db/replica.ts";
import { grants } from "../db/schema/grants.ts";
import { memberships } from "../db/schema/principals.ts";

export const ADMIN_USER = "user:admin";
export const ADMIN_ROLE = "role:admin";
export const PUBLIC_ROLE = "role:public";

/** Begins the name of every user of the identity provider. No local name holds a colon, so the two never meet. */
export const OUTSIDE_PREFIX = "oidc:";

export type Grant = Omit<typeof grants.$inferSelect, "columns">;
type GrantsByObject = ReadonlyMap<string, readonly Grant[]>;

export interface Caller {
  /** `user:NAME`. */
  readonly user: string;
  /** The user and every role that they hold. */
  readonly principals: readonly string[];
  readonly admin: boolean;
  /** Of each principal, expired grants included. */
  readonly grants: readonly GrantsByObject[];
}

/** What a bearer token proved. */
export interface Identity {
  readonly caller: Caller;
  /** From this time on the token must be checked again. */
  readonly validUntil: number | null;
}

/** A user goes by their bare name; a role keeps its prefix. */
export function displayName(principal: string): string {
  return principal.startsWith("user:") ? principal.slice("user:".length) : principal;
}

const cachedGrants = memoizePer<Epoch, LRUCache<string, GrantsByObject, Replica>>(
  () =>
    new LRUCache({
      maxSize: 250_000,
      sizeCalculation: (byObject) => byObject.size + 1,
      ignoreFetchAbort: true,
      fetchMethod: (principal, _stale, { context }) => loadGrants(context, principal),
    }),
);

async function loadGrants({ db }: Replica, principal: string): Promise<GrantsByObject> {
  const { objectId, scope, access, expiresAt } = grants;
  const rows = await db
    .select({ objectId, scope, access, expiresAt })
    .from(grants)
    .where(eq(grants.principal, principal));
  const byObject = new Map<string, Grant[]>();
  for (const row of rows) byObject.set(row.objectId, [...(byObject.get(row.objectId) ?? []), { ...row, principal }]);
  return byObject;
}

async function grantsOf(replica: Replica, epoch: Epoch, principal: string): Promise<GrantsByObject> {
  const cache = cachedGrants(epoch);
  if (!replica.isolate) return cache.forceFetch(principal, { context: replica });
  // Requests in an isolate share results, and never wait for each other's queries.
  const found = cache.get(principal) ?? (await loadGrants(replica, principal));
  cache.set(principal, found);
  return found;
}

/** @param claimedRoles Roles that an identity provider vouches for, besides the stored memberships. */
export async function loadCaller(
  replica: Replica,
  epoch: Epoch,
  user: string,
  claimedRoles: readonly string[] = [],
): Promise<Caller> {
  const held = await replica.db
    .select({ role: memberships.role })
    .from(memberships)
    .where(eq(memberships.member, user));
  const principals = [...new Set([user, PUBLIC_ROLE, ...held.map(({ role }) => role), ...claimedRoles])];
  return {
    user,
    principals,
    admin: principals.includes(ADMIN_ROLE),
    grants: await Promise.all(principals.map((principal) => grantsOf(replica, epoch, principal))),
  };
}
