import { viewOf } from "../parquet/file-bytes.ts";
import { type ColumnType, describeType, type TypeDescription, type TypeRoot } from "../types/data-type.ts";
import { NANOS_PER_MILLI } from "../value/calendar.ts";
import type { Value } from "../value/codec.ts";

// A binary row is a big-endian field count and then, in little-endian: a header byte and one null bit per field,
// padded to 8 bytes; an 8-byte slot per field; and the data that did not fit in its slot.

/** Text and binary values are their bytes. */
export type RowValue = Exclude<Value, string> | Uint8Array;

type Reader = (row: DataView, slot: number, type: TypeDescription) => RowValue;

const MAX_COMPACT_DECIMAL = 18;
const MAX_COMPACT_TIMESTAMP = 3;

function slice(row: DataView, offset: number, length: number): Uint8Array {
  if (offset + length > row.byteLength) throw new Error("a partition value lies outside its row");
  return new Uint8Array(row.buffer, row.byteOffset + offset, length);
}

function pointedAt(row: DataView, slot: number): Uint8Array {
  return slice(row, row.getUint32(slot + 4, true), row.getUint32(slot, true));
}

const int: Reader = (row, slot) => BigInt(row.getInt32(slot, true));

function bytesAt(row: DataView, slot: number): Uint8Array {
  const mark = row.getUint8(slot + 7);
  return mark & 0x80 ? slice(row, slot, mark & 0x7f) : pointedAt(row, slot);
}

/** Big-endian two's complement, as Java's `BigInteger` writes it. */
export function signedInteger(bytes: Uint8Array): bigint {
  const unsigned = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return BigInt.asIntN(bytes.length * 8, unsigned);
}

const decimal: Reader = (row, slot, { precision = 10 }) => {
  if (precision <= MAX_COMPACT_DECIMAL) return row.getBigInt64(slot, true);
  const bytes = pointedAt(row, slot);
  if (bytes.length > 16) throw new Error("a decimal partition value is longer than 16 bytes");
  return signedInteger(bytes);
};

const timestamp: Reader = (row, slot, { precision = 6 }) => {
  if (precision <= MAX_COMPACT_TIMESTAMP) return row.getBigInt64(slot, true) * NANOS_PER_MILLI;
  const millis = row.getBigInt64(row.getUint32(slot + 4, true), true);
  return millis * NANOS_PER_MILLI + BigInt(row.getUint32(slot, true));
};

const READERS: Partial<Record<TypeRoot, Reader>> = {
  CHAR: bytesAt,
  VARCHAR: bytesAt,
  BINARY: bytesAt,
  VARBINARY: bytesAt,
  BOOLEAN: (row, slot) => row.getUint8(slot) !== 0,
  TINYINT: (row, slot) => BigInt(row.getInt8(slot)),
  SMALLINT: (row, slot) => BigInt(row.getInt16(slot, true)),
  INT: int,
  BIGINT: (row, slot) => row.getBigInt64(slot, true),
  FLOAT: (row, slot) => row.getFloat32(slot, true),
  DOUBLE: (row, slot) => row.getFloat64(slot, true),
  DECIMAL: decimal,
  DATE: int,
  TIME: int,
  TIMESTAMP: timestamp,
  TIMESTAMP_LTZ: timestamp,
};

export function firstSlotOf(fieldCount: number): number {
  return Math.ceil((fieldCount + 8) / 64) * 8;
}

/** A field that is not null, as it is stored: its slot, and any data at the offset in the slot's upper half. */
export function storedField(
  bytes: Uint8Array,
  index: number,
  { root, precision }: TypeDescription,
): { slot: Uint8Array; data: Uint8Array | undefined } {
  const row = new DataView(bytes.buffer, bytes.byteOffset + 4, bytes.length - 4);
  const at = firstSlotOf(viewOf(bytes).getInt32(0)) + index * 8;
  const slot = slice(row, at, 8);
  if (READERS[root] === timestamp && (precision ?? 6) > MAX_COMPACT_TIMESTAMP)
    return { slot, data: slice(row, row.getUint32(at + 4, true), 8) };
  const isLong = READERS[root] === bytesAt && !(row.getUint8(at + 7) & 0x80);
  const isWide = root === "DECIMAL" && (precision ?? 10) > MAX_COMPACT_DECIMAL;
  return { slot, data: isLong || isWide ? pointedAt(row, at) : undefined };
}

/** The reader throws a plain error on a damaged row, for its caller to name the file. */
export function binaryRowReader(columnTypes: readonly ColumnType[]): (bytes: Uint8Array) => (RowValue | null)[] {
  const types = columnTypes.map((type) => describeType(type));
  const firstSlot = firstSlotOf(types.length);
  return (bytes) => {
    const count = viewOf(bytes).getInt32(0);
    if (count !== types.length) {
      throw new Error(`a partition has ${count} values, but the table has ${types.length} partition keys`);
    }
    const row = new DataView(bytes.buffer, bytes.byteOffset + 4, bytes.length - 4);
    return types.map((type, index) => {
      if (row.getUint8(1 + (index >> 3)) & (1 << (index & 7))) return null;
      const read = READERS[type.root];
      if (!read) throw new Error(`${type.root} is not a type of partition key`);
      return read(row, firstSlot + index * 8, type);
    });
  };
}
