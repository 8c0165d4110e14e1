import type { Database } from "../../db/database.ts";
import { type CatalogError, invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import type { Field } from "../../paimon/types/data-type.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { branchSchemas, hasQueryAuth, QUERY_AUTH } from "../state/policies/branch-schemas.ts";
import { type ColumnLimit, columnLimitsOn, permits } from "../state/policies/column-limits.ts";
import { maskedColumns } from "../state/policies/masked-columns.ts";
import { bindPolicy, describePolicy, policiesOn, type StoredPolicy } from "../state/policies/policy.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import type { Change } from "./intent.ts";

/** What a change does to the names of one branch's columns. */
interface Transition {
  readonly fields: readonly Field[];
  /** The new name of each present column; undefined for one that goes. */
  readonly successors: ReadonlyMap<string, string | undefined>;
  /** Columns that were dropped, and come back with their data in a schema from the past. */
  readonly revived: readonly string[];
  /** The column names of the branches that it leaves as they are. */
  readonly elsewhere: ReadonlySet<string>;
  refuse(why: string): CatalogError;
}

/** Where the new schema descends from the present one, field ids tell which column is which. Otherwise names do. */
function trace(
  held: TableState,
  fields: readonly Field[],
  sameLine: boolean,
): Pick<Transition, "successors" | "revived"> {
  const before = schemaOf(held.branch);
  const identity = ({ id, name }: Field): number | string => (sameLine ? id : name);
  const names = new Map(fields.map((field) => [identity(field), field.name]));
  const present = new Set(before.fields.map(({ id }) => id));
  return {
    successors: new Map(before.fields.map((field) => [field.name, names.get(identity(field))])),
    revived: fields
      .filter(({ id }) => sameLine && id <= before.highestFieldId && !present.has(id))
      .map(({ name }) => name),
  };
}

function checkPolicy(policy: StoredPolicy, { fields, successors, refuse }: Transition): void {
  const broken = (why: string): CatalogError =>
    refuse(`it would break ${describePolicy(policy)}. ${why} Replace or drop that policy first.`);
  const moved = bindPolicy(policy, fields, broken).columns.find((name) => successors.get(name) !== name);
  if (moved !== undefined) throw broken(`${quote(moved)} would be another column.`);
}

/** The names that show and hide the same columns afterwards. A name stays for as long as another branch uses it. */
function relist(limit: ColumnLimit, { successors, revived, elsewhere, refuse }: Transition): ColumnLimit {
  const { principal, excludes } = limit;
  const kept = limit.names.flatMap((name) => {
    const successor = successors.has(name) ? successors.get(name) : name;
    return [...(elsewhere.has(name) ? [name] : []), ...(successor === undefined ? [] : [successor])];
  });
  // Nothing records whether a dropped column was excluded, so one that comes back is.
  const names = [...new Set([...kept, ...(excludes ? revived : [])])];
  if (names.length === 0 && !excludes) {
    throw refuse(`it would leave the grant to ${principal} without a column. Revoke that grant first.`);
  }
  // A list cannot be empty, and deleting the grant would take away the access that it gives.
  const next = { principal, excludes, names: names.length > 0 ? names : limit.names };

  const [before, after] = [permits(limit), permits(next)];
  const unchanged = [...elsewhere].map((name) => [name, name] as const);
  for (const [from, to] of [...successors, ...unchanged]) {
    if (to === undefined || before(from) === after(to)) continue;
    throw refuse(
      `the grant to ${principal} would have to both show and hide the name ${quote(to)}. Choose another name, or change that grant first.`,
    );
  }
  return next;
}

/**
 * Refuses a change after which engines would not ask for the table's policies on some branch, or a policy would not
 * fit.
 * @returns The change, extended so that column grants follow their columns in the same transaction.
 */
export async function guardPolicies(db: Database, held: TableState, change: Change): Promise<Change> {
  const effect = change.effects.find((candidate) => candidate.do === "setSchema" || candidate.do === "addBranch");
  if (!effect) return change;
  const { id } = held.table;
  const [limits, policies, masked] = await Promise.all([
    columnLimitsOn(db, id),
    policiesOn(db, id),
    maskedColumns(db, id),
  ]);
  if (limits.length === 0 && policies.length === 0 && masked.length === 0) return change;

  const resource = resourceOf(held);
  const isNew = effect.do === "addBranch";
  const action = isNew ? `create branch ${effect.name} of` : "change";
  const refuse = (why: string): CatalogError => invalid(`Cannot ${action} table ${resource.name}: ${why}`, resource);
  if (!hasQueryAuth(effect.schema)) {
    const wayOut = isNew ? "Branch from a tag that was made with that option" : "Keep the option";
    throw refuse(
      `without ${QUERY_AUTH}, engines would ignore its policies and column grants. ${wayOut}, or remove those first.`,
    );
  }

  const { fields } = effect.schema;
  const others = [...(await branchSchemas(db, held.table.id))].filter(([name]) => isNew || name !== held.branch.name);
  const elsewhere = new Set(others.flatMap(([, schema]) => schema.fields.map(({ name }) => name)));
  const sameLine = !change.renumbered && !change.effects.some((other) => other.do === "forward");
  const transition = { fields, elsewhere, refuse, ...trace(held, fields, sameLine) };

  for (const policy of policies) checkPolicy(policy, transition);
  const moved = masked.find((name) => transition.successors.get(name) !== name);
  if (moved !== undefined) throw refuse(`column ${quote(moved)} is masked by a function. Unbind that first.`);
  const relisted = limits.flatMap((limit) => {
    const next = relist(limit, transition);
    const same = next.names.length === limit.names.length && next.names.every((name, at) => name === limit.names[at]);
    return same ? [] : [next];
  });
  if (relisted.length === 0) return change;
  return {
    ...change,
    effects: [...change.effects, { do: "relistColumns", branchId: effect.branchId, limits: relisted }],
  };
}
