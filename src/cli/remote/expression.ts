import { LosslessNumber } from "lossless-json";
import { stringifyExact } from "../../client/encoding.ts";
import { CommandError } from "./exit.ts";
import { unquoted } from "./names.ts";

// Turns a small part of SQL into Paimon's predicate and transform JSON. Columns are given by name alone: the server
// fills in their types, and judges whether the whole fits the table.

type Literal = string | boolean | null | LosslessNumber;
type Transform = { name: string; fieldRef?: { name: string }; inputs?: unknown[]; type?: string; trimFlag?: string };
type Predicate =
  | { kind: "LEAF"; transform: Transform; function: string; literals: Literal[] }
  | { kind: "COMPOUND"; function: string; children: Predicate[] };

const TOKEN =
  /\s*('(?:[^']|'')*'|`(?:[^`]|``)+`|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?(?!\w)|[\p{L}_][\p{L}\p{N}_]*|<=|>=|<>|!=|[=<>(),])/iuy;
const MAX_TOKENS = 10_000;
const MAX_DEPTH = 50;

const COMPARISONS = new Map([
  ["=", "EQUAL"],
  ["<>", "NOT_EQUAL"],
  ["!=", "NOT_EQUAL"],
  ["<", "LESS_THAN"],
  ["<=", "LESS_OR_EQUAL"],
  [">", "GREATER_THAN"],
  [">=", "GREATER_OR_EQUAL"],
]);

const OPPOSITE_PAIRS = [
  ["AND", "OR"],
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
function negated(predicate: Predicate): Predicate {
  const opposite = OPPOSITES.get(predicate.function) ?? predicate.function;
  if (predicate.kind === "LEAF") return { ...predicate, function: opposite };
  return { ...predicate, function: opposite, children: predicate.children.map(negated) };
}

class Parser {
  private readonly tokens: string[] = [];
  private at = 0;

  constructor(text: string) {
    const source = text.trimEnd();
    for (TOKEN.lastIndex = 0; TOKEN.lastIndex < source.length; ) {
      const rest = source.slice(TOKEN.lastIndex, TOKEN.lastIndex + 30).trim();
      const token = TOKEN.exec(source)?.[1];
      if (!token)
        throw new CommandError(
          `Cannot read the expression at: ${rest}. Text goes in 'single quotes', and odd names in \`backticks\`.`,
        );
      if (this.tokens.push(token) > MAX_TOKENS) throw new CommandError("The expression is too long.");
    }
  }

  private fail(wanted: string): never {
    throw new CommandError(`Expected ${wanted} in the expression, but found ${this.tokens[this.at] ?? "its end"}.`);
  }

  private peek(ahead = 0): string {
    return this.tokens[this.at + ahead] ?? "";
  }

  private take(word: string): boolean {
    const found = this.peek().toUpperCase() === word;
    if (found) this.at++;
    return found;
  }

  private expect(word: string): void {
    if (!this.take(word)) this.fail(word);
  }

  private list<Item>(item: () => Item): Item[] {
    this.expect("(");
    const items = [item()];
    while (this.take(",")) items.push(item());
    this.expect(")");
    return items;
  }

  private optionalLiteral(): Literal | undefined {
    if (/^(DATE|TIME|TIMESTAMP)$/i.test(this.peek()) && this.peek(1).startsWith("'")) {
      this.at += 2;
      return this.peek(-1).slice(1, -1).replace(" ", "T");
    }
    const token = this.peek();
    let value = CONSTANTS.get(token.toUpperCase());
    if (token.startsWith("'")) value = token.slice(1, -1).replaceAll("''", "'");
    if (/^-?\d/.test(token)) value = new LosslessNumber(token.replace(/^(-?)0+(?=\d)/, "$1"));
    if (value !== undefined) this.at++;
    return value;
  }

  private literal(): Literal {
    const value = this.optionalLiteral();
    if (value === null) throw new CommandError("A comparison with NULL is never true. Use IS NULL or IS NOT NULL.");
    return value ?? this.fail("a number, or text in 'single quotes'");
  }

  private column(): { name: string } {
    if (!/^[\p{L}_`]/u.test(this.peek())) this.fail("a column");
    this.at++;
    return { name: unquoted(this.peek(-1)) };
  }

  private cast(): Transform {
    this.expect("(");
    const fieldRef = this.column();
    this.expect("AS");
    const { name } = this.column();
    const sizes = this.peek() === "(" ? `(${this.list(() => this.literal()).join(", ")})` : "";
    this.expect(")");
    return { name: "CAST", fieldRef, type: name + sizes };
  }

  private operand(): Transform {
    if (this.peek(1) !== "(") return { name: "FIELD_REF", fieldRef: this.column() };
    const name = this.column().name.toUpperCase();
    if (name === "CAST") return this.cast();
    if (OF_COLUMN.has(name)) {
      const [fieldRef, extra] = this.list(() => this.column());
      return extra ? this.fail(`one column in ${name}`) : { name, fieldRef };
    }
    const inputs = this.list(() => {
      const literal = this.optionalLiteral();
      return literal === undefined ? this.column() : literal;
    });
    return name === "TRIM" ? { name, inputs, trimFlag: "BOTH" } : { name, inputs };
  }

  private range(): Literal[] {
    const low = this.literal();
    this.expect("AND");
    return [low, this.literal()];
  }

  private comparison(): Predicate {
    const transform = this.operand();
    const leaf = (name: string, literals: Literal[]): Predicate => ({
      kind: "LEAF",
      transform,
      function: name,
      literals,
    });
    const comparison = COMPARISONS.get(this.peek());
    if (comparison) {
      this.at++;
      return leaf(comparison, [this.literal()]);
    }
    if (this.take("IS")) {
      const name = this.take("NOT") ? "IS_NOT_NULL" : "IS_NULL";
      this.expect("NULL");
      return leaf(name, []);
    }
    const not = this.take("NOT") ? "NOT_" : "";
    if (this.take("IN"))
      return leaf(
        `${not}IN`,
        this.list(() => this.literal()),
      );
    if (this.take("BETWEEN")) return leaf(`${not}BETWEEN`, this.range());
    if (this.take("LIKE")) return leaf(`${not}LIKE`, [this.literal()]);
    return this.fail("a comparison, IN, BETWEEN, LIKE or IS NULL");
  }

  private term(depth: number): Predicate {
    if (depth > MAX_DEPTH) throw new CommandError("The expression is nested too deeply.");
    if (this.take("NOT")) return negated(this.term(depth + 1));
    if (!this.take("(")) return this.comparison();
    const inner = this.predicate(depth + 1);
    this.expect(")");
    return inner;
  }

  private joined(word: string, part: () => Predicate): Predicate {
    const first = part();
    const children = [first];
    while (this.take(word)) children.push(part());
    return children.length === 1 ? first : { kind: "COMPOUND", function: word, children };
  }

  predicate(depth = 0): Predicate {
    return this.joined("OR", () => this.joined("AND", () => this.term(depth)));
  }

  mask(): Transform {
    const fixed = this.optionalLiteral();
    if (fixed === undefined) return this.operand();
    if (fixed === null) return { name: "NULL" };
    if (typeof fixed === "string") return { name: "CONCAT", inputs: [fixed] };
    throw new CommandError("Paimon can mask a column with fixed text or with NULL, but with no other fixed value.");
  }

  whole(parsed: object): string {
    return this.at < this.tokens.length ? this.fail("the end") : stringifyExact(parsed);
  }
}

/** Such as `region = 'eu' AND age >= 18`. Paimon's own JSON is passed through. */
export function filterJson(text: string): string {
  if (text.trimStart().startsWith("{")) return text;
  const parser = new Parser(text);
  return parser.whole(parser.predicate());
}

/** Such as `NULL`, `'***'` or `substring(phone, 1, 3)`. */
export function maskJson(text: string): string {
  if (text.trimStart().startsWith("{")) return text;
  const parser = new Parser(text);
  return parser.whole(parser.mask());
}
