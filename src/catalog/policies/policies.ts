import { and, eq, getTableColumns, gt, ne, type SQL, sql } from "drizzle-orm";
import { beginEpoch } from "../../db/epoch.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { readPage } from "../../db/paging.ts";
import { policies } from "../../db/schema/grants.ts";
import type { CreatePolicyRequest, DropPolicyRequest, Policy, PolicyType } from "../../generated/types.ts";
import { alreadyExists, type ErrorResource, invalid, notFound } from "../../paimon/errors.ts";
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

/** The policy as it is stored. Clients refuse to list one that is too long, so the limit holds for that form too. */
function canonical(policy: StoredPolicy, schemas: BranchSchemas): BoundPolicy {
  const bound = bindOn(schemas, MAIN, policy);
  for (const branch of schemas.keys()) if (branch !== MAIN) bindOn(schemas, branch, policy);
  if ([policy, bound].every(({ rule }) => utf8.encode(rule).length <= MAX_RULE_BYTES)) return bound;
  throw invalid(
    `A policy may be at most ${MAX_RULE_BYTES} bytes long, its columns' types included.`,
    policyResource(policy),
  );
}

/**
 * Refuses a mask that clashes with another of the same principal, since it could never be read. Whether two principals
 * meet in one reader is known only when that reader asks.
 */
function checkBeside(policy: BoundPolicy, siblings: readonly StoredPolicy[], schemas: BranchSchemas): void {
  const resource = policyResource(policy);
  if (siblings.some(({ column }) => column === policy.column)) {
    throw alreadyExists(
      resource.type,
      resource.name,
      `The table already has ${describePolicy(policy)}. Drop it first.`,
    );
  }
  const conflict = maskConflict([policy, ...siblings.map((sibling) => bindOn(schemas, MAIN, sibling))]);
  if (conflict)
    throw invalid(`Engines would refuse to read: ${conflict}. Use only unmasked columns in a mask.`, resource);
}

export async function createPolicy(
  context: CatalogContext,
  ref: TableRef,
  request: CreatePolicyRequest,
): Promise<void> {
  const policy = requested(request);
  const { principal, column } = policy;
  const state = await openToManage(context, ref);
  const tableId = state.table.id;
  await attachPolicy(context, state, principal, async (schemas) => {
    const bound = canonical(policy, schemas);
    checkBeside(bound, await policiesOn(context.services.db, tableId, eq(policies.principal, principal)), schemas);
    return async (tx) => {
      await beginEpoch(tx);
      await requirePrincipal(tx, principal);
      await tx.insert(policies).values({ tableId, principal, onColumn: stringifyJson(column), rule: bound.rule });
      await audit(tx, auditEntry(context, resourceOf(state), { policy: policyResource(policy).name }));
    };
  });
}

export async function dropPolicy(context: CatalogContext, ref: TableRef, request: DropPolicyRequest): Promise<void> {
  const { type, principal, column = null } = request;
  if ((type === "ROW_FILTER") !== (column === null)) throw invalid('A "column" is given for a mask, and only then.');
  const state = await openToManage(context, ref);
  const { name } = policyResource({ principal, column });
  await context.services.db.transaction(async (tx) => {
    await beginEpoch(tx);
    const dropped = await tx
      .delete(policies)
      .where(and(eq(policies.tableId, state.table.id), matching(request)))
      .returning({ principal: policies.principal });
    if (dropped.length === 0) throw notFound("POLICY", name);
    await audit(tx, auditEntry(context, resourceOf(state), { policy: name }));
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

export async function listPolicies(context: CatalogContext, ref: TableRef, query: PolicyQuery): Promise<Page<Policy>> {
  const { db } = context.services;
  if (query.column !== undefined && query.type !== "COLUMN_MASKING") {
    throw invalid('The filter "column" needs the type COLUMN_MASKING.');
  }
  const { database, object } = await openToManage(context, ref);
  if (query.principal !== undefined) await requirePrincipal(db, query.principal);
  const resource = { type: "TABLE", database: database.name, table: object.name } as const;
  const key = sql<string>`${policies.principal} || ' ' || ${policies.onColumn}`;
  return readPage(
    query,
    (after, limit) =>
      db
        .select({ key, ...getTableColumns(policies) })
        .from(policies)
        .where(and(eq(policies.tableId, object.id), matching(query), gt(key, after)))
        .orderBy(key)
        .limit(limit),
    (row) => {
      const { principal, column, rule } = fromRow(row);
      return column === null
        ? { resource, principal, rowFilter: { predicate: rule } }
        : { resource, principal, columnMask: { onColumn: column, transform: rule } };
    },
  );
}
