import { type CatalogError, invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { likeMatcher } from "../../paimon/predicate/like.ts";
import type { Field } from "../../paimon/types/data-type.ts";
import { codecOf, type Value } from "../../paimon/value/codec.ts";
import { NULL_PARTITION } from "../hive/table.ts";

/** SQL's three values: undefined is unknown. */
type Truth = boolean | undefined;
type Test = (values: readonly string[]) => Truth;

interface Key {
  readonly name: string;
  text(values: readonly string[]): string | undefined;
  parse(text: string): Value | undefined;
}

const TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|<>|[<>!=]=|[\w.+:-]+|\S/gs;

const COMPARISONS = new Map<string, (order: number) => boolean>([
  ["=", (order) => order === 0],
  ["==", (order) => order === 0],
  ["<>", (order) => order !== 0],
  ["!=", (order) => order !== 0],
  ["<", (order) => order < 0],
  ["<=", (order) => order <= 0],
  [">", (order) => order > 0],
  [">=", (order) => order >= 0],
]);

function not(test: Test): Test {
  return (values) => {
    const truth = test(values);
    return truth === undefined ? undefined : !truth;
  };
}

/** @param decisive The value that settles it: true for OR, false for AND. */
function joined(decisive: boolean, tests: readonly Test[]): Test {
  return (values) => {
    let result: Truth = !decisive;
    for (const test of tests) {
      const truth = test(values);
      if (truth === decisive) return decisive;
      if (truth === undefined) result = undefined;
    }
    return result;
  };
}

/** Hive's filter on partition keys. Values are compared as their key's type, and a null matches only IS NULL. */
export function parseFilter(filter: string, fields: readonly Field[]): (values: readonly string[]) => boolean {
  const tokens = filter.match(TOKEN) ?? [];
  let at = 0;
  const refuse = (why: string): CatalogError => invalid(`The filter ${quote(filter)} cannot be applied: ${why}.`);
  const accept = (word: string): boolean => tokens[at]?.toUpperCase() === word && ++at > 0;
  const expect = (word: string): void => {
    if (!accept(word)) throw refuse(`${word} is missing`);
  };
  const isLiteral = (): boolean => /^(['"].*['"]|[-+]?\d[\w.:+-]*|true|false)$/is.test(tokens[at] ?? "");

  function literal(): string {
    if (/^(date|timestamp)$/i.test(tokens[at] ?? "")) at++;
    if (!isLiteral()) throw refuse("a value is missing");
    const token = tokens[at++] ?? "";
    return /^['"]/.test(token)
      ? token.slice(1, -1).replaceAll(/\\(.)/gs, (whole, char) => (/['"]/.test(char) ? char : whole))
      : token;
  }

  function key(): Key {
    const name = (tokens[at++] ?? "").replaceAll("`", "");
    const position = fields.findIndex((field) => field.name.toLowerCase() === name.toLowerCase());
    const field = fields[position];
    if (!field) throw refuse(`${quote(name)} is not a partition key`);
    const codec = codecOf(field.type, false);
    return {
      name,
      text: (values) => (values[position] === NULL_PARTITION ? undefined : values[position]),
      parse: (text) => (codec ? codec.parse(text) : text),
    };
  }

  /** @param sign -1 if the literal stands on the left. */
  function compare({ name, text, parse }: Key, operator: string, given: string, sign = 1): Test {
    const holds = COMPARISONS.get(operator);
    if (!holds) throw refuse(`${quote(operator)} is no comparison`);
    if (given === NULL_PARTITION) return (values) => holds(text(values) === undefined ? 0 : sign);
    const wanted = parse(given);
    if (wanted === undefined) throw refuse(`${quote(given)} is not a value of the type of ${name}`);
    return (values) => {
      const found = text(values);
      const value = found === undefined ? undefined : parse(found);
      return value === undefined ? undefined : holds(sign * (Number(value > wanted) - Number(value < wanted)));
    };
  }

  function condition(column: Key): Test {
    if (accept("BETWEEN")) {
      const low = compare(column, ">=", literal());
      expect("AND");
      return joined(false, [low, compare(column, "<=", literal())]);
    }
    if (accept("IN")) {
      expect("(");
      const choices = [compare(column, "=", literal())];
      while (accept(",")) choices.push(compare(column, "=", literal()));
      expect(")");
      return joined(true, choices);
    }
    if (!accept("LIKE")) return compare(column, tokens[at++] ?? "", literal());
    const matches = likeMatcher(literal());
    if (!matches) throw refuse("in a pattern, a backslash escapes only %, _ and itself");
    return (values) => {
      const found = column.text(values);
      return found === undefined ? undefined : matches(found);
    };
  }

  function factor(depth: number): Test {
    if (depth > LIMITS.jsonDepth) throw refuse(`it is nested deeper than the limit of ${LIMITS.jsonDepth} levels`);
    if (accept("NOT")) return not(factor(depth + 1));
    if (accept("(")) {
      const inner = expression(depth + 1);
      expect(")");
      return inner;
    }
    if (isLiteral()) {
      const [given, operator] = [literal(), tokens[at++] ?? ""];
      return compare(key(), operator, given, -1);
    }
    const column = key();
    if (!accept("IS")) return accept("NOT") ? not(condition(column)) : condition(column);
    const wantsValue = accept("NOT");
    expect("NULL");
    return (values) => (column.text(values) !== undefined) === wantsValue;
  }

  function series(word: "AND" | "OR", item: () => Test): Test {
    const tests = [item()];
    while (accept(word)) tests.push(item());
    return joined(word === "OR", tests);
  }

  function expression(depth: number): Test {
    return series("OR", () => series("AND", () => factor(depth)));
  }

  const test = expression(0);
  if (at < tokens.length) throw refuse(`${quote(tokens[at] ?? "")} is out of place`);
  return (values) => test(values) === true;
}
