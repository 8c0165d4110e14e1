import { and, eq, getTableColumns, gt, ne, type SQL, sql } from "drizzle-orm";
import { beginEpoch } from "../../db/epoch.ts";
import { bytesOf, readLargePage } from "../../db/large-pages.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { policies } from "../../db/schema/grants.ts";
import { ruleText } from "../../expression/text.ts";
import type {
  CreatePolicyRequest,
  DropPolicyRequest,
  Policy,
  PolicyType,
  ReplacePolicyRequest,
} from "../../generated/types.ts";
import { alreadyExists, type CatalogError, type ErrorResource, invalid, notFound } from "../../paimon/errors.ts";
import { stringifyJson, utf8 } from "../../paimon/json.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { requirePrincipal } from "../core/principals.ts";
import type { BranchSchemas } from "../state/policies/branch-schemas.ts";
import {
  type BoundPolicy,
  bindPolicy,
  describePolicy,
  fromRow,
  maskConflict,
  type PolicyKey,
  policiesOn,
  type StoredPolicy,
} from "../state/policies/policy.ts";
import type { TableRef } from "../state/ref.ts";
import { attachPolicy, openToManage } from "./attach.ts";

const MAX_RULE_BYTES = 61_440;
const AUDITED_CHARACTERS = 500;
const ROW_FILTER = stringifyJson(null);

function policyResource({ principal, column }: PolicyKey): ErrorResource {
  return {
    type: "POLICY",
    name: column === null ? `ROW_FILTER:${principal}` : `COLUMN_MASKING:${principal}:${column}`,
  };
}

function requested({ principal, rowFilter, columnMask }: CreatePolicyRequest): StoredPolicy {
  if (rowFilter && !columnMask) return { principal, column: null, rule: rowFilter.predicate };
  if (columnMask && !rowFilter) return { principal, column: columnMask.onColumn, rule: columnMask.transform };
  throw invalid('A policy needs exactly one of "rowFilter" and "columnMask".');
}

function bindOn(schemas: BranchSchemas, branch: string, policy: StoredPolicy): BoundPolicy {
  const where = branch === MAIN ? "" : `A policy must fit every branch, and this does not fit ${branch}. `;
  return bindPolicy(policy, schemas.get(branch)?.fields ?? [], (why) => invalid(where + why, policyResource(policy)));
}

function checkLength(policy: StoredPolicy): void {
  if (utf8.encode(policy.rule).length <= MAX_RULE_BYTES) return;
  throw invalid(
    `A policy may be at most ${MAX_RULE_BYTES} bytes long, its columns' types included.`,
    policyResource(policy),
  );
}

/** The policy as it is stored. Clients refuse to list one that is too long, so the limit holds for that form too. */
export function canonical(policy: StoredPolicy, schemas: BranchSchemas): BoundPolicy {
  checkLength(policy);
  const bound = bindOn(schemas, MAIN, policy);
  checkLength(bound);
  for (const branch of schemas.keys()) if (branch !== MAIN) bindOn(schemas, branch, policy);
  return bound;
}

/**
 * Refuses a mask that clashes with another of the same principal, since it could never be read. Whether two principals
 * meet in one reader is known only when that reader asks.
 */
export function checkBeside(policy: StoredPolicy, others: readonly StoredPolicy[], schemas: BranchSchemas): void {
  const conflict = maskConflict([policy, ...others].map((one) => bindOn(schemas, MAIN, one)));
  if (!conflict) return;
  const message = `Engines would refuse to read: ${conflict}. Use only unmasked columns in a mask.`;
  throw invalid(message, policyResource(policy));
}

function conflictOver(policy: PolicyKey, message: string): CatalogError {
  const { type, name } = policyResource(policy);
  return alreadyExists(type, name, message);
}

function isPolicy(tableId: string, { principal, column }: PolicyKey): SQL | undefined {
  return and(
    eq(policies.tableId, tableId),
    eq(policies.principal, principal),
    eq(policies.onColumn, stringifyJson(column)),
  );
}

export function auditedKey(policy: PolicyKey): object {
  return { policy: policyResource(policy).name, principal: policy.principal, column: policy.column ?? undefined };
}

export function auditedRule({ rule }: Pick<StoredPolicy, "rule">): string {
  const text = ruleText(rule);
  return text.length <= AUDITED_CHARACTERS ? text : `${text.slice(0, AUDITED_CHARACTERS - 1).toWellFormed()}…`;
}

/** @param expect Refuses the change, given what the principal has in that place now. */
async function storePolicy(
  context: CatalogContext,
  ref: TableRef,
  policy: StoredPolicy,
  expect: (present: StoredPolicy | undefined) => void,
): Promise<void> {
  const { principal, column } = policy;
  const state = await openToManage(context, ref);
  const tableId = state.table.id;
  await attachPolicy(context, state, principal, (schemas) => {
    const bound = canonical(policy, schemas);
    return async (tx) => {
      await beginEpoch(tx);
      await requirePrincipal(tx, principal);
      // A drop does not hold the table, so what is there is known only once the epoch has begun.
      const held = await policiesOn(tx, tableId, eq(policies.principal, principal));
      const present = held.find((one) => one.column === column);
      expect(present);
      checkBeside(
        bound,
        held.filter((one) => one !== present),
        schemas,
      );
      await (present
        ? tx.update(policies).set({ rule: bound.rule }).where(isPolicy(tableId, policy))
        : tx.insert(policies).values({ tableId, principal, onColumn: stringifyJson(column), rule: bound.rule }));
      const detail = { ...auditedKey(policy), rule: auditedRule(bound), replaced: present && auditedRule(present) };
      await audit(tx, auditEntry(context, resourceOf(state), detail));
    };
  });
}

export async function createPolicy(
  context: CatalogContext,
  ref: TableRef,
  request: CreatePolicyRequest,
): Promise<void> {
  const policy = requested(request);
  await storePolicy(context, ref, policy, (present) => {
    if (!present) return;
    const command = `lakeward policies ${policy.column === null ? "filter" : "mask"} --replace`;
    throw conflictOver(
      policy,
      `The table already has ${describePolicy(policy)}. Replace it in one step, with \`${command}\` or Edit in the console.`,
    );
  });
}

/** Every read gets the old rule or the new one. */
export async function replacePolicy(
  context: CatalogContext,
  ref: TableRef,
  request: ReplacePolicyRequest,
): Promise<void> {
  const policy = requested(request);
  await storePolicy(context, ref, policy, (present) => {
    const what = describePolicy(policy);
    if (!present)
      throw notFound("POLICY", policyResource(policy).name, `The table does not have ${what}. Add it instead.`);
    if (request.replaces === undefined || request.replaces === present.rule) return;
    throw conflictOver(policy, `Someone has changed ${what} since it was read. Read it again before replacing it.`);
  });
}

export async function dropPolicy(context: CatalogContext, ref: TableRef, request: DropPolicyRequest): Promise<void> {
  const { type, principal, column = null } = request;
  if ((type === "ROW_FILTER") !== (column === null)) throw invalid('A "column" is given for a mask, and only then.');
  const state = await openToManage(context, ref);
  const key = { principal, column };
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    const [dropped] = await tx.delete(policies).where(isPolicy(state.table.id, key)).returning();
    if (!dropped) throw notFound("POLICY", policyResource(key).name);
    await audit(tx, auditEntry(context, resourceOf(state), { ...auditedKey(key), dropped: auditedRule(dropped) }));
  });
}

export interface PolicyQuery extends PageRequest {
  readonly type?: PolicyType | undefined;
  readonly principal?: string | undefined;
  readonly column?: string | undefined;
}

function matching({ type, principal, column }: PolicyQuery): SQL | undefined {
  return and(
    type && (type === "ROW_FILTER" ? eq : ne)(policies.onColumn, ROW_FILTER),
    principal === undefined ? undefined : eq(policies.principal, principal),
    column === undefined ? undefined : eq(policies.onColumn, stringifyJson(column)),
  );
}

export function toPolicy(resource: Policy["resource"], { principal, column, rule }: StoredPolicy): Policy {
  return column === null
    ? { resource, principal, rowFilter: { predicate: rule } }
    : { resource, principal, columnMask: { onColumn: column, transform: rule } };
}

export async function listPolicies(context: CatalogContext, ref: TableRef, query: PolicyQuery): Promise<Page<Policy>> {
  const { db } = context.services;
  if (query.column !== undefined && query.type !== "COLUMN_MASKING") {
    throw invalid('The filter "column" needs the type COLUMN_MASKING.');
  }
  const { database, object } = await openToManage(context, ref);
  if (query.principal !== undefined) await requirePrincipal(db, query.principal);
  const resource = { type: "TABLE", database: database.name, table: object.name } as const;
  const key = sql<string>`${policies.principal} || ' ' || ${policies.onColumn}`;
  const rows = db
    .select({ key, ...getTableColumns(policies), bytes: bytesOf(policies.rule) })
    .from(policies)
    .where(and(eq(policies.tableId, object.id), matching(query), gt(key, query.pageToken ?? "")));
  return readLargePage(rows, key, query, (row) => toPolicy(resource, fromRow(row)));
}
