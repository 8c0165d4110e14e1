import { isLosslessNumber, parse } from "lossless-json";
import { flinkString, qualified } from "./names.ts";

/** By Paimon's name: how SQL spells it, and how many values it takes. */
export const OPERATORS = new Map<string, { sql: string; values: "none" | "one" | "list"; textOnly?: true }>([
  ["EQUAL", { sql: "=", values: "one" }],
  ["NOT_EQUAL", { sql: "<>", values: "one" }],
  ["LESS_THAN", { sql: "<", values: "one" }],
  ["LESS_OR_EQUAL", { sql: "<=", values: "one" }],
  ["GREATER_THAN", { sql: ">", values: "one" }],
  ["GREATER_OR_EQUAL", { sql: ">=", values: "one" }],
  ["IN", { sql: "IN", values: "list" }],
  ["NOT_IN", { sql: "NOT IN", values: "list" }],
  ["STARTS_WITH", { sql: "STARTS WITH", values: "one", textOnly: true }],
  ["ENDS_WITH", { sql: "ENDS WITH", values: "one", textOnly: true }],
  ["CONTAINS", { sql: "CONTAINS", values: "one", textOnly: true }],
  ["IS_NULL", { sql: "IS NULL", values: "none" }],
  ["IS_NOT_NULL", { sql: "IS NOT NULL", values: "none" }],
]);

/** A predicate, a transform or a reference to a column, as the server has checked it. */
interface RuleNode {
  readonly kind?: string;
  readonly function?: string;
  readonly children?: unknown[];
  readonly transform?: unknown;
  readonly literals?: unknown[];
  readonly name?: string;
  readonly fieldRef?: { name: string };
  readonly path?: string[];
  readonly inputs?: unknown[];
  readonly type?: unknown;
  readonly trimFlag?: string;
  readonly direction?: string;
}

function isNode(value: unknown): value is RuleNode {
  return typeof value === "object" && value !== null && !isLosslessNumber(value);
}

function operand(value: unknown): string {
  if (typeof value === "string") return flinkString(value);
  return isNode(value)
    ? qualified(value.name ?? "")
    : String(value).replace(/^(null|true|false)$/, (word) => word.toUpperCase());
}

function transformText({ name = "", fieldRef, path = [], inputs, type, trimFlag, direction }: RuleNode): string {
  if (inputs) return `${name}(${[...inputs.map(operand), trimFlag ?? direction].filter(Boolean).join(", ")})`;
  if (!fieldRef) return name;
  const column = qualified(fieldRef.name, ...path);
  return name.endsWith("FIELD_REF") ? column : `${name}(${column}${typeof type === "string" ? ` AS ${type}` : ""})`;
}

function nodeText(node: unknown, nested = false): string {
  if (!isNode(node)) return operand(node);
  const { kind, function: name = "", children = [], literals = [] } = node;
  if (kind === "COMPOUND") {
    const text = children.map((child) => nodeText(child, true)).join(` ${name} `);
    return nested ? `(${text})` : text;
  }
  if (kind !== "LEAF") return transformText(node);
  if (name === "TRUE" || name === "FALSE") return name;
  const operator = OPERATORS.get(name);
  const values = literals.map(operand).join(name.endsWith("BETWEEN") ? " AND " : ", ");
  return [
    nodeText(node.transform),
    operator?.sql ?? name.replaceAll("_", " "),
    operator?.values === "list" ? `(${values})` : values,
  ]
    .join(" ")
    .trimEnd();
}

/** A filter's predicate or a mask's transform, in the manner of SQL. */
export function ruleText(json: string): string {
  return nodeText(parse(json));
}
