import { NULL_PARTITION } from "../../catalog/hive/tables/model.ts";
import { readBoolean, Tokens } from "../../expression/grammar.ts";
import type { Connective } from "../../expression/tree.ts";
import { type CatalogError, invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { likeMatcher } from "../../paimon/predicate/like.ts";
import type { Field } from "../../paimon/types/data-type.ts";
import { codecOf, type Value } from "../../paimon/value/codec.ts";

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

function join(connective: Connective, tests: readonly Test[]): Test {
  // One true part settles an OR, and one false part an AND.
  const decisive = connective === "OR";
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
  const refuse = (why: string): CatalogError => invalid(`The filter ${quote(filter)} cannot be applied: ${why}.`);
  const tokens = new Tokens(filter.match(TOKEN) ?? [], (word) => refuse(`${word} is missing`));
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
    const matches = likeMatcher(literal());
    if (!matches) throw refuse("in a pattern, a backslash escapes only %, _ and itself");
    return (values) => {
      const found = column.text(values);
      return found === undefined ? undefined : matches(found);
    };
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
    return (values) => (column.text(values) !== undefined) === wantsValue;
  }

  const test = readBoolean(tokens, {
    condition,
    not,
    join,
    maxDepth: LIMITS.jsonDepth,
    tooDeep: () => refuse(`it is nested deeper than the limit of ${LIMITS.jsonDepth} levels`),
  });
  if (tokens.peek()) throw refuse(`${quote(tokens.peek())} is out of place`);
  return (values) => test(values) === true;
}
