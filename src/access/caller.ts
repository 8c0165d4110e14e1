import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { currentEpoch, type Epoch } from "../db/epoch.ts";
import { memoizePer, type Replica } from "../db/replica.ts";
import { grants, policies } from "../db/schema/grants.ts";
import { maskBindings } from "../db/schema/hive.ts";
import { memberships, principals } from "../db/schema/principals.ts";
import type { JobTask, Privilege } from "../generated/types.ts";
import { parseStored } from "../paimon/json.ts";

export const ADMIN_USER = "user:admin";
export const ADMIN_ROLE = "role:admin";
export const PUBLIC_ROLE = "role:public";

export type Grant = Omit<typeof grants.$inferSelect, "columns">;

/** What is stored for one principal. It is cached, so whatever changes it must begin an epoch. */
interface Holdings {
  /** By object, expired ones included. */
  readonly grants: ReadonlyMap<string, readonly Grant[]>;
  /** The ids of the tables on which a row filter, mask or column grant applies to the principal. */
  readonly narrowedOn: ReadonlySet<string>;
  readonly privileges: readonly Privilege[];
}

/** The maintenance job for which an engine has signed in. */
export interface JobScope {
  readonly id: string;
  readonly task: JobTask;
  /** The protected copy that it refreshes. */
  readonly copyId: string | null;
  readonly databaseId: string;
  readonly tableId: string;
  readonly branchId: string;
  /** These two are the branch's, as they were when the attempt began. */
  readonly rewinds: number;
  readonly schemaId: number;
}

export interface Caller {
  /** `user:NAME`, or `system:NAME` for a job token. */
  readonly user: string;
  /** The user and every role that they hold. */
  readonly principals: readonly string[];
  /** Those of them that an identity provider vouches for, besides the stored memberships. */
  readonly claimedRoles?: readonly string[];
  readonly admin: boolean;
  /** An administrator has vouched for the engine that holds the credential of this request. */
  readonly trusted: boolean;
  /** Of each principal. */
  readonly holdings: readonly Holdings[];
  /** Set only for a job token. Null if it is for the test of an engine. */
  readonly job?: JobScope | null;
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

const cachedHoldings = memoizePer<Epoch, LRUCache<string, Holdings, Replica>>(
  () =>
    new LRUCache({
      maxSize: 250_000,
      sizeCalculation: ({ grants, narrowedOn }) => grants.size + narrowedOn.size + 1,
      ignoreFetchAbort: true,
      fetchMethod: (principal, _stale, { context }) => loadHoldings(context, principal),
    }),
);

async function loadHoldings({ db }: Replica, principal: string): Promise<Holdings> {
  const { objectId, scope, access, expiresAt } = grants;
  const withPolicy = db.select({ id: policies.tableId }).from(policies).where(eq(policies.principal, principal));
  // Grants are read first. A narrowing that is added in between is then seen, and never only the access beside it.
  const rows = await db
    .select({ objectId, scope, access, expiresAt })
    .from(grants)
    .where(eq(grants.principal, principal));
  const [ruled, [stored]] = await Promise.all([
    // A masking function is bound for everyone.
    principal === PUBLIC_ROLE
      ? withPolicy.union(db.select({ id: maskBindings.tableId }).from(maskBindings))
      : withPolicy,
    db.select({ privileges: principals.privileges }).from(principals).where(eq(principals.name, principal)),
  ]);
  const byObject = new Map<string, Grant[]>();
  const narrowedOn = new Set(ruled.map(({ id }) => id));
  for (const row of rows) {
    byObject.set(row.objectId, [...(byObject.get(row.objectId) ?? []), { ...row, principal }]);
    if (row.scope === "columns") narrowedOn.add(row.objectId);
  }
  return { grants: byObject, narrowedOn, privileges: parseStored(stored?.privileges ?? "[]") };
}

async function holdingsOf(replica: Replica, epoch: Epoch, principal: string): Promise<Holdings> {
  const cache = cachedHoldings(epoch);
  if (!replica.isolate) return cache.forceFetch(principal, { context: replica });
  // Requests in an isolate share results, and never wait for each other's queries.
  const found = cache.get(principal) ?? (await loadHoldings(replica, principal));
  cache.set(principal, found);
  return found;
}

async function readCaller(
  replica: Replica,
  epoch: Epoch,
  user: string,
  claimedRoles: readonly string[],
): Promise<Caller> {
  const joined = await replica.db
    .select({ role: memberships.role })
    .from(memberships)
    .where(eq(memberships.member, user));
  const held = [...new Set([user, PUBLIC_ROLE, ...joined.map(({ role }) => role), ...claimedRoles])];
  return {
    user,
    principals: held,
    claimedRoles,
    admin: held.includes(ADMIN_ROLE),
    trusted: false,
    holdings: await Promise.all(held.map((principal) => holdingsOf(replica, epoch, principal))),
  };
}

/** How often a read that a change of access overtook is made again. A stream of changes must not starve a request. */
export const REREADS = 2;

/**
 * The user as they call with a credential that is not trusted. One transaction can take a grant and its rule away
 * together, so what was read while the epoch ended is read again: it might hold the grant without the rule.
 */
export async function loadCaller(
  replica: Replica,
  epoch: Epoch,
  user: string,
  claimedRoles: readonly string[] = [],
): Promise<Caller> {
  for (let [read, rereads] = [epoch, 0]; ; rereads++) {
    const caller = await readCaller(replica, read, user, claimedRoles);
    const now = rereads < REREADS ? await currentEpoch(replica) : read;
    if (now.id === read.id) return caller;
    read = now;
  }
}
