import { utf8 } from "../paimon/json.ts";
import * as avro from "../paimon/manifest/avro-writer.ts";
import { binaryRowReader, type RowValue, signedInteger } from "../paimon/manifest/binary-row.ts";
import { partitionLayout } from "../paimon/partition.ts";
import type { StoredSchema } from "../paimon/schema/table-schema.ts";
import { describeType, type TypeDescription } from "../paimon/types/column-type.ts";
import { floorDiv } from "../paimon/value/calendar.ts";
import { decodeText, isText } from "../paimon/value/codec.ts";
import { bigEndian, bytesNeeded, encodeBound, greatest, least, type Ordered } from "./bounds.ts";
import { isTimestamp } from "./schema.ts";

/** As Avro has it. */
type PartitionValue = string | number | boolean | bigint | Uint8Array;
export type Partition = Readonly<Record<string, PartitionValue | null>>;

export interface FieldSummary {
  readonly contains_null: boolean;
  readonly contains_nan: boolean | null;
  readonly lower_bound: Uint8Array | null;
  readonly upper_bound: Uint8Array | null;
}

/** Each partition key is an identity transform of its column. Buckets need none, since readers do not prune by them. */
export interface PartitionSpec {
  /** As table metadata lists them. */
  readonly fields: readonly object[];
  readonly lastId: number;
  readonly type: avro.AvroType<Partition>;
  partitionOf(row: Uint8Array): Partition;
  summarize(partitions: readonly Partition[]): FieldSummary[];
}

const FIRST_ID = 1_000;

function decimalBytes({ precision = 0 }: TypeDescription): number {
  return bytesNeeded(10n ** BigInt(precision) - 1n);
}

function avroTypeOf(type: TypeDescription, id: number): avro.AvroType<PartitionValue> {
  const { root, precision, scale } = type;
  if (root === "DECIMAL")
    return avro.fixed(`decimal_${id}`, decimalBytes(type), { logicalType: "decimal", precision, scale });
  if (isTimestamp(type))
    return avro.annotated(avro.long, { logicalType: "timestamp-micros", "adjust-to-utc": root === "TIMESTAMP_LTZ" });
  if (root === "DATE") return avro.annotated(avro.int, { logicalType: "date" });
  if (isText(root)) return avro.string;
  const byRoot: Record<string, avro.AvroType<PartitionValue>> = {
    BOOLEAN: avro.boolean,
    BIGINT: avro.long,
    BINARY: avro.bytes,
    VARBINARY: avro.bytes,
  };
  return byRoot[root] ?? avro.int;
}

function fromPaimon(value: RowValue, type: TypeDescription): PartitionValue {
  if (value instanceof Uint8Array) return isText(type.root) ? decodeText(value) : new Uint8Array(value);
  if (typeof value !== "bigint" || type.root === "BIGINT") return value;
  if (type.root === "DECIMAL") return bigEndian(value, decimalBytes(type));
  return isTimestamp(type) ? floorDiv(value, 1_000n) : Number(value);
}

function ordered(value: PartitionValue, { root }: TypeDescription): Ordered {
  if (value instanceof Uint8Array) return root === "DECIMAL" ? signedInteger(value) : value;
  return typeof value === "string" ? utf8.encode(value) : BigInt(value);
}

function summaryOf(values: readonly (PartitionValue | null | undefined)[], type: TypeDescription): FieldSummary {
  const present = values.flatMap((value) => (value === null || value === undefined ? [] : [ordered(value, type)]));
  const encoded = (value: Ordered | undefined): Uint8Array | null =>
    value === undefined ? null : encodeBound(value, type);
  return {
    contains_null: present.length < values.length,
    contains_nan: false,
    lower_bound: encoded(least(present)),
    upper_bound: encoded(greatest(present)),
  };
}

/**
 * Such a key is left out of the spec, and readers find its values in the files. PyIceberg rounds a manifest's doubles to
 * 32 bits and then skips partitions that match, and Iceberg tells -0.0 from 0.0 where SQL does not.
 */
function isFloatingPoint({ root }: TypeDescription): boolean {
  return root === "FLOAT" || root === "DOUBLE";
}

export function partitionSpec(schema: StoredSchema): PartitionSpec {
  const { fields: columns } = partitionLayout(schema);
  const readRow = binaryRowReader(columns.map(({ type }) => type));
  const keys = columns
    .map((column, position) => ({ column, position, type: describeType(column.type) }))
    .filter(({ type }) => !isFloatingPoint(type))
    .map((key, at) => {
      const id = FIRST_ID + at;
      // Avro's names are identifiers. Readers go by the id.
      return { ...key, id, name: /^[a-z]\w*$/i.test(key.column.name) ? key.column.name : `_${id}` };
    });
  const avroFields = keys.map(({ name, id, type }) => [name, [id, avro.optional(avroTypeOf(type, id))]]);
  return {
    fields: keys.map(({ column, id }) => ({
      name: column.name,
      transform: "identity",
      "source-id": column.id,
      "field-id": id,
    })),
    lastId: FIRST_ID + keys.length - 1,
    type: avro.record<Partition>("r102", Object.fromEntries(avroFields)),
    partitionOf(row) {
      const values = readRow(row);
      const entries = keys.map(({ name, type, position }) => {
        const value = values[position] ?? null;
        return [name, value === null ? null : fromPaimon(value, type)];
      });
      return Object.fromEntries(entries);
    },
    summarize: (partitions) =>
      keys.map(({ name, type }) =>
        summaryOf(
          partitions.map((partition) => partition[name]),
          type,
        ),
      ),
  };
}
