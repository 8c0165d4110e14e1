const ANY_ONE = -1;
const ESCAPABLE = "%_\\";

/** The code points between two `%`, with `ANY_ONE` for `_`. */
type Segment = number[];

function codePoint(char: string): number {
  return char.codePointAt(0) ?? 0;
}

/** No shorter text can match. Undefined if the pattern is malformed. */
function leastLength(pattern: string): number | undefined {
  let length = 0;
  for (let at = 0; at < pattern.length; at++) {
    if (pattern[at] === "%") continue;
    if (pattern[at] === "\\" && !ESCAPABLE.includes(pattern[++at] ?? "end")) return undefined;
    length++;
  }
  return length;
}

function segmentsOf(pattern: string): Segment[] {
  let last: Segment = [];
  const segments = [last];
  for (const [token] of pattern.matchAll(/%+|\\?./gsu)) {
    if (token.startsWith("%")) {
      last = [];
      segments.push(last);
    } else last.push(token === "_" ? ANY_ONE : codePoint(token.replace(/^\\/, "")));
  }
  return segments;
}

function standsAt(segment: Segment, text: readonly number[], start: number): boolean {
  return segment.every((wanted, at) => wanted === ANY_ONE || wanted === text[start + at]);
}

/** Whether the segments occur in this order. A set of positions is one integer, so all are tried at once. */
function occurIn(segments: readonly Segment[], text: readonly number[]): boolean {
  const places = new Map<number, bigint>();
  for (const [at, char] of text.entries()) places.set(char, (places.get(char) ?? 0n) | (1n << BigInt(at)));
  const everywhere = (1n << BigInt(text.length)) - 1n;
  places.set(ANY_ONE, everywhere);
  let next = everywhere;
  for (const segment of segments) {
    for (const wanted of segment) next = (next & (places.get(wanted) ?? 0n)) << 1n;
    if (next === 0n) return false;
    // The next segment may begin anywhere from the earliest end of this one.
    next |= -next;
  }
  return true;
}

function matches(segments: readonly Segment[], text: readonly number[]): boolean {
  const [first = [], ...floating] = segments;
  const last = floating.pop();
  if (!last) return text.length === first.length && standsAt(first, text, 0);
  const end = text.length - last.length;
  if (end < first.length || !standsAt(first, text, 0) || !standsAt(last, text, end)) return false;
  return floating.length === 0 || occurIn(floating, text.slice(first.length, end));
}

/** SQL's LIKE, escaped by a backslash. Undefined if that escapes anything but `%`, `_` or itself, as Java refuses. */
export function likeMatcher(pattern: string): ((text: string) => boolean) | undefined {
  const least = leastLength(pattern);
  if (least === undefined) return undefined;
  // Not before a text is long enough, since a pattern can be far longer than any.
  let segments: Segment[] | undefined;
  return (text) => {
    if (text.length < least) return false;
    segments ??= segmentsOf(pattern);
    return matches(segments, Array.from(text, codePoint));
  };
}

/** Whether a text matches one of the patterns. A malformed one matches nothing. */
export function likeAny(patterns: readonly string[]): (text: string) => boolean {
  const matchers = patterns.map(likeMatcher);
  return (text) => matchers.some((matcher) => matcher?.(text));
}

/** Of searching a text of this length for a part, as `Work` counts. */
export function searchCost(length: number): number {
  return 1 + length / 4 + length ** 2 / 8_000;
}

/** Of matching a text of some length. Only what stands between two `%` has to be searched for. */
export function likeCost(pattern: string): (length: number) => number {
  return /%[^%]+%/.test(pattern) ? searchCost : (length) => 1 + length / 16;
}
