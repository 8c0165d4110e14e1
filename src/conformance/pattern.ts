import { stringifyExact } from "../client/encoding.ts";

/** Stands in a pattern for every value that passes a test. */
export class Rule {
  constructor(
    readonly description: string,
    readonly accepts: (value: unknown) => boolean,
  ) {}
}

export interface Mismatch {
  /** The keys and indexes that lead to the value. */
  readonly path: readonly string[];
  readonly expected: string;
  readonly actual: unknown;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function describe(pattern: unknown): string {
  if (pattern instanceof Rule) return pattern.description;
  if (Array.isArray(pattern)) return `[${pattern.map(describe).join(", ")}]`;
  if (!isObject(pattern)) return stringifyExact(pattern);
  const members = Object.entries(pattern).map(([key, member]) => `${key}: ${describe(member)}`);
  return members.length > 0 ? `{${members.join(", ")}}` : "an object";
}

/**
 * The first place where a value departs from a pattern. An object may have keys that the pattern lacks, since clients
 * ignore those; a list has exactly the pattern's items, in order.
 */
export function mismatch(actual: unknown, pattern: unknown, path: readonly string[] = []): Mismatch | undefined {
  const unless = (fits: boolean): Mismatch | undefined =>
    fits ? undefined : { path, expected: describe(pattern), actual };
  if (pattern instanceof Rule) return unless(pattern.accepts(actual));
  if (Array.isArray(pattern)) {
    if (!Array.isArray(actual) || actual.length !== pattern.length) return unless(false);
    return pattern.map((item, index) => mismatch(actual[index], item, [...path, String(index)])).find(Boolean);
  }
  if (!isObject(pattern)) return unless(actual === pattern);
  if (!isObject(actual)) return unless(false);
  return Object.entries(pattern)
    .map(([key, member]) => mismatch(actual[key], member, [...path, key]))
    .find(Boolean);
}

export const TEXT = new Rule("some text", (value) => typeof value === "string" && value !== "");
export const INTEGER = new Rule("an integer", (value) => typeof value === "bigint" || Number.isInteger(value));
export const ABSENT = new Rule("absent", (value) => value === undefined);
export const UNSET = new Rule("null or absent", (value) => value === undefined || value === null);
export const TEXT_MAP = new Rule(
  "an object of strings",
  (value) => isObject(value) && Object.values(value).every((member) => typeof member === "string"),
);

export function oneOf(...patterns: unknown[]): Rule {
  return new Rule(patterns.map(describe).join(" or "), (value) => patterns.some((one) => !mismatch(value, one)));
}

export function otherThan(pattern: unknown): Rule {
  return new Rule(`other than ${describe(pattern)}`, (value) => mismatch(value, pattern) !== undefined);
}

export function atLeast(least: number): Rule {
  return new Rule(`at least ${least}`, (value) => INTEGER.accepts(value) && Number(value) >= least);
}

export function including(...patterns: unknown[]): Rule {
  return new Rule(
    `a list that holds ${patterns.map(describe).join(", ")}`,
    (value) => Array.isArray(value) && patterns.every((one) => value.some((item) => !mismatch(item, one))),
  );
}

/** No item may fit two of the patterns. */
export function inAnyOrder(...patterns: unknown[]): Rule {
  return new Rule(
    `${describe(patterns)} in any order`,
    (value) => Array.isArray(value) && value.length === patterns.length && including(...patterns).accepts(value),
  );
}
