import { checkMaskHides } from "../../expression/own-mask.ts";
import { isSameRule, unbound } from "../../expression/same-rule.ts";
import { ExpressionError, parseFilter, parseMask } from "../../expression/sql.ts";
import { ruleText } from "../../expression/text.ts";
import { wholeUnits } from "../iceberg-text.ts";

// How the file spells what the API gives in other forms.

const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3_600, d: 86_400 };

/** The schema has checked its form. */
export function secondsOf(duration: string): number {
  return Number.parseInt(duration, 10) * (UNIT_SECONDS[duration.slice(-1)] ?? 0);
}

export function durationText(seconds: number): string {
  const { amount, unit } = wholeUnits(seconds);
  return `${amount}${unit[0]}`;
}

/** As the server prints it. Undefined for a day that does not exist, which `Date` would move into the next month. */
export function instantOf(text: string): string | undefined {
  const [time, day] = [new Date(text), text.slice(0, 10)];
  if (Number.isNaN(time.getTime()) || !new Date(day).toISOString().startsWith(day)) return undefined;
  return time.toISOString().replace(".000Z", "Z");
}

/** A mask on the column, or a row filter without one. Throws `ExpressionError`. */
export function ruleJson(text: string, column: string | undefined): string {
  if (text.trimStart().startsWith("{")) {
    try {
      return unbound(text);
    } catch {
      throw new ExpressionError("The rule begins with {, and is not valid JSON.");
    }
  }
  if (column === undefined) return parseFilter(text);
  const json = parseMask(text);
  checkMaskHides(json, column);
  return json;
}

/** As the command line prints it, if that reads back as the very same rule. Otherwise Paimon's JSON. */
export function exactRuleText(json: string, column: string | undefined): string {
  const text = ruleText(json);
  try {
    if (isSameRule(ruleJson(text, column), json)) return text;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
  }
  return unbound(json);
}

export function byCodeUnits(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Equal for equal data, whatever the order of its keys. */
export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a, sortingKeys) === JSON.stringify(b, sortingKeys);
}

function sortingKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => byCodeUnits(a, b)));
}

export function sortedSet<Item extends string>(items: Iterable<Item>): Item[] {
  return [...new Set(items)].sort();
}
