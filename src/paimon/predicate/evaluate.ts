import { utf8 } from "../json.ts";
import { rootOf } from "../types/column-type.ts";
import { type ColumnType, describeType, type TypeRoot } from "../types/data-type.ts";
import { MAX_INT } from "../types/java-text.ts";
import { floorDiv, NANOS_PER_DAY, NANOS_PER_MILLI } from "../value/calendar.ts";
import { codecOf, type Value } from "../value/codec.ts";
import { SLOTS } from "./signatures.ts";
import { isFieldRef, type Transform } from "./transform.ts";

/** Undefined is "not known here": the client may work out a value, and we cannot be sure of the same one. */
export type Outcome = Value | null | undefined;

/** No input is null. */
type Evaluator = (inputs: readonly Value[]) => Outcome;

const MILLIS_PER_DAY = 86_400_000;
/** These keep the cost of a partition, and the length of a result, in proportion. */
const MAX_INPUTS = 64;
const MAX_TEXT_LENGTH = 8_192;
/** Java casts among these through their text, or to the same effect. */
const PLAIN_CASTS: readonly TypeRoot[] = [...SLOTS.text.roots, ...SLOTS.integer.roots, "DATE"];

function characters(value: Value | undefined): string[] {
  return [...String(value)];
}

/** Positions count from 1, or back from the end if negative. */
function substring([text, position, length = MAX_INT]: readonly Value[]): string {
  const chars = characters(text);
  const from = Number(position);
  const start = from < 0 ? chars.length + from : Math.max(from - 1, 0);
  return chars.slice(Math.max(start, 0), Math.max(start + Number(length), 0)).join("");
}

function trim(flag: unknown): Evaluator {
  return ([text, unwanted = " "]) => {
    const chars = characters(text);
    const dropped = new Set(characters(unwanted));
    const start = flag === "TRAILING" ? 0 : chars.findIndex((char) => !dropped.has(char));
    const end = flag === "LEADING" ? chars.length : chars.findLastIndex((char) => !dropped.has(char)) + 1;
    return start < 0 ? "" : chars.slice(start, end).join("");
  };
}

/** Java's case mapping beyond ASCII depends on its locale. */
function ascii(convert: (text: string) => string): Evaluator {
  return ([text]) => (/^\p{ASCII}*$/u.test(String(text)) ? convert(String(text)) : undefined);
}

function cast(from: ColumnType, to: ColumnType): Evaluator | undefined {
  const { root, length = MAX_INT } = describeType(to);
  const [source, target] = [codecOf(from, false), codecOf(to, false)];
  const plain = PLAIN_CASTS.includes(rootOf(from)) && PLAIN_CASTS.includes(root) && length === MAX_INT;
  return plain && source && target ? ([value = ""]) => target.parse(source.print(value)) : undefined;
}

function dayOfYear(time: Date): number {
  return Math.round((time.getTime() - new Date(time).setUTCMonth(0, 1)) / MILLIS_PER_DAY) + 1;
}

/** An ISO week belongs to the year of its Thursday. */
function thursday(time: Date): Date {
  return new Date(time.getTime() + (4 - (time.getUTCDay() || 7)) * MILLIS_PER_DAY);
}

const DATE_PARTS: Record<string, (time: Date) => number> = {
  YEAR: (time) => time.getUTCFullYear(),
  QUARTER: (time) => Math.floor(time.getUTCMonth() / 3) + 1,
  MONTH: (time) => time.getUTCMonth() + 1,
  WEEK: (time) => Math.ceil(dayOfYear(thursday(time)) / 7),
  YEAR_OF_WEEK: (time) => thursday(time).getUTCFullYear(),
  DAY: (time) => time.getUTCDate(),
  DAY_OF_YEAR: dayOfYear,
  DAY_OF_WEEK: (time) => time.getUTCDay() + 1,
  ISO_DAY_OF_WEEK: (time) => time.getUTCDay() || 7,
  WEEKDAY: (time) => (time.getUTCDay() + 6) % 7,
  HOUR: (time) => time.getUTCHours(),
  MINUTE: (time) => time.getUTCMinutes(),
  SECOND: (time) => time.getUTCSeconds(),
};

function datePart(extract: (time: Date) => number, type: ColumnType): Evaluator {
  const unit = rootOf(type) === "DATE" ? NANOS_PER_DAY : 1n;
  return ([value = 0n]) => {
    const part = extract(new Date(Number(floorDiv(BigInt(value) * unit, NANOS_PER_MILLI))));
    return Number.isNaN(part) ? undefined : BigInt(part);
  };
}

const EVALUATORS: Record<string, Evaluator> = {
  NULL: () => null,
  FIELD_REF: ([value]) => value,
  UPPER: ascii((text) => text.toUpperCase()),
  LOWER: ascii((text) => text.toLowerCase()),
  CONCAT: (parts) => parts.join(""),
  CONCAT_WS: ([separator, ...parts]) => parts.join(String(separator)),
  SUBSTRING: substring,
  LENGTH: ([text]) => BigInt(characters(text).length),
  BIT_LENGTH: ([text]) => BigInt(utf8.encode(String(text)).length * 8),
  DATE_ADD: ([date = 0n, days = 0n]) => BigInt.asIntN(32, BigInt(date) + BigInt(days)),
  DATE_DIFF: ([end = 0n, start = 0n]) => BigInt.asIntN(32, BigInt(end) - BigInt(start)),
};

function evaluatorOf({ name, inputs: [first], type, json }: Transform): Evaluator | undefined {
  if (name === "TRIM") return trim(json.trimFlag);
  if (name === "CAST" && isFieldRef(first)) return cast(first.type, type);
  const extract = DATE_PARTS[name];
  return extract && isFieldRef(first) ? datePart(extract, first.type) : EVALUATORS[name];
}

function inputsOf({ inputs }: Transform, row: readonly Outcome[]): Outcome[] {
  return inputs.map((input) => (isFieldRef(input) ? row[input.index] : input));
}

/** How much text a transform reads or writes. */
function textLength({ name }: Transform, inputs: readonly Outcome[]): number {
  const lengths = inputs.map((input) => (typeof input === "string" ? input.length : 0));
  const separators = name === "CONCAT_WS" ? (lengths[0] ?? 0) * lengths.length : 0;
  return lengths.reduce((sum, length) => sum + length, separators);
}

/** Of running a transform on a row, as `Work` counts. */
export function transformCost(transform: Transform): (row: readonly Outcome[]) => number {
  if (transform.name === "FIELD_REF" || transform.inputs.length > MAX_INPUTS) return () => 0;
  return (row) =>
    1 + transform.inputs.length / 8 + Math.min(textLength(transform, inputsOf(transform, row)), MAX_TEXT_LENGTH) / 32;
}

/** Runs a transform on a row, whose values stand at the indexes that its references give. */
export function compileTransform(transform: Transform): (row: readonly Outcome[]) => Outcome {
  const evaluate = evaluatorOf(transform);
  if (!evaluate || transform.inputs.length > MAX_INPUTS) return () => undefined;
  return (row) => {
    const inputs = inputsOf(transform, row);
    if (inputs.includes(undefined)) return undefined;
    if (transform.name !== "FIELD_REF" && textLength(transform, inputs) > MAX_TEXT_LENGTH) return undefined;
    const present = inputs.filter((input) => input !== null && input !== undefined);
    const skipsNulls = transform.name === "CONCAT_WS" && inputs[0] !== null;
    return present.length === inputs.length || skipsNulls ? evaluate(present) : null;
  };
}
