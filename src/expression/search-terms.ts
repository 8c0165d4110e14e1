// What people type into a search or a filter. Letter case is folded here and never by the database, whose locale may
// know only ASCII.

/** One word, or a qualified name. All of it is folded. */
export interface Term {
  /** What stood between its dots. Only a qualified name can have an empty part. */
  readonly parts: readonly string[];
  /** With its dots and the spaces around them, as it would stand in a comment. */
  readonly text: string;
}

/** The same for texts that differ only in letter case, width, composition or kind of space. Postgres can store it. */
export function fold(text: string): string {
  // The way through upper case joins ß with ss, and ı with i.
  const lower = text.toWellFormed().normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  return lower
    .replaceAll("ς", "σ")
    .replaceAll("i\u0307", "i")
    .replaceAll("\0", "\u2400")
    .replaceAll(/[^\S ]/g, " ");
}

const TOKEN = /( *)(?:(\.)|`((?:[^`]|``)*)`?|"([^"]+)"|([^ .]+))/gy;

/** Spaces part terms, except beside a dot or in backticks or quotes. A backtick that is still open runs to the end. */
export function parseTerms(typed: string): Term[] {
  const terms: { parts: string[]; text: string }[] = [];
  for (const [, gap = "", dot, quoted, phrase, bare] of fold(typed).matchAll(TOKEN)) {
    const word = bare ?? phrase ?? quoted?.replaceAll("``", "`") ?? "";
    const last = terms.at(-1);
    if (last && (dot || last.parts.at(-1) === "")) {
      if (dot) last.parts.push("");
      else last.parts[last.parts.length - 1] = word;
      last.text += gap + (dot ?? word);
    } else if (dot) terms.push({ parts: ["", ""], text: dot });
    else if (word.trim()) terms.push({ parts: [word], text: word });
  }
  return terms;
}

export function isQualified({ parts }: Term): boolean {
  return parts.length > 1;
}

export function lastPart({ parts }: Term): string {
  return parts.at(-1) ?? "";
}

/**
 * Whether a folded name holds the term. A qualified term's parts must come in order, with a dot between them.
 * @param place What leads to the name, such as `sales.`. It may hold all but the term's last part.
 */
export function nameHolds(term: Term, place: string, name: string): boolean {
  if (!name.includes(lastPart(term))) return false;
  if (!isQualified(term)) return true;
  const whole = place + name;
  let from = 0;
  return term.parts
    .flatMap((part, at) => (at === 0 ? [part] : [".", part]))
    .every((piece) => {
      const found = whole.indexOf(piece, from);
      from = found + piece.length;
      return found >= 0;
    });
}

/** A list's filter, for names that are at hand. */
export function nameFilter(typed: string, database?: string): (name: string) => boolean {
  const terms = parseTerms(typed);
  const place = database === undefined ? "" : `${fold(database)}.`;
  return (name) => terms.every((term) => nameHolds(term, place, fold(name)));
}

/** How many of the text's code units fold to at most `length`. */
function unfolded(text: string, length: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(0, middle)).length <= length) low = middle;
    else high = middle - 1;
  }
  return text.slice(0, low).isWellFormed() ? low : low - 1;
}

/** Where a folded word first stands in a text as it was written. */
export function locate(text: string, word: string): [start: number, end: number] | undefined {
  const at = word ? fold(text).indexOf(word) : -1;
  return at < 0 ? undefined : [unfolded(text, at), unfolded(text, at + word.length)];
}
