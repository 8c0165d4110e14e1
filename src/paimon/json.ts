import { isInteger, isNumber, isSafeNumber, LosslessNumber } from "lossless-json";
import { invalid, messageOf } from "./errors.ts";
import { LIMITS } from "./limits.ts";

/** A double holds any 15 digits; an exponent may overflow it. */
const MAY_ROUND = /\d[\d.]{15}|[:,[\s]-?[\d.]+[eE]/;

function exactNumber(text: string): number | bigint | LosslessNumber {
  if (!isInteger(text)) return isSafeNumber(text) ? Number(text) : new LosslessNumber(text);
  if (Number.isSafeInteger(Number(text))) return Number(text);
  // Turning digits into a BigInt is quadratic, and nothing longer than 20 digits is an int64.
  return text.length <= 20 ? BigInt(text) : new LosslessNumber(text);
}

/** The position of the quote that ends the string which begins at `start`. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  for (; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
  return at;
}

/** Has more digits than any number that stays in the text. */
const FIRST_STAND_IN = 1e15;

/** The standard parser does the work, with stand-ins for the numbers that it would round. */
function parseExactly(text: string): unknown {
  if (!MAY_ROUND.test(text)) return JSON.parse(text);
  const exact: unknown[] = [];
  const parts: string[] = [];
  let copied = 0;
  const token = /"|[-\d][-+.\deE]*/g;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const [word] = found;
    if (word === '"') token.lastIndex = endOfString(text, found.index) + 1;
    else if ((word.length > 15 || /e/i.test(word)) && isNumber(word)) {
      parts.push(text.slice(copied, found.index), String(FIRST_STAND_IN + exact.length));
      exact.push(exactNumber(word));
      copied = token.lastIndex;
    }
  }
  if (exact.length === 0) return JSON.parse(text);
  return JSON.parse(parts.join("") + text.slice(copied), (_, value) =>
    typeof value === "number" && value >= FIRST_STAND_IN ? exact[value - FIRST_STAND_IN] : value,
  );
}

/** Bounds the memory that parsing takes, which follows the count of values and not the count of bytes. */
function checkShape(text: string): void {
  const outerMembers: number[] = [];
  let members = 0;
  let values = 1;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') {
      at = endOfString(text, at);
    } else if (char === ":" && ++members > LIMITS.objectMembers) {
      throw invalid(`An object in the JSON has more members than the limit of ${LIMITS.objectMembers}.`);
    } else if (char === "}" || char === "]") {
      members = outerMembers.pop() ?? 0;
    } else if (char === "{" || char === "[") {
      if (outerMembers.push(members) > LIMITS.jsonDepth) {
        throw invalid(`The JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
      }
      members = 0;
      values++;
    } else if (char === ",") {
      values++;
    }
  }
  if (values > LIMITS.jsonValues) throw invalid(`The JSON has more values than the limit of ${LIMITS.jsonValues}.`);
}

/**
 * Parses JSON from outside without rounding: an integer beyond 2^53 becomes a bigint.
 * @param what Names the text in the error, such as "The request body".
 */
export function parseJson(text: string, what: string): unknown {
  checkShape(text);
  try {
    return parseExactly(text);
  } catch (error) {
    throw invalid(`${what} is not valid JSON: ${messageOf(error)}`);
  }
}

/** Parses JSON that this server validated and stored. This is where such text gets its type back. */
export function parseStored<T>(text: string): T {
  return parseExactly(text) as T;
}

/** JSON text that is embedded in a larger document as it stands. `T` is the type that the text holds. */
export class RawJson<T = unknown> {
  declare readonly holds: T;
  constructor(readonly text: string) {}
}

/** A `T` in which any part may be JSON text that is already rendered. */
export type Renderable<T> = RawJson<T> | (T extends object ? { [K in keyof T]: Renderable<T[K]> } : T);

/** Not lossless-json's own writer, which takes any object with an `isLosslessNumber` key for a number. */
export function stringifyJson(value: unknown): string {
  if (typeof value === "bigint") return value.toString();
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Object.getPrototypeOf(value) === LosslessNumber.prototype) return value.toString();
  if (value instanceof RawJson) return value.text;
  if (Array.isArray(value)) {
    return value.every((item) => typeof item === "string")
      ? JSON.stringify(value)
      : `[${value.map(stringifyJson).join(",")}]`;
  }
  let members = "";
  for (const [key, member] of Object.entries(value)) {
    if (member !== undefined) members += `${members && ","}${JSON.stringify(key)}:${stringifyJson(member)}`;
  }
  return `{${members}}`;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const utf8 = {
  encode: (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text),
  decode: (bytes: Uint8Array): string => decoder.decode(bytes),
};
