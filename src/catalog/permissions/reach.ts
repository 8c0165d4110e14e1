import { type Caller, loadCaller, PUBLIC_ROLE } from "../../access/caller.ts";
import { privilegesOf } from "../../access/rights.ts";
import type { PageRequest } from "../../db/paging.ts";
import type { HeldPrincipal, ListReachResponse, ReachKind } from "../../generated/types.ts";
import type { Context } from "../core/context.ts";
import { demandPrivilege } from "../core/objects/guard.ts";
import { findPrincipal } from "../identities/principals.ts";
import { heldAlongside } from "./held-alongside.ts";
import { userAsLastSeen } from "./last-seen.ts";
import { reachEntries } from "./reach-entries.ts";

export interface ReachQuery extends PageRequest {
  readonly kind?: ReachKind | undefined;
  readonly directOnly?: boolean | undefined;
  /** Only of a role. */
  readonly withHolders?: boolean | undefined;
}

async function reachOf(
  context: Context,
  caller: Caller,
  held: HeldPrincipal[],
  query: ReachQuery,
  others: readonly string[] = [],
): Promise<ListReachResponse> {
  const principals = [...(query.directOnly ? [caller.user] : caller.principals), ...others];
  const { items, nextPageToken } = await reachEntries(context, { principals, caller }, query.kind, query);
  return { held, admin: caller.admin, privileges: privilegesOf(caller), entries: items, nextPageToken };
}

/** A disabled user is listed with what they would have again if they were enabled. */
export async function listUserReach(context: Context, name: string, query: ReachQuery): Promise<ListReachResponse> {
  demandPrivilege(context, "AUDIT");
  const { caller, held, groupsUnseen } = await userAsLastSeen(context, name);
  return { ...(await reachOf(context, caller, held, query)), groupsUnseen };
}

/** What someone has who holds this role and no other but `public`. */
export async function listRoleReach(context: Context, name: string, query: ReachQuery): Promise<ListReachResponse> {
  demandPrivilege(context, "AUDIT");
  await findPrincipal(context.services.db, "role", name);
  const role = `role:${name}`;
  const held: HeldPrincipal[] = [{ principal: role, through: "self" }];
  if (role !== PUBLIC_ROLE) held.push({ principal: PUBLIC_ROLE, through: "everyone" });
  const others = query.withHolders ? await heldAlongside(context.services, role) : [];
  return reachOf(context, await loadCaller(context.services, context.epoch, role), held, query, others);
}
