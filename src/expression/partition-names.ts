import type { PartitionSpec, StoredSchema } from "../generated/types.ts";
import { partitionValues } from "./partition-values.ts";
import { visible } from "./visible.ts";

/** Text that would be taken for something else is quoted: for no value, or for the start of the next key. */
export function valueText(value: string | null): string {
  if (value === null) return "NULL";
  return /^(NULL)?$|^"|\/[^/\n\r\u2028\u2029]*=/.test(value) ? `"${visible(value)}"` : visible(value);
}

function pairsOf(schema: StoredSchema): (spec: PartitionSpec) => { key: string; text: string }[] {
  const valuesOf = partitionValues(schema);
  return (spec) => {
    const values = valuesOf(spec);
    // An object puts keys that look like numbers first.
    return schema.partitionKeys.map((key) => ({ key: visible(key), text: valueText(values[key] ?? null) }));
  };
}

/** Names partitions for people, as `day=2026-03-02/region=NULL`. */
export function partitionTitle(schema: StoredSchema): (spec: PartitionSpec) => string {
  const pairs = pairsOf(schema);
  return (spec) =>
    pairs(spec)
      .map(({ key, text }) => `${key}=${text}`)
      .join("/");
}

const TERM = /(?:[^\s/"]|"[^"]*"?)+/g;

type Pair = ReturnType<ReturnType<typeof pairsOf>>[number];

function termTest(term: string, keys: readonly string[]): (pair: Pair) => boolean {
  const named = keys.find((key) => term.startsWith(`${key}=`));
  if (named === undefined) return ({ key, text }) => `${key}=${text}`.includes(term.replaceAll('"', ""));
  const wanted = term.slice(named.length + 1);
  const whole = /^"(.*)"$/.exec(wanted)?.[1];
  if (whole === undefined)
    return ({ key, text }) => key === named && text.replace(/^"/, "").startsWith(wanted.replace(/^"/, ""));
  return ({ key, text }) => key === named && (text === wanted || (whole !== "null" && text === visible(whole)));
}

/**
 * Matches partitions by their titles, in any letter case. Spaces and slashes part the terms, and each must match:
 * `key=text` a value that starts so, `key="text"` that very value, and other text any part of a key or a value.
 */
export function partitionSearch(words: string, schema: StoredSchema): (spec: PartitionSpec) => boolean {
  const pairs = pairsOf(schema);
  const keys = schema.partitionKeys.map((key) => visible(key).toLowerCase());
  const terms = words.toLowerCase().replaceAll(" = ", "=").match(TERM) ?? [];
  const tests = terms.map((term) => termTest(term, keys));
  return (spec) => {
    const lower = pairs(spec).map(({ key, text }) => ({ key: key.toLowerCase(), text: text.toLowerCase() }));
    return tests.every((test) => lower.some(test));
  };
}
