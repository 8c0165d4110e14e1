/**
 * What the command line's SQL and Hive's partition filters have in common: NOT, AND, OR, parentheses and lists. They
 * quote text and names differently and allow different conditions, so each brings its own tokens and conditions.
 */
import type { Connective } from "./tree.ts";

/** A position in a list of tokens. Keywords match in any letter case. */
export class Tokens {
  private at = 0;

  /** @param missing Makes the error for a keyword or a bracket that is not there. */
  constructor(
    private readonly tokens: readonly string[],
    private readonly missing: (word: string) => Error,
  ) {}

  /** Empty beyond the last token. */
  peek(ahead = 0): string {
    return this.tokens[this.at + ahead] ?? "";
  }

  next(): string {
    return this.tokens[this.at++] ?? "";
  }

  /** Moves on only if the next token is this word, which is given in capitals. */
  accept(word: string): boolean {
    const found = this.peek().toUpperCase() === word;
    if (found) this.at++;
    return found;
  }

  expect(word: string): void {
    if (!this.accept(word)) throw this.missing(word);
  }

  /** One item or more, with this word between them. */
  separated<Item>(word: string, item: () => Item): Item[] {
    const items = [item()];
    while (this.accept(word)) items.push(item());
    return items;
  }

  /** `(a, b, c)` */
  list<Item>(item: () => Item): Item[] {
    this.expect("(");
    const items = this.separated(",", item);
    this.expect(")");
    return items;
  }
}

/** How one language reads a single condition, and what it makes of several. */
export interface Dialect<Result> {
  condition(): Result;
  not(operand: Result): Result;
  /** Also called with a single part. */
  join(connective: Connective, parts: readonly Result[]): Result;
  /** How many NOTs and parentheses may enclose a condition. */
  readonly maxDepth: number;
  tooDeep(): Error;
}

/** NOT binds tighter than AND, and AND than OR. Stops at the first token that cannot continue the expression. */
export function readBoolean<Result>(tokens: Tokens, dialect: Dialect<Result>): Result {
  function term(depth: number): Result {
    if (depth > dialect.maxDepth) throw dialect.tooDeep();
    if (tokens.accept("NOT")) return dialect.not(term(depth + 1));
    if (!tokens.accept("(")) return dialect.condition();
    const inner = expression(depth + 1);
    tokens.expect(")");
    return inner;
  }

  function series(connective: Connective, part: () => Result): Result {
    return dialect.join(connective, tokens.separated(connective, part));
  }

  function expression(depth: number): Result {
    return series("OR", () => series("AND", () => term(depth)));
  }

  return expression(0);
}
