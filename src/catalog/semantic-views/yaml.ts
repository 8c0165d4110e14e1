import { Composer, type CST, type Document, isScalar, Lexer, type Node, Parser, visit } from "yaml";
import { type CatalogError, invalid } from "../../paimon/errors.ts";
import { LIMITS } from "../../paimon/limits.ts";

// The document is never turned into values, so aliases are not expanded and the cost stays linear in the text.

const LEXEMES_BETWEEN_PAUSES = 10_000;

function malformed(text: string, offset: number | undefined, problem: string): CatalogError {
  const line = text.slice(0, offset ?? 0).split("\n").length;
  // Clients blank a message that speaks of a token.
  const cause = problem.slice(0, 200).replaceAll(/token/gi, "text");
  return invalid(`The semantic view's content is not valid YAML, at line ${line}: ${cause}`);
}

/** Stops at the first error, and before nesting that would exhaust the composer's stack. */
async function syntaxOf(text: string, pause: () => Promise<void>): Promise<CST.Token[]> {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw malformed(text, token.offset, token.message);
      tokens.push(token);
    }
    if (parser.stack.length > LIMITS.jsonDepth) {
      throw malformed(text, parser.offset, `It is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
    }
    if (++lexemes % LEXEMES_BETWEEN_PAUSES === 0) await pause();
  }
  return [...tokens, ...parser.end()];
}

type Position = number | readonly number[] | { readonly offset: number };

/** Left to itself, the composer makes an Error for every fault and warning, of which 1 MiB can hold a million. */
function failFastComposer(text: string): Composer {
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

/** The library's own checks of these two take quadratic time. */
function checkAliasesAndKeys(text: string, document: Document): void {
  const anchors = new Set<string>();
  const noteAnchor = (_key: unknown, { anchor }: Node): void => void (anchor && anchors.add(anchor));
  visit(document, {
    Value: noteAnchor,
    Alias(_key, { source, range }) {
      if (!anchors.has(source)) throw malformed(text, range?.[0], "An alias has no anchor before it.");
    },
    Map(at, map) {
      noteAnchor(at, map);
      const keys = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        if (keys.has(key.value)) throw malformed(text, key.range?.[0], "A key is repeated.");
        keys.add(key.value);
      }
    },
  });
}

/**
 * Refuses text that is not well-formed YAML. What the model means is for the engines to judge.
 * @param pause Lets other requests run while a long text is read.
 */
export async function checkYaml(text: string, pause: () => Promise<void>): Promise<void> {
  for (const document of failFastComposer(text).compose(await syntaxOf(text, pause), true, text.length)) {
    const [error] = document.errors;
    if (error) throw malformed(text, error.pos[0], error.message);
    checkAliasesAndKeys(text, document);
  }
}
