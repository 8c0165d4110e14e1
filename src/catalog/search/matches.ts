import { fold, isQualified, lastPart, locate, nameHolds, type Term } from "../../expression/search-terms.ts";
import type { SearchMatch, SearchResult } from "../../generated/types.ts";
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
export function matchesIn(
  source: Source,
  database: string | undefined,
  terms: readonly Term[],
): Pick<SearchResult, "matches" | "moreMatches"> {
  const place = database === undefined ? "" : `${fold(database)}.`;
  const table = `${place}${fold(source.name)}.`;
  const holds = (term: Term, text: Text): boolean =>
    text.in === "name" || text.in === "column"
      ? nameHolds(term, text.in === "name" ? place : table, text.folded)
      : text.folded.includes(term.text) && !(text.in === "database" && isQualified(term));

  const texts = textsOf(source);
  if (database !== undefined && terms.length > 1)
    texts.push({ in: "database", text: database, folded: fold(database) });
  const found = terms.flatMap((term) => {
    const order = (text: Text): number => BEST_FIRST.indexOf(text.in) + Number(text.folded !== lastPart(term)) / 2;
    const best = texts.filter((text) => holds(term, text)).sort((a, b) => order(a) - order(b));
    return best.map((text, turn) => ({ text, term, turn }));
  });
  // Each term's best match goes before any term's second.
  const termOf = new Map<Text, Term>();
  for (const { text, term } of found.sort((a, b) => a.turn - b.turn)) termOf.set(text, termOf.get(text) ?? term);

  const matches = [...termOf].slice(0, Math.max(MATCHES_SHOWN, terms.length)).map(
    ([{ in: where, column, text }, term]): SearchMatch => ({
      in: where,
      column,
      text: ["name", "database", "column"].includes(where) ? text : excerpt(text, term.text),
    }),
  );
  return { matches, moreMatches: termOf.size - matches.length };
}
