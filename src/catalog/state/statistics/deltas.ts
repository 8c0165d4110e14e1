import type { PartitionStatistics } from "../../../generated/types.ts";
import { invalid } from "../../../paimon/errors.ts";
import { utf8 } from "../../../paimon/json.ts";
import { type NamedPartition, partitionNamer } from "../../../paimon/partition.ts";
import type { StoredSchema } from "../../../paimon/schema/table-schema.ts";

type Whole = number | bigint;

/** Files added less files removed, in one partition. The name is empty for an unpartitioned table. */
export interface Delta {
  readonly name: string;
  /** JSON. */
  readonly spec: string;
  readonly records: Whole;
  readonly bytes: Whole;
  readonly files: Whole;
  readonly time: Whole;
  readonly buckets: number;
}

/** An index entry holds about 2,700 bytes, and no file system takes a path this long. */
const MAX_NAME_BYTES = 2_048;

/** The name as a key of `partitions`. Checked before anything is recorded, since finalising must not fail. */
export function partitionKey(name: string): string {
  if (name.length > MAX_NAME_BYTES / 3 && utf8.encode(name).length > MAX_NAME_BYTES) {
    throw invalid(`The partition name ${name.slice(0, 100)}... is over the limit of ${MAX_NAME_BYTES} bytes.`);
  }
  return name.toWellFormed();
}

export function sum(a: Whole, b: Whole): bigint {
  return BigInt(a) + BigInt(b);
}

export function later(a: Whole, b: Whole): Whole {
  return a > b ? a : b;
}

export function toDelta({ name, spec }: NamedPartition, statistics: Omit<PartitionStatistics, "spec">): Delta {
  return {
    name: partitionKey(name),
    spec: JSON.stringify(spec),
    records: statistics.recordCount,
    bytes: statistics.fileSizeInBytes,
    files: statistics.fileCount,
    time: statistics.lastFileCreationTime,
    buckets: Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, statistics.totalBuckets ?? 0)),
  };
}

/** One delta for each partition, however many entries and spellings it came in. */
export function deltasOf(schema: StoredSchema, statistics: readonly PartitionStatistics[]): Delta[] {
  const nameOf = partitionNamer(schema);
  const byName = new Map<string, Delta>();
  for (const entry of statistics) {
    const delta = toDelta(nameOf(entry.spec), entry);
    const earlier = byName.get(delta.name);
    const merged = earlier && {
      ...delta,
      records: sum(earlier.records, delta.records),
      bytes: sum(earlier.bytes, delta.bytes),
      files: sum(earlier.files, delta.files),
      time: later(earlier.time, delta.time),
    };
    byName.set(delta.name, merged ?? delta);
  }
  return [...byName.values()];
}

export function totalsOf(deltas: readonly Delta[]): { records: bigint; bytes: bigint; files: bigint; time: bigint } {
  const totals = { records: 0n, bytes: 0n, files: 0n, time: 0n };
  for (const delta of deltas) {
    totals.records = sum(totals.records, delta.records);
    totals.bytes = sum(totals.bytes, delta.bytes);
    totals.files = sum(totals.files, delta.files);
    totals.time = BigInt(later(totals.time, delta.time));
  }
  return totals;
}

/** The columns of a list of deltas that is passed to SQL as JSON. */
export const DELTA_COLUMNS =
  "name text, spec text, records numeric, bytes numeric, files numeric, time bigint, buckets int";

export const INT64_MAX = 2n ** 63n - 1n;

/** A stored sum as a client can read it. */
export function toInt64(statistic: bigint): bigint {
  if (statistic > INT64_MAX) return INT64_MAX;
  return statistic < -INT64_MAX ? -INT64_MAX : statistic;
}
