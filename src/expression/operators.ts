export interface Operator {
  readonly sql: string;
  /** How many values follow it. */
  readonly values: "none" | "one" | "list";
  readonly textOnly?: true;
}

/** Paimon's name for each of SQL's comparison signs. */
export const COMPARISON_SIGNS: ReadonlyMap<string, string> = new Map([
  ["=", "EQUAL"],
  ["<>", "NOT_EQUAL"],
  ["<", "LESS_THAN"],
  ["<=", "LESS_OR_EQUAL"],
  [">", "GREATER_THAN"],
  [">=", "GREATER_OR_EQUAL"],
]);

/** By Paimon's name, in the order that a form offers them. */
export const OPERATORS: ReadonlyMap<string, Operator> = new Map<string, Operator>([
  ...[...COMPARISON_SIGNS].map(([sql, name]): [string, Operator] => [name, { sql, values: "one" }]),
  ["IN", { sql: "IN", values: "list" }],
  ["NOT_IN", { sql: "NOT IN", values: "list" }],
  ["STARTS_WITH", { sql: "STARTS WITH", values: "one", textOnly: true }],
  ["ENDS_WITH", { sql: "ENDS WITH", values: "one", textOnly: true }],
  ["CONTAINS", { sql: "CONTAINS", values: "one", textOnly: true }],
  ["IS_NULL", { sql: "IS NULL", values: "none" }],
  ["IS_NOT_NULL", { sql: "IS NOT NULL", values: "none" }],
]);
