import { LosslessNumber } from "lossless-json";
import { invalid } from "../errors.ts";
import { numberText, quote } from "../json-object.ts";
import { type ColumnType, describeType, type TypeDescription, type TypeRoot, typeToSql } from "../types/data-type.ts";
import {
  dateOf,
  NANOS_PER_MILLI,
  parseDate,
  parseTime,
  parseTimestamp,
  partsOf,
  printDate,
  printIsoTimestamp,
  timeOf,
  timestampOf,
} from "../value/calendar.ts";
import type { Value } from "../value/codec.ts";
import { parseDecimal, printDecimal, printDouble } from "../value/decimal.ts";

/**
 * How a type's literals look in JSON. Java 2.1 writes and reads dates, times and decimals as text; earlier releases
 * write arrays and numbers. Both are read here. What Java would silently round or wrap is not.
 */
interface LiteralForm {
  readonly expected: string;
  read(json: unknown, type: TypeDescription): Value | undefined;
  write(value: Value, type: TypeDescription): unknown;
}

export interface Literal {
  readonly value: Value | null;
  /** As Java 2.1 reads it. */
  readonly json: unknown;
}

const ZONED = /(Z|[+-]\d\d:\d\d)$/;

function unchanged(value: Value): Value {
  return value;
}

function integer(bits: number): LiteralForm {
  return {
    expected: `a whole number of ${bits} bits`,
    read: (json) => {
      const value = parseDecimal(numberText(json) ?? "", 0);
      return value !== undefined && BigInt.asIntN(bits, value) === value ? value : undefined;
    },
    write: unchanged,
  };
}

function floating(round: (value: number) => number): LiteralForm {
  return {
    expected: "a finite number",
    read: (json) => [round(Number(numberText(json)))].find(Number.isFinite),
    write: (value) => new LosslessNumber(printDouble(Number(value), round)),
  };
}

const TEXT: LiteralForm = {
  expected: "text",
  read: (json) => (typeof json === "string" && json.isWellFormed() ? json : undefined),
  write: unchanged,
};

const FORMS: Partial<Record<TypeRoot, LiteralForm>> = {
  CHAR: TEXT,
  VARCHAR: TEXT,
  BOOLEAN: {
    expected: "true or false",
    read: (json) => (typeof json === "boolean" ? json : undefined),
    write: unchanged,
  },
  TINYINT: integer(8),
  SMALLINT: integer(16),
  INT: integer(32),
  BIGINT: integer(64),
  FLOAT: floating(Math.fround),
  DOUBLE: floating(Number),
  DECIMAL: {
    expected: "a number within its precision and scale",
    read: (json, { precision = 10, scale = 0 }) => {
      const value = parseDecimal(typeof json === "string" ? json : (numberText(json) ?? ""), scale);
      return value !== undefined && (value < 0n ? -value : value) < 10n ** BigInt(precision) ? value : undefined;
    },
    write: (value, { scale = 0 }) => printDecimal(BigInt(value), scale),
  },
  DATE: {
    expected: 'a date such as "2026-01-31"',
    read: (json) => {
      const days = typeof json === "string" ? parseDate(json) : dateOf(partsOf(json));
      return days !== undefined && BigInt.asIntN(32, days) === days ? days : undefined;
    },
    write: (value) => printDate(BigInt(value)),
  },
  TIME: {
    expected: 'a time such as "23:59:00.123"',
    read: (json) => {
      const nanos = typeof json === "string" ? parseTime(json) : timeOf(partsOf(json));
      return nanos !== undefined && nanos % NANOS_PER_MILLI === 0n ? nanos / NANOS_PER_MILLI : undefined;
    },
    write: (value) => printIsoTimestamp(BigInt(value) * NANOS_PER_MILLI).replace(/^.*T/, ""),
  },
  TIMESTAMP: {
    expected: 'a timestamp without a zone, such as "2026-01-31T23:59:00"',
    read: (json) => {
      if (typeof json !== "string") return inRange(timestampOf(partsOf(json)));
      return ZONED.test(json) ? undefined : inRange(parseTimestamp(json));
    },
    write: (value) => printIsoTimestamp(BigInt(value)),
  },
  TIMESTAMP_LTZ: {
    expected: 'a timestamp with a zone, such as "2026-01-31T23:59:00Z"',
    read: (json) =>
      inRange(
        typeof json === "string" && ZONED.test(json) ? parseTimestamp(json) : parseDecimal(numberText(json) ?? "", 9),
      ),
    write: (value) => `${printIsoTimestamp(BigInt(value)).replace(/T\d\d:\d\d$/, "$&:00")}Z`,
  },
};

/** Paimon counts a timestamp's milliseconds in 64 bits. */
function inRange(nanos: bigint | undefined): bigint | undefined {
  const millis = (nanos ?? 0n) / NANOS_PER_MILLI;
  return BigInt.asIntN(64, millis) === millis ? nanos : undefined;
}

/** The value as Java 2.1 reads it. Undefined for a type that has no literals. */
export function literalJson(type: ColumnType, value: Value): unknown {
  const description = describeType(type);
  return FORMS[description.root]?.write(value, description);
}

export function literalReader(type: ColumnType): (json: unknown) => Literal {
  const description = describeType(type);
  const form = FORMS[description.root];
  return (json) => {
    if (json === null) return { value: null, json };
    if (!form) {
      throw invalid(`Clients cannot compare ${typeToSql(type)} with a literal. Test it with IS_NULL or IS_NOT_NULL.`);
    }
    const value = form.read(json, description);
    if (value !== undefined) return { value, json: form.write(value, description) };
    const shown =
      typeof json === "string" ? quote(json) : (numberText(json) ?? (typeof json === "boolean" ? json : "given"));
    throw invalid(
      `The literal ${String(shown).slice(0, 110)} is not of type ${typeToSql(type)}. Give ${form.expected}.`,
    );
  };
}
