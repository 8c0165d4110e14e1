import { isInteger, isNumber, isSafeNumber, LosslessNumber } from "lossless-json";

/** A double holds any 15 digits; an exponent may overflow it. */
const MAY_ROUND = /\d[\d.]{15}|[:,[\s]-?[\d.]+[eE]/;

/** Has more digits than any number that stays in the text. */
const FIRST_STAND_IN = 1e15;

function exactNumber(text: string): number | bigint | LosslessNumber {
  if (!isInteger(text)) return isSafeNumber(text) ? Number(text) : new LosslessNumber(text);
  if (Number.isSafeInteger(Number(text))) return Number(text);
  // Turning digits into a BigInt is quadratic, and nothing longer than 20 digits is an int64.
  return text.length <= 20 ? BigInt(text) : new LosslessNumber(text);
}

/** The position of the quote that ends the string which begins at `start`. */
export function endOfString(text: string, start: number): number {
  const next = text.indexOf('"', start + 1);
  if (next < 0) return text.length;
  if (text[next - 1] !== "\\") return next;
  let at = start + 1;
  for (; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
  return at;
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** In place. A reviver would take several times as long. */
function restore(value: unknown, exact: readonly unknown[]): unknown {
  if (typeof value === "number") return value >= FIRST_STAND_IN ? exact[value - FIRST_STAND_IN] : value;
  if (Array.isArray(value)) for (let at = 0; at < value.length; at++) value[at] = restore(value[at], exact);
  else if (isContainer(value)) for (const key of Object.keys(value)) value[key] = restore(value[key], exact);
  return value;
}

/** The standard parser does the work, with stand-ins for the numbers that it would round. */
export function parseExactly(text: string): unknown {
  if (!MAY_ROUND.test(text)) return JSON.parse(text);
  const exact: unknown[] = [];
  let replaced = "";
  let copied = 0;
  const token = /"|[-\d][-+.\deE]*/g;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const [word] = found;
    if (word === '"') token.lastIndex = endOfString(text, found.index) + 1;
    else if ((word.length > 15 || /e/i.test(word)) && isNumber(word)) {
      replaced += text.slice(copied, found.index) + (FIRST_STAND_IN + exact.length);
      exact.push(exactNumber(word));
      copied = token.lastIndex;
    }
  }
  return exact.length === 0 ? JSON.parse(text) : restore(JSON.parse(replaced + text.slice(copied)), exact);
}
