import { ADMIN_ROLE, type Grant, loadCaller } from "../../access/caller.ts";
import { type CallerAt, holdsColumnGrant, type Reason, reasonOnScope, reasonToManage } from "../../access/rights.ts";
import { grants } from "../../db/schema/grants.ts";
import type {
  AccessDecision,
  ExplainAccessRequest,
  ExplainAccessResponse,
  PermissionResource,
} from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { findPrincipal } from "../identities/principals.ts";
import { printExpiry } from "./expiry.ts";
import { isGrant, toAssignment } from "./grants.ts";
import { checkAccessFits, type ResolvedResource, resolveResource } from "./resource.ts";

/** Where a grant that reaches the resource is stored. */
function homeOf(grant: Grant, { object }: ResolvedResource, asked: PermissionResource): PermissionResource {
  if (grant.objectId === object.catalogId) return { type: grant.scope === "below" ? "CATALOG_ALL" : "CATALOG" };
  if (grant.scope === "below") return { type: "DATABASE_ALL", database: asked.database };
  return { ...asked, type: grant.scope === "columns" ? "COLUMN" : object.kind };
}

function describeGrant(grant: Grant, { type, database, table, view, function: name }: PermissionResource): string {
  const path = [database, table, view, name].filter((part) => part !== undefined).join(".");
  return `${grant.access} on ${`${type} ${path}`.trimEnd()} to ${grant.principal}`;
}

async function allowedBy(
  { services }: CatalogContext,
  reason: Reason,
  resolved: ResolvedResource,
  asked: PermissionResource,
): Promise<{ reason: string; decidedBy: AccessDecision }> {
  if (reason === "administrator") {
    return { reason: "Administrators may do everything.", decidedBy: { type: reason, principal: ADMIN_ROLE } };
  }
  if (reason === "owner") {
    const principal = resolved.object.owner;
    return { reason: `${principal} owns ${resolved.label.name}.`, decidedBy: { type: reason, principal } };
  }
  const home = homeOf(reason, resolved, asked);
  const [stored] = await services.db.select({ columns: grants.columns }).from(grants).where(isGrant(reason));
  const grant = toAssignment(home, { ...reason, columns: stored?.columns ?? null });
  return {
    reason: `The grant of ${describeGrant(reason, home)} allows it.`,
    decidedBy: { type: "grant", principal: reason.principal, grant },
  };
}

/** Roles that an identity provider claims for the user at sign-in are not known here. */
export async function explainAccess(
  context: CatalogContext,
  { user, resource, access }: ExplainAccessRequest,
): Promise<ExplainAccessResponse> {
  demandAdmin(context);
  checkAccessFits(resource, access);
  if (access === "ALL") throw invalid("ALL stands for several accesses. Ask about one of them at a time.");
  const resolved = await resolveResource(context, resource, access);
  await findPrincipal(context.services.db, "user", user);
  const caller = await loadCaller(context.services, context.epoch, `user:${user}`);
  const principals = [...caller.principals].sort();
  const callerAt: CallerAt = { caller, time: context.time };
  const decide = (who: CallerAt): Reason | undefined =>
    access === "GRANT" ? reasonToManage(who, resolved) : reasonOnScope(who, resolved, access);

  const reason = decide(callerAt);
  if (reason) return { allowed: true, principals, ...(await allowedBy(context, reason, resolved, resource)) };

  const sentences = [`No grant or ownership gives ${user} ${access} on ${resource.type} ${resolved.label.name}.`];
  const lapsed = decide({ caller, time: Number.NEGATIVE_INFINITY });
  if (typeof lapsed === "object" && lapsed.expiresAt !== null) {
    const grant = describeGrant(lapsed, homeOf(lapsed, resolved, resource));
    sentences.push(`The grant of ${grant} expired at ${printExpiry(lapsed.expiresAt)}.`);
  }
  if (access === "SELECT" && holdsColumnGrant(callerAt, resolved.object)) {
    sentences.push("A column grant lets them read some columns: ask about the type COLUMN.");
  }
  return { allowed: false, reason: sentences.join(" "), decidedBy: null, principals };
}
