import { LosslessNumber } from "lossless-json";
import { invalid, messageOf } from "./errors.ts";
import { endOfString, parseExactly } from "./json-numbers.ts";
import { CHARACTERS_PER_MICROSECOND, PIECE_LENGTH, parseInPieces } from "./json-pieces.ts";
import { LIMITS } from "./limits.ts";
import { atOnce, type Work } from "./slices.ts";

const CHECKED_PER_MICROSECOND = 128;

/** Bounds the memory that parsing takes, which follows the count of values and not the count of bytes. */
function* checkShape(text: string): Work<void> {
  const outerMembers: number[] = [];
  let members = 0;
  let values = 1;
  let reported = 0;
  for (let at = 0; at < text.length; at++) {
    if (at - reported > PIECE_LENGTH) {
      yield (at - reported) / CHECKED_PER_MICROSECOND;
      reported = at;
    }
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
export function* parsingJson(text: string, what: string): Work<unknown> {
  yield* checkShape(text);
  try {
    return text.length > PIECE_LENGTH ? yield* parseInPieces(text) : parseExactly(text);
  } catch (error) {
    throw invalid(`${what} is not valid JSON: ${messageOf(error)}`);
  }
}

/** The same without a pause. */
export function parseJson(text: string, what: string): unknown {
  return atOnce(parsingJson(text, what));
}

/** Parses JSON that this server validated and stored. This is where such text gets its type back. */
export function parseStored<T>(text: string): T {
  return parseExactly(text) as T;
}

/** Of reading or writing the text in one step, as `Work` counts. */
export function costOfJson(text: string): number {
  return text.length / CHARACTERS_PER_MICROSECOND;
}

/** JSON text that is embedded in a larger document as it stands. `T` is the type that the text holds. */
export class RawJson<T = unknown> {
  declare readonly holds: T;
  constructor(readonly text: string) {}
}

/** A `T` in which any part may be JSON text that is already rendered. */
export type Renderable<T> = RawJson<T> | (T extends object ? { [K in keyof T]: Renderable<T[K]> } : T);

/** Undefined for a value that the standard writer can be left to write, which is several times as fast. */
function exactText(value: unknown): string | undefined {
  if (typeof value === "bigint") return value.toString();
  if (typeof value !== "object" || value === null) return undefined;
  if (Object.getPrototypeOf(value) === LosslessNumber.prototype) return value.toString();
  if (value instanceof RawJson) return value.text;
  return Array.isArray(value) ? exactArray(value) : exactObject(value);
}

function exactArray(items: readonly unknown[]): string | undefined {
  const texts = items.map(exactText);
  if (texts.every((text) => text === undefined)) return undefined;
  return `[${texts.map((text, at) => text ?? JSON.stringify(items[at]) ?? "null").join(",")}]`;
}

function exactObject(object: object): string | undefined {
  const keys = Object.keys(object);
  const texts = keys.map((key) => exactText(Reflect.get(object, key)));
  if (texts.every((text) => text === undefined)) return undefined;
  let members = "";
  for (const [at, key] of keys.entries()) {
    const text = texts[at] ?? JSON.stringify(Reflect.get(object, key));
    if (text !== undefined) members += `${members && ","}${JSON.stringify(key)}:${text}`;
  }
  return `{${members}}`;
}

/** Not lossless-json's own writer, which takes any object with an `isLosslessNumber` key for a number. */
export function stringifyJson(value: unknown): string {
  return exactText(value) ?? JSON.stringify(value) ?? "null";
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const utf8 = {
  encode: (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text),
  decode: (bytes: Uint8Array): string => decoder.decode(bytes),
};
