import { NULL_PARTITION } from "../../catalog/hive/tables/model.ts";
import { readBoolean, Tokens } from "../../expression/grammar.ts";
import type { Connective } from "../../expression/tree.ts";
import { type CatalogError, invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { likeCost, likeMatcher } from "../../paimon/predicate/like.ts";
import type { Work } from "../../paimon/slices.ts";
import type { Field } from "../../paimon/types/data-type.ts";
import { codecOf, type Value } from "../../paimon/value/codec.ts";

/** SQL's three values: undefined is unknown. */
type Truth = boolean | undefined;
type Test = (values: readonly string[]) => Work<Truth>;

interface Key {
  readonly name: string;
  text(values: readonly string[]): string | undefined;
  parse(text: string): Value | undefined;
}

/** A quote that is never closed takes the rest of the text, which would otherwise be searched again from each later one. */
const TOKEN = /'(?:[^'\\]+|\\.)*('?)|"(?:[^"\\]+|\\.)*("?)|`[^`]*`|<>|[<>!=]=|[\w.+:-]+|\S/gs;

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
  return function* (values) {
    const truth = yield* test(values);
    return truth === undefined ? undefined : !truth;
  };
}

function join(connective: Connective, tests: readonly Test[]): Test {
  // One true part settles an OR, and one false part an AND.
  const decisive = connective === "OR";
  if (tests[0] && tests.length === 1) return tests[0];
  return function* (values) {
    let result: Truth = !decisive;
    for (const test of tests) {
      const truth = yield* test(values);
      if (truth === decisive) return decisive;
      if (truth === undefined) result = undefined;
    }
    return result;
  };
}

/** A test of one key's text, which is undefined for null. */
function testOf({ text }: Key, holds: (found: string | undefined) => Truth, cost = comparingCost): Test {
  return function* (values) {
    const found = text(values);
    yield cost(found?.length ?? 0);
    return holds(found);
  };
}

function comparingCost(length: number): number {
  return 0.5 + length / 50;
}

function tokensOf(filter: string, refuse: (why: string) => CatalogError): string[] {
  return Array.from(filter.matchAll(TOKEN), ([token, singleQuote, doubleQuote]) => {
    if ((singleQuote ?? doubleQuote) === "") throw refuse("a quote is not closed");
    return token;
  });
}

/** Hive's filter on partition keys. Values are compared as their key's type, and a null matches only IS NULL. */
export function parseFilter(filter: string, fields: readonly Field[]): (values: readonly string[]) => Work<boolean> {
  const refuse = (why: string): CatalogError => invalid(`The filter ${quote(filter)} cannot be applied: ${why}.`);
  const tokens = new Tokens(tokensOf(filter, refuse), (word) => refuse(`${word} is missing`));
  const positions = new Map(fields.map(({ name }, at) => [name.toLowerCase(), at] as const).reverse());
  const isLiteral = (): boolean => /^(['"].*['"]|[-+]?\d[\w.:+-]*|true|false)$/is.test(tokens.peek());

  function literal(): string {
    if (/^(date|timestamp)$/i.test(tokens.peek())) tokens.next();
    if (!isLiteral()) throw refuse("a value is missing");
    const token = tokens.next();
    return /^['"]/.test(token)
      ? token.slice(1, -1).replaceAll(/\\(.)/gs, (whole, char) => (/['"]/.test(char) ? char : whole))
      : token;
  }

  function key(): Key {
    const name = tokens.next().replaceAll("`", "");
    const position = positions.get(name.toLowerCase()) ?? -1;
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
  function compare(column: Key, operator: string, given: string, sign = 1): Test {
    const { name, parse } = column;
    const holds = COMPARISONS.get(operator);
    if (!holds) throw refuse(`${quote(operator)} is no comparison`);
    if (given === NULL_PARTITION) return testOf(column, (found) => holds(found === undefined ? 0 : sign));
    const wanted = parse(given);
    if (wanted === undefined) throw refuse(`${quote(given)} is not a value of the type of ${name}`);
    return testOf(column, (found) => {
      const value = found === undefined ? undefined : parse(found);
      return value === undefined ? undefined : holds(sign * (Number(value > wanted) - Number(value < wanted)));
    });
  }

  function comparison(column: Key): Test {
    if (tokens.accept("BETWEEN")) {
      const low = compare(column, ">=", literal());
      tokens.expect("AND");
      return join("AND", [low, compare(column, "<=", literal())]);
    }
    if (tokens.accept("IN")) {
      const choices = tokens.list(() => compare(column, "=", literal()));
      return join("OR", choices);
    }
    if (!tokens.accept("LIKE")) return compare(column, tokens.next(), literal());
    const pattern = literal();
    const matches = likeMatcher(pattern);
    if (!matches) throw refuse("in a pattern, a backslash escapes only %, _ and itself");
    return testOf(column, (found) => (found === undefined ? undefined : matches(found)), likeCost(pattern));
  }

  function condition(): Test {
    if (isLiteral()) {
      const [given, operator] = [literal(), tokens.next()];
      return compare(key(), operator, given, -1);
    }
    const column = key();
    if (!tokens.accept("IS")) return tokens.accept("NOT") ? not(comparison(column)) : comparison(column);
    const wantsValue = tokens.accept("NOT");
    tokens.expect("NULL");
    return testOf(column, (found) => (found !== undefined) === wantsValue);
  }

  const test = readBoolean(tokens, {
    condition,
    not,
    join,
    maxDepth: LIMITS.jsonDepth,
    tooDeep: () => refuse(`it is nested deeper than the limit of ${LIMITS.jsonDepth} levels`),
  });
  if (tokens.peek()) throw refuse(`${quote(tokens.peek())} is out of place`);
  return function* (values) {
    return (yield* test(values)) === true;
  };
}
