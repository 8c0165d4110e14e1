import { isLosslessNumber, parse } from "lossless-json";
import { OPERATORS } from "./operators.ts";
import { flinkString, qualified } from "./quoting.ts";
import type { ColumnRef, PredicateNode, TransformNode } from "./tree.ts";

/** The server has checked the rule, so any object in it is the node that belongs in its place. */
function isNode<Node>(value: unknown): value is Node {
  return typeof value === "object" && value !== null && !isLosslessNumber(value);
}

function operand(value: unknown): string {
  if (typeof value === "string") return flinkString(value);
  return isNode<Partial<ColumnRef>>(value)
    ? qualified(value.name ?? "")
    : String(value).replace(/^(null|true|false)$/, (word) => word.toUpperCase());
}

function transformText({ name, fieldRef, path = [], inputs, type, trimFlag, direction }: TransformNode): string {
  if (inputs) return `${name}(${[...inputs.map(operand), trimFlag ?? direction].filter(Boolean).join(", ")})`;
  if (!fieldRef) return name;
  const column = qualified(fieldRef.name, ...path);
  return name.endsWith("FIELD_REF") ? column : `${name}(${column}${typeof type === "string" ? ` AS ${type}` : ""})`;
}

function predicateText(node: PredicateNode, nested = false): string {
  if (node.kind === "COMPOUND") {
    const text = node.children.map((child) => predicateText(child, true)).join(` ${node.function} `);
    return nested ? `(${text})` : text;
  }
  const { transform, function: name, literals } = node;
  if (name === "TRUE" || name === "FALSE") return name;
  const operator = OPERATORS.get(name);
  const values = literals.map(operand).join(name.endsWith("BETWEEN") ? " AND " : ", ");
  return [
    transformText(transform),
    operator?.sql ?? name.replaceAll("_", " "),
    operator?.values === "list" ? `(${values})` : values,
  ]
    .join(" ")
    .trimEnd();
}

/** A filter's predicate or a mask's transform, in the manner of SQL. */
export function ruleText(json: string): string {
  const rule = parse(json);
  if (!isNode<PredicateNode | TransformNode>(rule)) return operand(rule);
  return "kind" in rule ? predicateText(rule) : transformText(rule);
}
