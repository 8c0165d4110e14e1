import { ADMIN_ROLE, type Caller, displayName, type Grant } from "../../access/caller.ts";
import {
  type CallerAt,
  findGrant,
  holdsColumnGrant,
  needsTrust,
  type Reason,
  reasonOnScope,
  reasonToManage,
} from "../../access/rights.ts";
import { grants } from "../../db/schema/grants.ts";
import { resourceText } from "../../expression/resource-text.ts";
import type { Access, ExplainAccessRequest, ExplainAccessResponse, PermissionResource } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { readsCopy } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { demandPrivilege } from "../core/objects/guard.ts";
import { conflictsIn, rulesOn } from "../policies/rules.ts";
import { branchSchemas } from "../state/policies/branch-schemas.ts";
import { printExpiry } from "./expiry.ts";
import { isGrant, toAssignment } from "./grants.ts";
import { userAsLastSeen } from "./last-seen.ts";
import { checkAccessFits, type ResolvedResource, resolveResource } from "./resource.ts";
import { toRules } from "./rule-views.ts";
import { unguardedFiles } from "./unguarded-files.ts";

interface Question extends ResolvedResource {
  readonly resource: PermissionResource;
  readonly access: Access;
}

type Verdict = Pick<ExplainAccessResponse, "allowed" | "reason" | "decidedBy">;
type Narrowing = Pick<ExplainAccessResponse, "rules" | "conflicts" | "needsTrust" | "readsCopy" | "unguardedFiles">;

function decide(callerAt: CallerAt, question: Question): Reason | undefined {
  const { access } = question;
  return access === "GRANT" ? reasonToManage(callerAt, question) : reasonOnScope(callerAt, question, access);
}

/** Where a grant that reaches the resource is stored. */
function homeOf(grant: Grant, { object, resource }: Question): PermissionResource {
  if (grant.objectId === object.catalogId) return { type: grant.scope === "below" ? "CATALOG_ALL" : "CATALOG" };
  if (grant.scope === "below") return { type: "DATABASE_ALL", database: resource.database };
  return { ...resource, type: grant.scope === "columns" ? "COLUMN" : object.kind };
}

function describeGrant(grant: Grant, question: Question): string {
  const kind = grant.scope === "columns" ? "column grant" : "grant";
  return `The ${kind} of ${grant.access} on ${resourceText(homeOf(grant, question))} to ${grant.principal}`;
}

async function allowedBy({ services }: CatalogContext, reason: Reason, question: Question): Promise<Verdict> {
  if (reason === "administrator") {
    const decidedBy = { type: reason, principal: ADMIN_ROLE };
    return { allowed: true, reason: "Administrators may do everything.", decidedBy };
  }
  if (reason === "owner") {
    const decidedBy = { type: reason, principal: question.object.owner };
    return { allowed: true, reason: `${decidedBy.principal} owns ${resourceText(question.resource)}.`, decidedBy };
  }
  const [stored] = await services.db.select({ columns: grants.columns }).from(grants).where(isGrant(reason));
  const grant = toAssignment(homeOf(reason, question), { ...reason, columns: stored?.columns ?? null });
  return {
    allowed: true,
    reason: `${describeGrant(reason, question)} allows it.`,
    decidedBy: { type: "grant", principal: reason.principal, grant },
  };
}

function denied(reason: string): Verdict {
  return { allowed: false, reason, decidedBy: null };
}

async function verdictOn(context: CatalogContext, caller: Caller, question: Question): Promise<Verdict> {
  const reason = decide({ caller, time: context.time }, question);
  if (reason) return allowedBy(context, reason, question);

  const { access, resource, object } = question;
  const sentences = [`No grant or ownership gives ${displayName(caller.user)} ${access} on ${resourceText(resource)}.`];
  const someColumns = access === "SELECT" && holdsColumnGrant({ caller, time: context.time }, object);
  const before = { caller, time: Number.NEGATIVE_INFINITY };
  const lapsed =
    decide(before, question) ?? (someColumns ? undefined : findGrant(before, object.id, "columns", [access]));
  if (typeof lapsed === "object" && lapsed.expiresAt !== null)
    sentences.push(`${describeGrant(lapsed, question)} expired at ${printExpiry(lapsed.expiresAt)}.`);
  if (someColumns) sentences.push("A column grant lets them read some columns: ask about the type COLUMN.");
  return denied(sentences.join(" "));
}

async function narrowingOf(context: CatalogContext, caller: Caller, { object }: Question): Promise<Narrowing> {
  if (object.kind !== "TABLE")
    return { rules: [], conflicts: [], needsTrust: false, readsCopy: false, unguardedFiles: null };
  const { db } = context.services;
  const rules = await rulesOn(db, caller, object);
  const schemas = await branchSchemas(db, object.id);
  const asCaller = { ...context, caller };
  return {
    rules: toRules(rules, context.time),
    conflicts: conflictsIn(rules, schemas.get(MAIN)?.fields ?? []),
    needsTrust: needsTrust(asCaller, object),
    readsCopy: await readsCopy(asCaller, { object }),
    unguardedFiles: await unguardedFiles(context, object.id),
  };
}

/** A user of the identity provider is taken to have the groups that they had when last seen. */
export async function explainAccess(
  context: CatalogContext,
  { user, resource, access }: ExplainAccessRequest,
): Promise<ExplainAccessResponse> {
  demandPrivilege(context, "AUDIT");
  checkAccessFits(resource, access);
  if (access === "ALL") throw invalid("ALL stands for several accesses. Ask about one of them at a time.");
  // An auditor may know every name, so is told that one is missing as an administrator is.
  const knowsAll = { ...context, caller: { ...context.caller, admin: true } };
  const resolved = await resolveResource(knowsAll, resource, access, { includeHiveOnly: true });
  const question = { ...resolved, resource, access };
  const { caller, held, disabled, groupsUnseen } = await userAsLastSeen(context, user);
  const verdict = disabled
    ? denied(`User ${user} is disabled, so every request of theirs is refused.`)
    : await verdictOn(context, caller, question);
  const narrowing = await narrowingOf(context, caller, question);
  return { ...verdict, principals: [...caller.principals].sort(), held, groupsUnseen, ...narrowing };
}
