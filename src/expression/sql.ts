import { LosslessNumber, stringify } from "lossless-json";
import { readBoolean, Tokens } from "./grammar.ts";
import { COMPARISON_SIGNS } from "./operators.ts";
import { unquoted } from "./quoting.ts";
import {
  type ColumnRef,
  columnValue,
  compound,
  fixedText,
  joined,
  leaf,
  NULL_TRANSFORM,
  type PredicateNode,
  type TransformNode,
} from "./tree.ts";

// Turns a small part of SQL into Paimon's predicate and transform JSON. Columns are given by name alone: the server
// fills in their types, and judges whether the whole fits the table.

export class ExpressionError extends Error {}

type Literal = string | boolean | null | LosslessNumber;

const TOKEN =
  /\s*('(?:[^']|'')*'|`(?:[^`]|``)+`|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?(?!\w)|[\p{L}_][\p{L}\p{N}_]*|<=|>=|<>|!=|[=<>(),])/iuy;
const MAX_TOKENS = 10_000;
const MAX_DEPTH = 50;

const COMPARISONS = new Map([...COMPARISON_SIGNS, ["!=", "NOT_EQUAL"]]);

const OPPOSITE_PAIRS = [
  ["EQUAL", "NOT_EQUAL"],
  ["LESS_THAN", "GREATER_OR_EQUAL"],
  ["GREATER_THAN", "LESS_OR_EQUAL"],
  ["IS_NULL", "IS_NOT_NULL"],
  ["IN", "NOT_IN"],
  ["BETWEEN", "NOT_BETWEEN"],
  ["LIKE", "NOT_LIKE"],
] as const;
const OPPOSITES = new Map<string, string>(
  OPPOSITE_PAIRS.flatMap(([a, b]) => [
    [a, b],
    [b, a],
  ]),
);

const CONSTANTS = new Map<string, Literal>([
  ["TRUE", true],
  ["FALSE", false],
  ["NULL", null],
]);
/** These take one column, where the others take a list of inputs. */
const OF_COLUMN = new Set(["YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"]);

/** Paimon has no NOT. As in SQL, a row with a null passes neither a comparison nor its opposite. */
function negated(predicate: PredicateNode): PredicateNode {
  if (predicate.kind === "COMPOUND")
    return compound(predicate.function === "AND" ? "OR" : "AND", predicate.children.map(negated));
  const opposite = OPPOSITES.get(predicate.function);
  if (opposite) return { ...predicate, function: opposite };
  throw new ExpressionError(`Paimon has no opposite of ${predicate.function.replace("_", " ")}. Use NOT LIKE.`);
}

function tokenize(text: string): string[] {
  const tokens: string[] = [];
  const source = text.trimEnd();
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < source.length; ) {
    const rest = source.slice(TOKEN.lastIndex, TOKEN.lastIndex + 30).trim();
    const token = TOKEN.exec(source)?.[1];
    if (!token)
      throw new ExpressionError(
        `Cannot read the expression at: ${rest}. Text goes in 'single quotes', and odd names in \`backticks\`.`,
      );
    if (tokens.push(token) > MAX_TOKENS) throw new ExpressionError("The expression is too long.");
  }
  return tokens;
}

function expected(tokens: Tokens, wanted: string): ExpressionError {
  return new ExpressionError(`Expected ${wanted} in the expression, but found ${tokens.peek() || "its end"}.`);
}

function optionalLiteral(tokens: Tokens): Literal | undefined {
  const token = tokens.peek();
  if (/^(DATE|TIME|TIMESTAMP)$/i.test(token) && tokens.peek(1).startsWith("'")) {
    tokens.next();
    return tokens.next().slice(1, -1).replace(" ", "T");
  }
  let value = CONSTANTS.get(token.toUpperCase());
  if (token.startsWith("'")) value = token.slice(1, -1).replaceAll("''", "'");
  if (/^-?\d/.test(token)) value = new LosslessNumber(token.replace(/^(-?)0+(?=\d)/, "$1"));
  if (value !== undefined) tokens.next();
  return value;
}

function literal(tokens: Tokens): Literal {
  const value = optionalLiteral(tokens);
  if (value === null) throw new ExpressionError("A comparison with NULL is never true. Use IS NULL or IS NOT NULL.");
  if (value === undefined) throw expected(tokens, "a number, or text in 'single quotes'");
  return value;
}

function literalList(tokens: Tokens): Literal[] {
  return tokens.list(() => literal(tokens));
}

function column(tokens: Tokens): ColumnRef {
  if (!/^[\p{L}_`]/u.test(tokens.peek())) throw expected(tokens, "a column");
  return { name: unquoted(tokens.next()) };
}

function cast(tokens: Tokens): TransformNode {
  tokens.expect("(");
  const fieldRef = column(tokens);
  tokens.expect("AS");
  const { name } = column(tokens);
  const sizes = tokens.peek() === "(" ? `(${literalList(tokens).join(", ")})` : "";
  tokens.expect(")");
  return { name: "CAST", fieldRef, type: name + sizes };
}

function operand(tokens: Tokens): TransformNode {
  if (tokens.peek(1) !== "(") return columnValue(column(tokens).name);
  const name = column(tokens).name.toUpperCase();
  if (name === "CAST") return cast(tokens);
  if (OF_COLUMN.has(name)) {
    const [fieldRef, extra] = tokens.list(() => column(tokens));
    if (extra) throw expected(tokens, `one column in ${name}`);
    return { name, fieldRef };
  }
  const inputs = tokens.list(() => {
    const value = optionalLiteral(tokens);
    return value === undefined ? column(tokens) : value;
  });
  return name === "TRIM" ? { name, inputs, trimFlag: "BOTH" } : { name, inputs };
}

function range(tokens: Tokens): Literal[] {
  const low = literal(tokens);
  tokens.expect("AND");
  return [low, literal(tokens)];
}

function condition(tokens: Tokens): PredicateNode {
  const transform = operand(tokens);
  const comparison = COMPARISONS.get(tokens.peek());
  if (comparison) {
    tokens.next();
    return leaf(transform, comparison, [literal(tokens)]);
  }
  if (tokens.accept("IS")) {
    const name = tokens.accept("NOT") ? "IS_NOT_NULL" : "IS_NULL";
    tokens.expect("NULL");
    return leaf(transform, name, []);
  }
  if (tokens.accept("CONTAINS")) return leaf(transform, "CONTAINS", [literal(tokens)]);
  for (const end of ["STARTS", "ENDS"]) {
    if (!tokens.accept(end)) continue;
    tokens.expect("WITH");
    return leaf(transform, `${end}_WITH`, [literal(tokens)]);
  }
  const not = tokens.accept("NOT") ? "NOT_" : "";
  if (tokens.accept("IN")) return leaf(transform, `${not}IN`, literalList(tokens));
  if (tokens.accept("BETWEEN")) return leaf(transform, `${not}BETWEEN`, range(tokens));
  if (tokens.accept("LIKE")) return leaf(transform, `${not}LIKE`, [literal(tokens)]);
  throw expected(tokens, "a comparison, IN, BETWEEN, LIKE or IS NULL");
}

function predicate(tokens: Tokens): PredicateNode {
  return readBoolean(tokens, {
    condition: () => condition(tokens),
    not: negated,
    join: joined,
    maxDepth: MAX_DEPTH,
    tooDeep: () => new ExpressionError("The expression is nested too deeply."),
  });
}

function mask(tokens: Tokens): TransformNode {
  const fixed = optionalLiteral(tokens);
  if (fixed === undefined) return operand(tokens);
  if (fixed === null) return NULL_TRANSFORM;
  if (typeof fixed === "string") return fixedText(fixed);
  throw new ExpressionError("Paimon can mask a column with fixed text or with NULL, but with no other fixed value.");
}

/** Paimon's own JSON is passed through. */
function toJson(text: string, read: (tokens: Tokens) => PredicateNode | TransformNode): string {
  if (text.trimStart().startsWith("{")) return text;
  const tokens: Tokens = new Tokens(tokenize(text), (word) => expected(tokens, word));
  const node = read(tokens);
  if (tokens.peek()) throw expected(tokens, "the end");
  return stringify(node) ?? "";
}

/** Such as `region = 'eu' AND age >= 18`. */
export function parseFilter(text: string): string {
  return toJson(text, predicate);
}

/** Such as `NULL`, `'***'` or `substring(phone, 1, 3)`. */
export function parseMask(text: string): string {
  return toJson(text, mask);
}
