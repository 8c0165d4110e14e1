import { displayName, loadCaller, REREADS } from "../../access/caller.ts";
import { holds, isBoundByRules, isLive } from "../../access/rights.ts";
import type { Database } from "../../db/database.ts";
import { currentEpoch } from "../../db/epoch.ts";
import type { AuthTableQueryResponse } from "../../generated/types.ts";
import { type CatalogError, forbidden } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { openTable, readsCopy } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { maySelect, refusal, resourceOf } from "../core/objects/guard.ts";
import { reload } from "../state/lookup.ts";
import { permits } from "../state/policies/column-limits.ts";
import type { TableRef } from "../state/ref.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { bindRules, describeFunctionMask, isInClear, type Rules, rulesOn } from "./rules.ts";

/** A read may select these besides the schema's columns. They say nothing of a row's values. */
const SYSTEM_COLUMNS = ["_ROW_ID", "_SEQUENCE_NUMBER", "_VALUE_KIND", "_LEVEL", "rowkind"];

const OPENED_BEFORE_COPY =
  "they are now given a protected copy of it, and this session opened it before that, or sets query-auth.enabled. " +
  "Run REFRESH TABLE in Spark, or start a new session.";

/** The caller's rules, and the branch as it was when they were read. */
async function rulesWithSchema(context: CatalogContext, state: TableState): Promise<[Rules, TableState]> {
  const { services, caller } = context;
  const read = (db: Database): Promise<Rules> => rulesOn(db, caller, state.object);
  // Read one by one, a rule that is being exchanged for one of another kind could be missed together with that one.
  const rules = await (isBoundByRules(context, state.object)
    ? services.db.transaction(read, { isolationLevel: "repeatable read", accessMode: "read only" })
    : read(services.db));
  if (rules.limits.length === 0) return [rules, state];
  // A rename changes the schema and the grants together, and neither may be read without the other.
  const after = await reload(context.services, state);
  return after.branch.definition === state.branch.definition ? [rules, state] : rulesWithSchema(context, after);
}

/** The column grant that admitted the caller may just have been revoked, which must not lift its limit. */
function demandStillSelects(context: CatalogContext, { limits }: Rules, state: TableState): void {
  const byColumns = maySelect(context, state.object) && limits.some((limit) => isLive(limit, context.time));
  if (!byColumns && !holds(context, state.object, "SELECT")) throw refusal(context, "SELECT", resourceOf(state));
}

/** The rules of a caller who may select from the table, and the branch that they were read with. */
export async function rulesOfReader(
  context: CatalogContext,
  opened: TableState,
  rereads = 0,
): Promise<[Rules, TableState]> {
  const { services, caller } = context;
  const [rules, state] = await rulesWithSchema(context, opened);
  // The rules may have gone in one transaction with the access that let the caller in.
  const mayBeStale = rereads < REREADS && caller.job === undefined && isBoundByRules(context, state.object);
  const epoch = mayBeStale ? await currentEpoch(services) : context.epoch;
  if (epoch.id !== context.epoch.id) {
    const now = { ...(await loadCaller(services, epoch, caller.user, caller.claimedRoles)), trusted: caller.trusted };
    return rulesOfReader({ ...context, epoch, caller: now }, opened, rereads + 1);
  }
  demandStillSelects(context, rules, state);
  return [rules, state];
}

/**
 * What the engine must apply to the caller's read.
 * @param select The top-level columns to be read; all of them if absent.
 */
export async function authorizeQuery(
  context: CatalogContext,
  ref: TableRef,
  select: readonly string[] | null | undefined,
  isEngine = false,
): Promise<AuthTableQueryResponse> {
  const [rules, state] = await rulesOfReader(context, await openTable(context, ref, "authorize"));
  const { limits, policies, masked } = rules;
  if (limits.length === 0 && policies.length === 0 && masked.length === 0) return {};
  const resource = resourceOf(state);
  const refuse = (why: string): CatalogError =>
    forbidden(`User ${displayName(context.caller.user)} cannot read table ${resource.name}: ${why}`, resource);
  // A copy has an engine ask for no rules. One that asks has the table's own files open, or would mask values twice.
  if (isEngine && (await readsCopy(context, state))) throw refuse(OPENED_BEFORE_COPY);

  const { fields } = schemaOf(state.branch);
  const current = new Set(fields.map(({ name }) => name));
  const selected = select?.filter((name) => current.has(name) || !SYSTEM_COLUMNS.includes(name)) ?? [...current];
  // Time travel reads by an older schema, in which a hidden or masked column may have had any other name.
  const guardsColumns = limits.length > 0 || masked.length > 0 || policies.some(({ column }) => column !== null);
  const former = guardsColumns ? selected.find((name) => !current.has(name)) : undefined;
  if (former !== undefined) throw refuse(`${quote(former)} is not one of its present columns. Leave it out.`);
  for (const limit of limits) {
    const permitted = permits(limit);
    const hidden = selected.find((name) => !permitted(name));
    if (hidden === undefined) continue;
    const expired = isLive(limit, context.time) ? "" : " That grant has expired, and narrows until it is revoked.";
    throw refuse(`the grant to ${limit.principal} hides column ${quote(hidden)}. Leave it out.${expired}`);
  }
  const covered = selected.find((name) => masked.includes(name));
  if (covered !== undefined) throw refuse(`${describeFunctionMask(covered)}. Leave it out.`);

  const bound = bindRules(rules, fields, refuse);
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
  const [rules, state] = await rulesOfReader(context, opened);
  const names = schemaOf(state.branch).fields.map(({ name }) => name);
  return new Set(names.filter(isInClear(rules)));
}
