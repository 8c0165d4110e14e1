import { fold, isQualified, lastPart, locate, nameHolds, type Term } from "../../expression/search-terms.ts";
import type { SearchMatch, SearchResult } from "../../generated/types.ts";
import type { Work } from "../../paimon/slices.ts";
import type { Source } from "./sources.ts";
import { type Text, textsOf } from "./texts.ts";

const MATCHES_SHOWN = 5;
const EXCERPT = { length: 120, before: 30 };
const BEST_FIRST: readonly Text["in"][] = ["name", "database", "column", "label", "comment", "definition"];

/** The part of a long text that has the word, or else its start. */
export function excerpt(text: string, word = ""): string {
  if (text.length <= EXCERPT.length) return text;
  const [found, foundEnd] = locate(text, word) ?? [0, 0];
  const start = Math.max(0, found - EXCERPT.before);
  const end = Math.max(foundEnd, start + EXCERPT.length);
  const whole = text.slice(start, end).replaceAll(/^\p{Cs}|\p{Cs}$/gu, "");
  return `${start > 0 ? "…" : ""}${whole}${end < text.length ? "…" : ""}`;
}

/** @param database Absent for a database itself. */
export function* matchesIn(
  source: Source,
  database: string | undefined,
  terms: readonly Term[],
): Work<Pick<SearchResult, "matches" | "moreMatches">> {
  const place = database === undefined ? "" : `${fold(database)}.`;
  const table = `${place}${fold(source.name)}.`;
  const holds = (term: Term, text: Text): boolean =>
    text.in === "name" || text.in === "column"
      ? nameHolds(term, text.in === "name" ? place : table, text.folded)
      : text.folded.includes(term.text) && !(text.in === "database" && isQualified(term));

  const texts = yield* textsOf(source);
  if (database !== undefined && terms.length > 1)
    texts.push({ in: "database", text: database, folded: fold(database) });
  const length = texts.reduce((sum, { folded }) => sum + folded.length, 0);
  const ranked: Text[][] = [];
  for (const term of terms) {
    const order = (text: Text): number => BEST_FIRST.indexOf(text.in) + Number(text.folded !== lastPart(term)) / 2;
    ranked.push(texts.filter((text) => holds(term, text)).sort((a, b) => order(a) - order(b)));
    yield texts.length + length / 256;
  }
  // Each term's best match goes before any term's second.
  const termOf = new Map<Text, Term>();
  for (let turn = 0; ranked.some((best) => turn < best.length); turn++) {
    for (const [at, term] of terms.entries()) {
      const text = ranked[at]?.[turn];
      if (text && !termOf.has(text)) termOf.set(text, term);
    }
    yield terms.length / 8;
  }

  const matches = [...termOf].slice(0, Math.max(MATCHES_SHOWN, terms.length)).map(
    ([{ in: where, column, text }, term]): SearchMatch => ({
      in: where,
      column,
      text: ["name", "database", "column"].includes(where) ? text : excerpt(text, term.text),
    }),
  );
  return { matches, moreMatches: termOf.size - matches.length };
}
