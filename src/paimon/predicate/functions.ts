import { invalid } from "../errors.ts";
import { quote } from "../json-object.ts";
import { compareText } from "../types/java-text.ts";
import type { Value } from "../value/codec.ts";
import { likeCost, likeMatcher, searchCost } from "./like.ts";

type Test = (value: Value | null) => boolean;

export interface LeafFunction {
  /** How many literals it takes. Any number, if absent. */
  readonly arity?: number;
  /** What it applies to. Any type, if absent. */
  readonly operand?: "text" | "array";
  /** Absent for array functions: only partition keys are ever tested here, and they are never arrays. */
  readonly compile?: (literals: readonly (Value | null)[]) => Test;
  /** Of testing a text of some length. Absent where that is no dearer than a comparison. */
  readonly cost?: (literals: readonly (Value | null)[]) => (length: number) => number;
}

/** Java puts NaN after every number, and -0.0 before 0.0. */
function compareFloats(a: number, b: number): number {
  if (Object.is(a, b)) return 0;
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) ? 1 : -1;
  return a < b || (a === b && Object.is(a, -0)) ? -1 : 1;
}

function compare(a: Value, b: Value): number {
  if (typeof a === "string" && typeof b === "string") return compareText(a, b);
  if (typeof a === "number" && typeof b === "number") return compareFloats(a, b);
  return a === b ? 0 : a < b ? -1 : 1;
}

function comparison(accepts: (order: number) => boolean): LeafFunction {
  return {
    arity: 1,
    compile:
      ([literal = null]) =>
      (value) =>
        value !== null && literal !== null && accepts(compare(value, literal)),
  };
}

function between(inside: boolean): LeafFunction {
  return {
    arity: 2,
    compile:
      ([low = null, high = null]) =>
      (value) =>
        value !== null &&
        low !== null &&
        high !== null &&
        (compare(value, low) >= 0 && compare(value, high) <= 0) === inside,
  };
}

/** A Set takes -0 for 0, and Java does not. */
function setKey(value: Value | null): Value | null {
  return Object.is(value, -0) ? "-0" : value;
}

function membership(member: boolean): LeafFunction {
  return {
    compile: (literals) => {
      const set = new Set(literals.map(setKey));
      return (value) => value !== null && set.has(setKey(value)) === member && (member || !set.has(null));
    },
  };
}

function like(pattern: string): (text: string) => boolean {
  const matcher = likeMatcher(pattern);
  if (!matcher)
    throw invalid(`In the LIKE pattern ${quote(pattern)}, a backslash may only precede %, _ or a backslash.`);
  return matcher;
}

const TEXT_MATCHERS: Record<string, (pattern: string) => (text: string) => boolean> = {
  STARTS_WITH: (pattern) => (text) => text.startsWith(pattern),
  ENDS_WITH: (pattern) => (text) => text.endsWith(pattern),
  CONTAINS: (pattern) => (text) => text.includes(pattern),
  LIKE: like,
};

function textMatch(matcherOf: typeof like, wanted: boolean): LeafFunction {
  return {
    arity: 1,
    operand: "text",
    cost: ([pattern]) => (matcherOf === like ? likeCost(String(pattern)) : searchCost),
    compile: ([pattern]) => {
      const matcher = typeof pattern === "string" ? matcherOf(pattern) : undefined;
      return (value) => typeof value === "string" && matcher?.(value) === wanted;
    },
  };
}

/** What Java 2.1 can read. It writes IS_NAN too, but cannot read it back. */
export const LEAF_FUNCTIONS: ReadonlyMap<string, LeafFunction> = new Map<string, LeafFunction>([
  ["TRUE", { arity: 0, compile: () => () => true }],
  ["FALSE", { arity: 0, compile: () => () => false }],
  ["IS_NULL", { arity: 0, compile: () => (value) => value === null }],
  ["IS_NOT_NULL", { arity: 0, compile: () => (value) => value !== null }],
  ["EQUAL", comparison((order) => order === 0)],
  ["NOT_EQUAL", comparison((order) => order !== 0)],
  ["LESS_THAN", comparison((order) => order < 0)],
  ["LESS_OR_EQUAL", comparison((order) => order <= 0)],
  ["GREATER_THAN", comparison((order) => order > 0)],
  ["GREATER_OR_EQUAL", comparison((order) => order >= 0)],
  ["BETWEEN", between(true)],
  ["NOT_BETWEEN", between(false)],
  ["IN", membership(true)],
  ["NOT_IN", membership(false)],
  ...Object.entries(TEXT_MATCHERS).flatMap(([name, matcherOf]) => [
    [name, textMatch(matcherOf, true)] as const,
    [`NOT_${name}`, textMatch(matcherOf, false)] as const,
  ]),
  ["ARRAY_CONTAINS", { arity: 1, operand: "array" }],
  ["ARRAYS_OVERLAP", { operand: "array" }],
  ["ARRAY_CONTAINS_ALL", { operand: "array" }],
]);
