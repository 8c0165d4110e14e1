import { CST, type Document } from "yaml";
import { LIMITS } from "../../paimon/limits.ts";
import type { Work } from "../../paimon/slices.ts";
import { failFastComposer, malformed, syntaxOf } from "./yaml-syntax.ts";

// The document is never turned into values, so aliases are not expanded and the cost stays linear in the text.
// The library's composer finds the faults, and cannot be paused. So it gets a large collection a few items at a time,
// and then the collection's parent with that one emptied.

type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

const TOKENS_IN_PIECE = 2_000;
const TOKEN_COST = 2;
const DOCUMENT_COST = 30;
const MARKS_OF_A_KEY: readonly string[] = ["explicit-key-ind", "anchor", "tag"];

interface Check {
  readonly text: string;
  readonly tokensInPiece: number;
  readonly directives: readonly CST.Token[];
  readonly anchors: Set<string>;
}

function mark(type: CST.SourceToken["type"], source: string): CST.SourceToken {
  return { type, offset: 0, indent: 0, source };
}

function demandNoErrors(text: string, documents: Iterable<Document.Parsed>): Document.Parsed | undefined {
  const all = [...documents];
  const [error] = all.flatMap(({ errors }) => errors);
  if (error) throw malformed(text, error.pos[0], error.message);
  return all[0];
}

/** The collection with only these items. One that begins later lacks its comma, and one that ends sooner is closed. */
function pieceOf(whole: Collection, from: number, to: number): Collection {
  // The composer measures the first key's length from here.
  const offset = (from > 0 ? offsetOf(whole.items[from]) : undefined) ?? whole.offset;
  if (whole.type === "block-map") return { ...whole, offset, items: whole.items.slice(from, to) };
  if (whole.type === "block-seq") return { ...whole, offset, items: whole.items.slice(from, to) };
  const items = whole.items
    .slice(from, to)
    .map((item, at) => (from > 0 && at === 0 ? { ...item, start: item.start.filter(isNoComma) } : item));
  const closer = whole.start.source === "{" ? mark("flow-map-end", "}") : mark("flow-seq-end", "]");
  return { ...whole, offset, items, end: to < whole.items.length ? [closer] : whole.end };
}

function offsetOf(item: CST.CollectionItem | undefined): number | undefined {
  return (item?.start[0] ?? item?.key ?? item?.sep?.[0] ?? item?.value)?.offset;
}

function isNoComma({ type }: CST.SourceToken): boolean {
  return type !== "comma";
}

/** Gives the offset at which the piece ends. */
function checkPiece({ text, directives }: Check, value: Collection): number {
  const start = [mark("doc-start", "---"), mark("newline", "\n")];
  const tokens: CST.Token[] = [...directives, { type: "document", offset: 0, start, value }];
  return demandNoErrors(text, failFastComposer(text).compose(tokens))?.contents?.range[2] ?? value.offset;
}

/** Undefined for an item without a key, and for a key that is no scalar. */
function keyOf({ start, key, sep }: CST.CollectionItem): string | undefined {
  if (key) return CST.resolveAsScalar(key, true, () => undefined)?.value;
  return sep || start.some(({ type }) => MARKS_OF_A_KEY.includes(type)) ? "" : undefined;
}

/** Gives their number. */
function noteAnchors({ anchors }: Check, tokens: readonly CST.SourceToken[] = []): number {
  for (const { type, source } of tokens) if (type === "anchor") anchors.add(source.slice(1));
  return tokens.length;
}

/**
 * Checks aliases and keys, for which the library takes quadratic time, and all else of a large collection.
 * Gives the number of tokens that are left for the composer.
 */
function* checkNode(check: Check, node: CST.Token | null | undefined): Work<number> {
  if (node?.type === "alias" && !check.anchors.has(node.source.slice(1))) {
    throw malformed(check.text, node.offset, "An alias has no anchor before it.");
  }
  if (!CST.isCollection(node)) return CST.isScalar(node) ? 1 + node.source.length / 32 : 1;
  const items: readonly CST.CollectionItem[] = node.items;
  const isMap = node.type === "block-map" || (node.type === "flow-collection" && node.start.source === "{");
  const keys = new Set<string>();
  let from: number | undefined;
  let tokens = 0;
  for (const [at, item] of items.entries()) {
    tokens += noteAnchors(check, item.start) + (yield* checkNode(check, item.key));
    const key = isMap ? keyOf(item) : undefined;
    if (key !== undefined && keys.size === keys.add(key).size) {
      throw malformed(check.text, (item.key ?? item.sep?.[0] ?? item.start.at(-1))?.offset, "A key is repeated.");
    }
    tokens += noteAnchors(check, item.sep) + (yield* checkNode(check, item.value));
    if (tokens < check.tokensInPiece || at === items.length - 1) continue;
    checkPiece(check, pieceOf(node, from ?? 0, at + 1));
    yield tokens * TOKEN_COST;
    // Pieces overlap, since an item is also judged by its neighbours.
    from = at;
    tokens = 0;
  }
  if (from === undefined && tokens < check.tokensInPiece) return tokens + 1;
  const end = checkPiece(check, pieceOf(node, from ?? 0, items.length));
  // Faults in what follows are placed by where this ends.
  if (node.type !== "flow-collection") node.offset = end;
  node.items = [];
  yield tokens * TOKEN_COST;
  return 1;
}

/** Refuses text that is not well-formed YAML. What the model means is for the engines to judge. */
export function* checkingYaml(text: string, tokensInPiece = TOKENS_IN_PIECE): Work<void> {
  const composer = failFastComposer(text);
  const directives: CST.Token[] = [];
  for (const token of yield* syntaxOf(text)) {
    if (token.type === "directive" && directives.push(token) > LIMITS.yamlDirectives) {
      throw malformed(text, token.offset, `It has more directives than the limit of ${LIMITS.yamlDirectives}.`);
    }
    let cost = TOKEN_COST;
    if (token.type === "document") {
      const check = { text, tokensInPiece, directives, anchors: new Set<string>() };
      cost = DOCUMENT_COST + TOKEN_COST * (noteAnchors(check, token.start) + (yield* checkNode(check, token.value)));
    }
    demandNoErrors(text, composer.next(token));
    yield cost;
  }
  demandNoErrors(text, composer.end(true, text.length));
}
