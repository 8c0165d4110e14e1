import { eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { objects } from "../../db/schema/objects.ts";
import { isSameRule } from "../../expression/same-rule.ts";
import type { AccessChange } from "../../generated/types.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import type { Context } from "../core/context.ts";
import { objectOf, type Target } from "../core/objects/guard.ts";
import { touched } from "../core/objects/write.ts";
import { parseExpiry } from "../permissions/expiry.ts";
import { auditedChange, checkedColumns } from "../permissions/grants.ts";
import { demandObject } from "../permissions/ownership.ts";
import { RESOURCE_TYPES } from "../permissions/resource.ts";
import { demandManaged, demandQueryAuth } from "../policies/attach.ts";
import { auditedKey, auditedRule, canonical } from "../policies/policies.ts";
import type { BranchSchemas } from "../state/policies/branch-schemas.ts";
import { checkColumnsExist } from "../state/policies/column-limits.ts";
import { describePolicy } from "../state/policies/policy.ts";
import type { Holdings } from "./holdings.ts";
import type { LockedTable, Placed } from "./targets.ts";

export type ObjectChange = Extract<AccessChange, Placed>;
type Of<Operation> = Extract<ObjectChange, { operation: Operation }>;

/** What one transaction has locked and read. */
export interface Batch {
  readonly context: Context;
  readonly tx: Database;
  readonly principals: ReadonlySet<string>;
  readonly tables: ReadonlyMap<string, LockedTable>;
  readonly holdings: Holdings;
}

export function addsRule(change: ObjectChange): boolean {
  return "rule" in change || "columns" in change;
}

/** Of a table whose engines would ask for its rules. */
export function schemasToRule({ tables }: Batch, target: Target): BranchSchemas {
  const table = tables.get(objectOf(target).id);
  if (!table || !("object" in target)) throw invalid("Only a table has policies and column grants.");
  demandManaged(target, table.external);
  demandQueryAuth(target, table.schemas);
  return table.schemas;
}

function editGrant(
  batch: Batch,
  target: Target,
  change: Of<"grantPermission" | "revokePermission">,
): object | undefined {
  const { resource, principal, access } = change;
  const key = { objectId: objectOf(target).id, scope: RESOURCE_TYPES[resource.type].scope, principal, access };
  const present = batch.holdings.grant(key);
  if (change.operation === "revokePermission") {
    batch.holdings.setGrant(key, undefined);
    return present && { principal, access, ...auditedChange(present, undefined) };
  }
  const list = checkedColumns(change);
  if (list) checkColumnsExist(list, schemasToRule(batch, target));
  // A file outlives its dates, and an expired column grant still narrows.
  const expiresAt = parseExpiry(change.expireTime, Number.NEGATIVE_INFINITY);
  const terms = { columns: list ? stringifyJson(change.columns) : null, expiresAt };
  batch.holdings.setGrant(key, terms);
  return { principal, access, ...auditedChange(present, terms) };
}

function editPolicy(batch: Batch, target: Target, change: Of<`${string}Policy`>): object | undefined {
  const { id } = objectOf(target);
  const key = { principal: change.principal, column: change.column ?? null };
  const held = batch.holdings.policiesOf(id, key.principal);
  const present = held.find(({ column }) => column === key.column);
  const others = held.filter((one) => one !== present);
  if (change.operation === "dropPolicy") {
    batch.holdings.setPolicies(id, key.principal, others);
    return present && { ...auditedKey(key), dropped: auditedRule(present) };
  }
  const bound = canonical({ ...key, rule: change.rule }, schemasToRule(batch, target));
  if (present && isSameRule(present.rule, bound.rule)) return undefined;
  if (present?.rule !== (change.operation === "replacePolicy" ? change.replaces : undefined))
    throw invalid(`Someone has changed ${describePolicy(key)} since it was read. Read it again.`);
  batch.holdings.setPolicies(id, key.principal, [...others, bound]);
  return { ...auditedKey(key), rule: auditedRule(bound), replaced: present && auditedRule(present) };
}

/** @returns The detail of its audit entry, or undefined if nothing has changed. */
export async function editObject(batch: Batch, target: Target, change: ObjectChange): Promise<object | undefined> {
  const { context, tx, principals } = batch;
  const { id, owner } = objectOf(target);
  const named = "principal" in change ? change.principal : "owner" in change ? change.owner : undefined;
  if (named !== undefined && !principals.has(named)) throw notFound("PRINCIPAL", named);
  if ("access" in change) return editGrant(batch, target, change);
  if ("principal" in change) return editPolicy(batch, target, change);
  demandObject(change.resource);
  const values = "owner" in change ? { owner: change.owner, ...touched(context) } : { protected: change.protected };
  await tx.update(objects).set(values).where(eq(objects.id, id));
  return "owner" in change ? { from: owner, to: change.owner } : values;
}
