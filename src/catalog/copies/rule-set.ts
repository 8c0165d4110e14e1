import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { isJsonObject } from "../../paimon/json-object.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { maySelectColumn, type Rules } from "../policies/rules.ts";
import { digest } from "../state/head.ts";
import type { ColumnList } from "../state/policies/column-limits.ts";

/** What some rules do, whoever's they are and in whatever order. Readers who have the same set share a copy. */
export interface RuleSet {
  /** Predicates and transforms are JSON, in which a column has only its name. */
  readonly filters: readonly string[];
  readonly masks: readonly (readonly [column: string, transform: string])[];
  readonly columns: ColumnList;
}

/** The columns that the names in a copy's rules stood for. */
export interface Basis {
  readonly columns: readonly (readonly [id: number, name: string])[];
  readonly partitionKeys: readonly string[];
}

/** A stored rule has each column's position and type as they were when it was made. */
function byNames(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(byNames);
  if (!isJsonObject(node) || Object.getPrototypeOf(node) !== Object.prototype) return node;
  if ("index" in node) return { name: node.name };
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, byNames(value)]));
}

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)].sort();

export function ruleSetOf(rules: Rules): RuleSet {
  const { limits, masked, policies } = rules;
  const isVisible = maySelectColumn(rules);
  const excludes = limits.every((limit) => limit.excludes);
  const names = [...masked, ...limits.flatMap((limit) => limit.names)].filter((name) => isVisible(name) !== excludes);
  const on = (column: string | null): string[] =>
    policies.filter((policy) => policy.column === column).map(({ rule }) => stringifyJson(byNames(parseStored(rule))));
  const maskedColumns = policies.flatMap(({ column }) => (column !== null && isVisible(column) ? [column] : []));
  return {
    filters: distinct(on(null)),
    masks: distinct(maskedColumns).flatMap((column) => on(column).map((transform) => [column, transform] as const)),
    columns: { excludes, names: distinct(names) },
  };
}

export function keyOfRules(rules: RuleSet): string {
  return digest(rules);
}

export function basisOf({ fields, partitionKeys }: StoredSchema): Basis {
  return { columns: fields.map(({ id, name }) => [id, name]), partitionKeys };
}

/**
 * False once a column has been dropped or renamed. The same rules could then hide what the copy's files show, so the
 * copy is not served, and one in another directory takes its place.
 */
export function fitsBasis(copy: { readonly basis: string }, { fields, partitionKeys }: StoredSchema): boolean {
  const basis = parseStored<Basis>(copy.basis);
  const names = new Map(fields.map(({ id, name }) => [id, name]));
  return (
    basis.columns.every(([id, name]) => names.get(id) === name) &&
    stringifyJson(basis.partitionKeys) === stringifyJson(partitionKeys)
  );
}
