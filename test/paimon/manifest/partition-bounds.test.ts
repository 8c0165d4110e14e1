import { expect, test } from "vitest";
import { binaryRowReader } from "../../../src/paimon/manifest/binary-row.ts";
import { partitionBounds } from "../../../src/paimon/manifest/partition-bounds.ts";

const TYPES = ["STRING", "INT", "DECIMAL(30, 0)", "TIMESTAMP(6)", "DOUBLE"];

/** As Java lays one out, with text of up to 7 bytes inside its slot. */
function binaryRow(text, int, decimal, [millis, nanos], double) {
  const row = Buffer.alloc(8 + 5 * 8 + 64 + 16 + 8);
  const point = (index, offset, low) => row.writeBigUInt64LE((BigInt(offset) << 32n) | BigInt(low), 8 + 8 * index);
  if (text === null) row[1] |= 1;
  else if (Buffer.byteLength(text) > 7) point(0, 48, row.write(text, 48));
  else row[15] = 0x80 | row.write(text, 8);
  if (int === null) row[1] |= 2;
  else row.writeInt32LE(int, 16);
  row.writeInt16BE(decimal, 112);
  point(2, 112, 2);
  row.writeBigInt64LE(BigInt(millis), 128);
  point(3, 128, nanos);
  row.writeDoubleLE(double, 40);
  return Buffer.concat([Buffer.of(0, 0, 0, 5), row]);
}

const read = (bytes) =>
  binaryRowReader(TYPES)(bytes).map((value) => (value instanceof Uint8Array ? Buffer.from(value).toString() : value));

test("each column has its own lowest and highest value, and a floating one has none", () => {
  const bounds = partitionBounds(TYPES, [
    binaryRow("a long value", -5, 300, [10, 2_000], 1),
    binaryRow("é", null, -300, [10, 1_000], Number.NaN),
    binaryRow("a long value, and more", 7, 0, [-4, 0], 0),
    binaryRow(null, 0, 1, [0, 0], 2),
  ]);
  expect(read(bounds._MIN_VALUES)).toEqual(["a long value", -5n, -300n, -4_000_000n, null]);
  expect(read(bounds._MAX_VALUES)).toEqual(["é", 7n, 300n, 10_002_000n, null]);
  expect(bounds._NULL_COUNTS).toEqual([1, 1, 0, 0, 0]);
});

test("a column that is always null has no bounds, and a table without partition keys has empty ones", () => {
  const bounds = partitionBounds(TYPES, [binaryRow(null, null, 1, [0, 0], 0)]);
  expect([read(bounds._MIN_VALUES).slice(0, 2), bounds._NULL_COUNTS.slice(0, 2)]).toEqual([
    [null, null],
    [1, 1],
  ]);
  expect([...partitionBounds([], [new Uint8Array(12)])._MIN_VALUES]).toEqual(Array(12).fill(0));
});
