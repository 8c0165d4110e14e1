const ANY_ONE = -1;
const ANY_RUN = -2;
const WILDCARDS = new Map([
  ["_", ANY_ONE],
  ["%", ANY_RUN],
]);

function codePoint(char: string): number {
  return char.codePointAt(0) ?? 0;
}

function tokenize(pattern: string): number[] | undefined {
  const tokens: number[] = [];
  let escaped = false;
  for (const char of pattern) {
    if (escaped && char !== "\\" && !WILDCARDS.has(char)) return undefined;
    if (escaped) tokens.push(codePoint(char));
    else if (char !== "\\" && !(char === "%" && tokens.at(-1) === ANY_RUN)) {
      tokens.push(WILDCARDS.get(char) ?? codePoint(char));
    }
    escaped = !escaped && char === "\\";
  }
  return escaped ? undefined : tokens;
}

/** Only the last `%` is ever retried, so the cost is at most the product of the two lengths. */
function matches(tokens: readonly number[], text: readonly number[]): boolean {
  let token = 0;
  let afterRun = -1;
  let runEnd = 0;
  for (let at = 0; at < text.length; ) {
    if (tokens[token] === ANY_RUN) {
      afterRun = ++token;
      runEnd = at;
    } else if (tokens[token] === ANY_ONE || tokens[token] === text[at]) {
      token++;
      at++;
    } else if (afterRun < 0) {
      return false;
    } else {
      token = afterRun;
      at = ++runEnd;
    }
  }
  return token + (tokens[token] === ANY_RUN ? 1 : 0) === tokens.length;
}

/** SQL's LIKE, escaped by a backslash. Undefined if that escapes anything but `%`, `_` or itself, as Java refuses. */
export function likeMatcher(pattern: string): ((text: string) => boolean) | undefined {
  const tokens = tokenize(pattern);
  return tokens && ((text) => matches(tokens, Array.from(text, codePoint)));
}
