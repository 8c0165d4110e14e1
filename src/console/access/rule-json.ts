import { isNumber, LosslessNumber } from "lossless-json";
import { stringifyExact } from "../../client/encoding.ts";
import { OPERATORS } from "../../client/rule-text.ts";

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

function leaf({ column, type, operator, value }: Condition): object {
  const typed = { none: [], one: [value], list: value.split(",").map((item) => item.trim()) }[
    OPERATORS.get(operator)?.values ?? "one"
  ];
  return {
    kind: "LEAF",
    transform: { name: "FIELD_REF", fieldRef: { name: column } },
    function: operator,
    literals: typed.map((text) => literal(text, type)),
  };
}

export function predicateJson(conditions: readonly Condition[], join: string): string {
  const children = conditions.map(leaf);
  return stringifyExact(children.length === 1 ? children[0] : { kind: "COMPOUND", function: join, children });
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
  transform(column: string, parameter: string): object;
}

export const MASKS = new Map<string, Mask>([
  ["null", { label: "Null", transform: () => ({ name: "NULL" }) }],
  [
    "text",
    {
      label: "A fixed text",
      textOnly: true,
      parameter: { label: "Text", type: "text", initial: "****" },
      transform: (_, text) => ({ name: "CONCAT", inputs: [text] }),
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
      transform: (_, name) => ({ name: "FIELD_REF", fieldRef: { name } }),
    },
  ],
]);
