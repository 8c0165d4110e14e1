import { type ColumnType, describeType, type TypeDescription, type TypeRoot } from "../types/data-type.ts";
import { parseInteger } from "../types/java-text.ts";
import {
  NANOS_PER_DAY,
  NANOS_PER_MILLI,
  parseDate,
  parseTime,
  parseTimestamp,
  printDate,
  printIsoTimestamp,
  printTime,
  printTimestamp,
} from "./calendar.ts";
import { parseDecimal, parseDouble, printDecimal, printDouble } from "./decimal.ts";

/**
 * A value of an atomic column. FLOAT and DOUBLE are numbers. Integers, unscaled decimals, dates (days), times
 * (milliseconds) and timestamps (nanoseconds) are bigints. Text and binary are strings.
 */
export type Value = string | boolean | number | bigint;

/** A column's values as they are spelled in partition specs. */
export interface Codec {
  /** Reads any client's spelling; undefined if the text is no value of the type. */
  parse(text: string): Value | undefined;
  /** Java's spelling. */
  print(value: Value): string;
}

type CodecOf = (type: TypeDescription, legacy: boolean) => Codec;

const BOOLEANS = new Map([
  ["true", true],
  ["false", false],
]);
const PYTHON_BYTES = /^b(['"])([ -~]*)\1$/;
const PYTHON_ESCAPES = new Map([
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
]);

/** Unlike the default decoder, this keeps a leading byte-order mark, which is part of a value. */
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

function parseBytes(text: string): string {
  const latin1 = PYTHON_BYTES.exec(text)?.[2]?.replace(/\\(x[\da-f]{2}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number(`0${code}`)) : (PYTHON_ESCAPES.get(code) ?? code),
  );
  return latin1 === undefined ? text : decodeText(Uint8Array.from(latin1, (char) => char.charCodeAt(0)));
}

function parseMillisOfDay(text: string): bigint | undefined {
  const nanos = parseTime(text);
  const millis = nanos === undefined ? parseInteger(text, 32) : nanos / NANOS_PER_MILLI;
  return millis !== undefined && millis >= 0n && millis * NANOS_PER_MILLI < NANOS_PER_DAY ? millis : undefined;
}

/** Paimon cuts a time's fraction off at the type's precision, and keeps one digit of a zero fraction. */
function printMillisOfDay(millis: bigint, precision: number): string {
  return printTime(millis * NANOS_PER_MILLI, 1).slice(0, precision === 0 ? 8 : 9 + precision);
}

function integer(bits: number): CodecOf {
  return () => ({ parse: (text) => parseInteger(text, bits), print: String });
}

function floating(round: (value: number) => number): CodecOf {
  return () => ({
    parse: (text) => {
      const value = parseDouble(text);
      return value === undefined ? undefined : round(value);
    },
    print: (value) => printDouble(Number(value), round),
  });
}

const text: CodecOf = () => ({ parse: String, print: String });
const binary: CodecOf = () => ({ parse: parseBytes, print: String });
const timestamp: CodecOf = ({ precision = 6 }, legacy) => ({
  parse: parseTimestamp,
  print: (value) => (legacy ? printIsoTimestamp(BigInt(value)) : printTimestamp(BigInt(value), precision)),
});

const CODECS: Partial<Record<TypeRoot, CodecOf>> = {
  CHAR: text,
  VARCHAR: text,
  BINARY: binary,
  VARBINARY: binary,
  BOOLEAN: () => ({ parse: (text) => BOOLEANS.get(text.toLowerCase()), print: String }),
  TINYINT: integer(8),
  SMALLINT: integer(16),
  INT: integer(32),
  BIGINT: integer(64),
  FLOAT: floating(Math.fround),
  DOUBLE: floating(Number),
  DECIMAL: ({ scale = 0 }) => ({
    parse: (text) => parseDecimal(text, scale),
    print: (value) => printDecimal(BigInt(value), scale),
  }),
  DATE: (_, legacy) => ({
    parse: (text) => parseInteger(text, 32) ?? parseDate(text),
    print: (value) => (legacy ? String(value) : printDate(BigInt(value))),
  }),
  TIME: ({ precision = 0 }, legacy) => ({
    parse: parseMillisOfDay,
    print: (value) => (legacy ? String(value) : printMillisOfDay(BigInt(value), precision)),
  }),
  TIMESTAMP: timestamp,
  TIMESTAMP_LTZ: timestamp,
};

/**
 * Undefined for a type that cannot be a partition key.
 * @param legacy Print internal values (a date as its day number), as `partition.legacy-name` asks.
 */
export function codecOf(type: ColumnType, legacy: boolean): Codec | undefined {
  const description = describeType(type);
  return CODECS[description.root]?.(description, legacy);
}

export function isText(root: TypeRoot): boolean {
  return root === "CHAR" || root === "VARCHAR";
}
