import { inArray } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { holds, isLive } from "../../access/rights.ts";
import { policies } from "../../db/schema/grants.ts";
import type { AuthTableQueryResponse } from "../../generated/types.ts";
import { type CatalogError, forbidden } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { openTable } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { refusal, resourceOf } from "../core/objects/guard.ts";
import { reload } from "../state/lookup.ts";
import { type ColumnLimit, columnLimitsOn, permits } from "../state/policies/column-limits.ts";
import { maskedColumns } from "../state/policies/masked-columns.ts";
import { bindPolicy, describePolicy, maskConflict, policiesOn, type StoredPolicy } from "../state/policies/policy.ts";
import type { TableRef } from "../state/ref.ts";
import { schemaOf, type TableState } from "../state/table.ts";

/** A read may select these besides the schema's columns. They say nothing of a row's values. */
const SYSTEM_COLUMNS = ["_ROW_ID", "_SEQUENCE_NUMBER", "_VALUE_KIND", "_LEVEL", "rowkind"];

interface Rules {
  readonly limits: readonly ColumnLimit[];
  readonly held: readonly StoredPolicy[];
  /** Columns that a function masks from the caller. */
  readonly masked: readonly string[];
  /** The branch as it was when the policies were read. */
  readonly state: TableState;
}

async function rulesOfCaller(context: CatalogContext, state: TableState): Promise<Rules> {
  const { services, caller, time } = context;
  const seesAll = caller.admin || caller.principals.includes(state.object.owner);
  const [all, held, masked] = await Promise.all([
    columnLimitsOn(services.db, state.table.id, caller.principals),
    policiesOn(services.db, state.table.id, inArray(policies.principal, [...caller.principals])),
    seesAll ? [] : maskedColumns(services.db, state.table.id),
  ]);
  const limits = all.filter((limit) => isLive(limit, time));
  // The column grant that admitted the caller may just have been revoked, which must not lift its limit.
  if (limits.length === 0 && !holds(context, state.object, "SELECT"))
    throw refusal(context, "SELECT", resourceOf(state));
  if (limits.length === 0) return { limits, held, masked, state };
  // A rename changes the schema and the grants together, and neither may be read without the other.
  const after = await reload(services, state);
  return after.branch.definition === state.branch.definition
    ? { limits, held, masked, state }
    : rulesOfCaller(context, after);
}

/**
 * What the engine must apply to the caller's read. A policy that cannot be applied refuses the read, and is never left
 * out.
 * @param select The top-level columns to be read; all of them if absent.
 */
export async function authorizeQuery(
  context: CatalogContext,
  ref: TableRef,
  select: readonly string[] | null | undefined,
): Promise<AuthTableQueryResponse> {
  const { limits, held, masked, state } = await rulesOfCaller(context, await openTable(context, ref, "select"));
  if (limits.length === 0 && held.length === 0 && masked.length === 0) return {};
  const resource = resourceOf(state);
  const refuse = (why: string): CatalogError =>
    forbidden(`User ${displayName(context.caller.user)} cannot read table ${resource.name}: ${why}`, resource);

  const { fields } = schemaOf(state.branch);
  const current = new Set(fields.map(({ name }) => name));
  const selected = select?.filter((name) => current.has(name) || !SYSTEM_COLUMNS.includes(name)) ?? [...current];
  // Time travel reads by an older schema, in which a hidden or masked column may have had any other name.
  const guardsColumns = limits.length > 0 || masked.length > 0 || held.some(({ column }) => column !== null);
  const former = guardsColumns ? selected.find((name) => !current.has(name)) : undefined;
  if (former !== undefined) throw refuse(`${quote(former)} is not one of its present columns. Leave it out.`);
  for (const limit of limits) {
    const permitted = permits(limit);
    const hidden = selected.find((name) => !permitted(name));
    if (hidden !== undefined)
      throw refuse(`the grant to ${limit.principal} hides column ${quote(hidden)}. Leave it out.`);
  }

  const bound = held.map((policy) =>
    bindPolicy(policy, fields, (why) =>
      refuse(`${describePolicy(policy)} no longer fits, and must be replaced. ${why}`),
    ),
  );
  const exposed = [...selected, ...bound.flatMap(({ column, columns }) => (column === null ? [] : columns))];
  const covered = exposed.find((name) => masked.includes(name));
  if (covered !== undefined)
    throw refuse(`column ${quote(covered)} is masked by a function that this engine cannot run. Leave it out.`);
  const conflict = maskConflict(bound);
  if (conflict) throw refuse(`${conflict}. One of the two must be dropped.`);
  const filter = bound.flatMap(({ column, rule }) => (column === null ? [rule] : []));
  const masks = bound.flatMap(({ column, rule }) => (column === null ? [] : [[column, rule] as const]));
  // Java takes even an empty list for a restriction.
  return {
    ...(filter.length > 0 && { filter }),
    ...(masks.length > 0 && { columnMasking: Object.fromEntries(masks) }),
  };
}

/** The columns of which the caller may read every value as it is. */
export async function readableInClear(context: CatalogContext, opened: TableState): Promise<Set<string>> {
  const { limits, held, masked, state } = await rulesOfCaller(context, opened);
  if (held.some(({ column }) => column === null)) return new Set();
  const hidden = new Set([...masked, ...held.map(({ column }) => column)]);
  const tests = limits.map(permits);
  const names = schemaOf(state.branch).fields.map(({ name }) => name);
  return new Set(names.filter((name) => !hidden.has(name) && tests.every((permitted) => permitted(name))));
}
