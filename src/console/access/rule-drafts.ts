import { isLosslessNumber, parse, stringify } from "lossless-json";
import { OPERATORS } from "../../expression/operators.ts";
import { flinkString } from "../../expression/quoting.ts";
import { ruleText } from "../../expression/text.ts";
import type { Connective, PredicateNode, TransformNode } from "../../expression/tree.ts";
import { type Condition, isText, MASKS, maskJson, predicateJson } from "./rule-json.ts";

// From a stored rule back to what a form shows. A draft is given only if saving it untouched would store the same rule.

function isNode<Node>(value: unknown): value is Node {
  return typeof value === "object" && value !== null && !isLosslessNumber(value) && !Array.isArray(value);
}

/** Without the order of keys, and the index and type that the server adds to each column. */
function essence(json: string): string | undefined {
  const plain = parse(json, (_, value) => {
    if (!isNode<Record<string, unknown>>(value)) return value;
    if ("index" in value) return { name: value.name };
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return stringify(plain);
}

/** A browser's fields drop or change line breaks. */
function survives(json: string, shown: readonly string[], rebuild: () => string): boolean {
  try {
    return !shown.some((text) => /\p{Cc}/u.test(text)) && essence(rebuild()) === essence(json);
  } catch {
    return false;
  }
}

export interface FilterDraft {
  readonly connective: Connective;
  readonly conditions: readonly Condition[];
}

export function filterDraft(json: string, types: ReadonlyMap<string, string>): FilterDraft | undefined {
  const root = parse(json);
  if (!isNode<PredicateNode>(root)) return undefined;
  const [connective, parts] = root.kind === "LEAF" ? ["AND" as const, [root]] : [root.function, root.children];
  const conditions = parts.flatMap((part) => {
    if (part.kind !== "LEAF" || !OPERATORS.has(part.function)) return [];
    const column = part.transform.fieldRef?.name ?? "";
    const type = types.get(column) ?? "";
    const value = part.literals.map((one) => (isText(type) ? flinkString(String(one)) : String(one))).join(", ");
    return [{ column, type, operator: part.function, value }];
  });
  const values = conditions.map(({ value }) => value);
  return survives(json, values, () => predicateJson(conditions, connective)) ? { connective, conditions } : undefined;
}

export interface MaskDraft {
  readonly kind: string;
  readonly parameter: string;
}

export function maskDraft(json: string, column: string): MaskDraft | undefined {
  const root = parse(json);
  if (!isNode<TransformNode>(root)) return undefined;
  const last = root.inputs?.at(-1) ?? 0;
  const parameter = root.fieldRef?.name ?? (typeof last === "string" ? flinkString(last) : String(last));
  // The form offers no column as its own mask, and no length below 1.
  if (root.fieldRef?.name === column || (root.name === "SUBSTRING" && Number(parameter) < 1)) return undefined;
  const kind = [...MASKS.keys()].find((one) => survives(json, [parameter], () => maskJson(one, column, parameter)));
  return kind === undefined ? undefined : { kind, parameter };
}

/** For a rule that the form cannot show: SQL if that says all of it, and else Paimon's JSON. */
export function textDraft(json: string, read: (text: string) => string): string {
  const text = ruleText(json);
  return survives(json, [text], () => read(text)) ? text : json;
}
