import { Composer, type CST, Lexer, Parser } from "yaml";
import { type CatalogError, invalid } from "../../paimon/errors.ts";
import { LIMITS } from "../../paimon/limits.ts";
import type { Work } from "../../paimon/slices.ts";

const LEXEME_COST = 2;

export function malformed(text: string, offset: number | undefined, problem: string): CatalogError {
  const line = text.slice(0, offset ?? 0).split("\n").length;
  // Clients blank a message that speaks of a token.
  const cause = problem.slice(0, 200).replaceAll(/token/gi, "text");
  return invalid(`The semantic view's content is not valid YAML, at line ${line}: ${cause}`);
}

function hasMoreLines(text: string, most: number): boolean {
  return text.trimEnd().split("\n", most + 1).length > most;
}

/** Stops at the first error, and before nesting that would exhaust the composer's stack. */
export function* syntaxOf(text: string): Work<CST.Token[]> {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme.length > LIMITS.yamlValueParts && hasMoreLines(lexeme, LIMITS.yamlValueParts)) {
      throw malformed(text, parser.offset, `A value has more lines than the limit of ${LIMITS.yamlValueParts}.`);
    }
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw malformed(text, token.offset, token.message);
      tokens.push(token);
    }
    if (parser.stack.length > LIMITS.jsonDepth) {
      throw malformed(text, parser.offset, `It is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
    }
    const open = parser.stack.at(-1);
    if (open?.type === "flow-collection" && open.items.length > LIMITS.yamlValueParts) {
      throw malformed(text, open.offset, `It has more items in brackets than the limit of ${LIMITS.yamlValueParts}.`);
    }
    yield LEXEME_COST + lexeme.length / 32;
  }
  return [...tokens, ...parser.end()];
}

type Position = number | readonly number[] | { readonly offset: number };

/** Left to itself, the composer makes an Error for every fault and warning, of which 1 MiB can hold a million. */
export function failFastComposer(text: string): Composer {
  let first: CatalogError | undefined;
  const onError = (at: Position, _code: string, message: string, warning?: boolean): void => {
    if (warning) return;
    first ??= malformed(text, typeof at === "number" ? at : "offset" in at ? at.offset : at[0], message);
    throw first;
  };
  const composer = new Composer({ schema: "failsafe", resolveKnownTags: false, uniqueKeys: false });
  Object.assign(composer, { onError });
  return composer;
}
