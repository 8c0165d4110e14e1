import { type ColumnType, describeType, type TypeDescription } from "../types/data-type.ts";
import { binaryRowReader, firstSlotOf, type RowValue, storedField } from "./binary-row.ts";

/** What lets a reader skip a manifest. The first two are binary rows. */
export interface PartitionBounds {
  readonly _MIN_VALUES: Uint8Array;
  readonly _MAX_VALUES: Uint8Array;
  readonly _NULL_COUNTS: readonly number[];
}

interface Candidate {
  readonly row: Uint8Array;
  readonly value: RowValue;
}

function isLess(a: RowValue, b: RowValue): boolean {
  if (!(a instanceof Uint8Array && b instanceof Uint8Array)) return a < b;
  const at = a.findIndex((byte, index) => byte !== b[index]);
  return at < 0 ? a.length < b.length : (a[at] ?? 0) < (b[at] ?? -1);
}

/** A binary row that takes each field from another row, or is null there. */
function splice(types: readonly TypeDescription[], rows: readonly (Uint8Array | undefined)[]): Uint8Array {
  const fields = types.map((type, index) => rows[index] && storedField(rows[index], index, type));
  const room = (data: Uint8Array | undefined): number => Math.ceil((data?.length ?? 0) / 8) * 8;
  const firstSlot = firstSlotOf(types.length);
  let end = firstSlot + 8 * types.length;
  const bytes = new Uint8Array(4 + fields.reduce((size, field) => size + room(field?.data), end));
  new DataView(bytes.buffer).setInt32(0, types.length);
  const row = new DataView(bytes.buffer, 4);
  for (const [index, field] of fields.entries()) {
    const [nulls, slot] = [1 + (index >> 3), firstSlot + 8 * index];
    if (field) bytes.set(field.slot, 4 + slot);
    else row.setUint8(nulls, row.getUint8(nulls) | (1 << (index & 7)));
    if (!field?.data) continue;
    row.setUint32(slot + 4, end, true);
    bytes.set(field.data, 4 + end);
    end += room(field.data);
  }
  return bytes;
}

/** The bounds of a manifest whose entries are in these partitions. Readers take a null bound for an unknown one. */
export function partitionBounds(types: readonly ColumnType[], partitions: readonly Uint8Array[]): PartitionBounds {
  const read = binaryRowReader(types);
  const decoded = partitions.map((row) => ({ row, values: read(row) }));
  const columns = types.map((_, index) => {
    let [min, max]: (Candidate | undefined)[] = [];
    let nulls = 0;
    for (const { row, values } of decoded) {
      const value = values[index] ?? null;
      if (value === null) nulls++;
      // Clients differ in how they order NaN and the two zeros.
      if (value === null || typeof value === "number") continue;
      if (!min || isLess(value, min.value)) min = { row, value };
      if (!max || isLess(max.value, value)) max = { row, value };
    }
    return { min: min?.row, max: max?.row, nulls };
  });
  const described = types.map((type) => describeType(type));
  const bound = (which: "min" | "max"): Uint8Array =>
    splice(
      described,
      columns.map((column) => column[which]),
    );
  return { _MIN_VALUES: bound("min"), _MAX_VALUES: bound("max"), _NULL_COUNTS: columns.map(({ nulls }) => nulls) };
}
