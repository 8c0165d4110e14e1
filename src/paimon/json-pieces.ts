import { endOfString, parseExactly } from "./json-numbers.ts";
import { setMember } from "./json-object.ts";
import type { Work } from "./slices.ts";

// The standard parser cannot be paused. So a long array or object is cut at commas, and given to it a piece at a time.

export const PIECE_LENGTH = 16 * 1024;
export const CHARACTERS_PER_MICROSECOND = 16;

/** A long array or object that has been read, and where its text lies. */
interface Finished {
  readonly value: unknown;
  readonly start: number;
  readonly end: number;
}

/** An array or object whose end is still to come. */
interface Open {
  readonly start: number;
  /** The bracket or comma after which the text is still unread. */
  cut: number;
  lastComma: number;
  /** What the pieces so far held. */
  value: object | undefined;
  /** Set if the unread text is one item, with this as its value. */
  child: Finished | undefined;
}

/** The text between two positions, with a short value in place of the child's. */
function textAround(text: string, from: number, to: number, child: Finished | undefined): string {
  return child ? `${text.slice(from, child.start)}[]${text.slice(child.end, to)}` : text.slice(from, to);
}

/** @param offset Where the piece begins in the whole text. */
function parsePiece(piece: string, offset: number, child: Finished | undefined): unknown {
  try {
    return parseExactly(piece);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const inWhole = (at: number): number => (child && at > child.start ? at + child.end - child.start - 2 : at);
    throw new SyntaxError(error.message.replace(/(?<=at position )(\d+).*/, (_, at) => `${inWhole(offset + +at)}`));
  }
}

/** Reads the unread items up to this comma or closing bracket. */
function readPiece(text: string, open: Open, end: number): void {
  const { start, cut, child } = open;
  const closer = text[end] !== "," ? text[end] : text[start] === "[" ? "]" : "}";
  const piece = parsePiece(`${text[start]}${textAround(text, cut + 1, end, child)}${closer}`, cut, child) ?? {};
  const items: unknown[] = Array.isArray(piece) ? piece : Object.values(piece);
  if (items.length === 0 && (cut > start || text[end] === ",")) {
    throw new SyntaxError(`A value is missing at position ${end}`);
  }
  open.value ??= Array.isArray(piece) ? [] : {};
  if (Array.isArray(open.value)) open.value.push(...(child ? [child.value] : items));
  else
    for (const [at, key] of Object.keys(piece).entries()) setMember(open.value, key, child ? child.value : items[at]);
  open.cut = end;
  open.child = undefined;
}

/** Gives what `parseExactly` gives, and throws a SyntaxError where that does. */
export function* parseInPieces(text: string): Work<unknown> {
  const stack: Open[] = [];
  let reported = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === "[" || char === "{") {
      stack.push({ start: at, cut: at, lastComma: at, value: undefined, child: undefined });
    } else if (char === ",") {
      const open = stack.at(-1);
      if (!open) break;
      if (at - open.cut > PIECE_LENGTH) readPiece(text, open, at);
      open.lastComma = at;
    } else if (char === "]" || char === "}") {
      const open = stack.pop();
      if (!open) break;
      if (at - open.start <= PIECE_LENGTH) continue;
      readPiece(text, open, at);
      const child = { value: open.value, start: open.start, end: at + 1 };
      const parent = stack.at(-1);
      if (!parent) {
        parsePiece(textAround(text, 0, text.length, child), 0, child);
        // Validating comes next, and cannot be paused.
        yield text.length / CHARACTERS_PER_MICROSECOND;
        return child.value;
      }
      if (parent.child) throw new SyntaxError(`A comma is missing before position ${child.start}`);
      if (parent.lastComma > parent.cut) readPiece(text, parent, parent.lastComma);
      parent.child = child;
    }
    if (at - reported > PIECE_LENGTH) {
      yield (at - reported) / CHARACTERS_PER_MICROSECOND;
      reported = at;
    }
  }
  if (stack.length > 0) throw new SyntaxError("Unexpected end of JSON input");
  return parseExactly(text);
}
