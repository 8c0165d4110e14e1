import { isQualified, lastPart, type Term } from "../../expression/search-terms.ts";
import type { Work } from "../../paimon/slices.ts";
import type { Entry } from "./texts.ts";

// An entry has, for each character, the three that begin there, or fewer at the end of a word. So a word of one or two
// characters, as most Chinese ones are, is the prefix of a gram. The index only finds candidates: ranking tests them.

const LENGTH = 3;
/** A tsvector holds 1 MB. An entry with more grams is a candidate in every search of its catalog. */
const MAX_GRAMS = 50_000;
const GRAMS_IN_STEP = 64;
const GRAMS_OF_A_WORD = 24;

// No gram holds a space.
const ANY_WORD = " any";
const inCatalog = (catalogId: string): string => ` ${catalogId}`;

function lexeme(gram: string): string {
  return `'${gram.replaceAll(/['\\]/g, "$&$&")}'`;
}

function* gramsIn(word: string): Generator<string> {
  let [first, second] = ["", ""];
  for (const third of word) {
    if (first) yield first + second + third;
    [first, second] = [second, third];
  }
  yield first + second;
  yield second;
}

function* gramsOf({ name, columns, labels, comments }: Entry): Work<Iterable<string>> {
  const grams = new Set<string>();
  let seen = 0;
  for (const [word] of [name, columns, labels, comments].join(" ").matchAll(/\S+/g)) {
    for (const gram of gramsIn(word)) {
      if (grams.add(gram).size > MAX_GRAMS) return [ANY_WORD];
      if (++seen % GRAMS_IN_STEP === 0) yield GRAMS_IN_STEP / 4;
    }
  }
  return grams;
}

/** As the text of a tsvector. */
export function* vectorOf(entry: Entry, catalogId: string): Work<string> {
  return [inCatalog(catalogId), ...(yield* gramsOf(entry))].map(lexeme).join(" ");
}

/** What an entry that holds all these texts must have. Empty if they are blank. */
function requirement(texts: readonly string[]): string {
  const words = texts.flatMap((text) => text.match(/\S+/g) ?? []);
  const isShort = (word: string): boolean => [...word].length < LENGTH;
  const whole = words.flatMap((word) => [...gramsIn(word)].slice(0, -2).slice(-GRAMS_OF_A_WORD));
  // The index collects every entry under a prefix, and for one or two ASCII characters that is much of the catalog.
  const prefixes = words.filter((word) => isShort(word) && (whole.length === 0 || /[^ -~]/.test(word)));
  return [...new Set(whole.map(lexeme)), ...prefixes.map((word) => `${lexeme(word)}:*`)].join(" & ");
}

/**
 * The text of a tsquery for every entry that can match.
 * @param namesDatabase Whether a word is in some database's name. A member's own entry then need not hold it.
 */
export function queryOf(terms: readonly Term[], catalogId: string, namesDatabase: (word: string) => boolean): string {
  const own = terms.flatMap((term) => [
    ...term.parts.filter((part) => !namesDatabase(part)),
    ...(isQualified(term) ? [lastPart(term)] : []),
  ]);
  const anyOne = terms.some(isQualified) ? "" : terms.map(({ parts }) => requirement(parts)).join(" | ");
  const wanted = requirement(own) || anyOne;
  const catalog = lexeme(inCatalog(catalogId));
  return wanted ? `${catalog} & (${wanted} | ${lexeme(ANY_WORD)})` : catalog;
}
