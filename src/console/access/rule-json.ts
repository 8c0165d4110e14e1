import { isNumber, LosslessNumber } from "lossless-json";
import { stringifyExact } from "../../client/encoding.ts";
import { OPERATORS } from "../../expression/operators.ts";
import {
  type Connective,
  columnValue,
  fixedText,
  joined,
  type LeafNode,
  leaf,
  NULL_TRANSFORM,
  type TransformNode,
} from "../../expression/tree.ts";
import { typedText, typedValue, typedValues } from "./typed-values.ts";

export interface Condition {
  readonly column: string;
  /** The column's SQL type. */
  readonly type: string;
  readonly operator: string;
  /** As typed. A list is separated by commas. */
  readonly value: string;
}

export function isText(type: string): boolean {
  return /^(STRING|VARCHAR|CHAR)\b/.test(type);
}

/** What does not fit the type is sent as text, for the server to refuse with its reason. */
function literal(typed: string, type: string): unknown {
  if (isText(type)) return typed;
  const text = typed.trim();
  if (/^(TINYINT|SMALLINT|INT|BIGINT|FLOAT|DOUBLE)\b/.test(type) && isNumber(text)) return new LosslessNumber(text);
  if (type.startsWith("BOOLEAN") && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return type.startsWith("TIMESTAMP") ? text.replace(" ", "T") : text;
}

function leafOf({ column, type, operator, value }: Condition): LeafNode {
  const count = OPERATORS.get(operator)?.values ?? "one";
  const typed = count === "none" ? [] : count === "list" ? typedValues(value) : [typedValue(value)];
  const literals = typed.map((text) => literal(text, type));
  return leaf(columnValue(column), operator, literals);
}

export function predicateJson(conditions: readonly Condition[], connective: Connective): string {
  return stringifyExact(joined(connective, conditions.map(leafOf)));
}

interface Mask {
  readonly label: string;
  readonly textOnly?: true;
  /** What the form asks for besides the column. */
  readonly parameter?: {
    readonly label: string;
    readonly type: "text" | "number" | "column";
    readonly initial?: string;
  };
  transform(column: string, parameter: string): TransformNode;
}

export const MASKS = new Map<string, Mask>([
  ["null", { label: "Null", transform: () => NULL_TRANSFORM }],
  [
    "text",
    {
      label: "A fixed text",
      textOnly: true,
      parameter: { label: "Text", type: "text", initial: "****" },
      transform: (_, text) => fixedText(typedText(text)),
    },
  ],
  [
    "start",
    {
      label: "Only its first characters",
      textOnly: true,
      parameter: { label: "Characters", type: "number", initial: "4" },
      transform: (name, length) => ({ name: "SUBSTRING", inputs: [{ name }, 1, Number(length)] }),
    },
  ],
  [
    "column",
    {
      label: "Another column's value",
      parameter: { label: "Other column", type: "column" },
      transform: (_, name) => columnValue(name),
    },
  ],
]);

export function maskJson(kind: string, column: string, parameter: string): string {
  return stringifyExact(MASKS.get(kind)?.transform(column, parameter));
}
