import { isInt64 } from "../json-object.ts";
import { type NamedPartition, partitionLayout, partitionNamer } from "../partition.ts";
import type { StoredSchema } from "../schema/table-schema.ts";
import type { Snapshot } from "../snapshot.ts";
import { codecOf } from "../value/codec.ts";
import { binaryRowReader } from "./binary-row.ts";
import { type AvroReader, visitEntries } from "./entries.ts";
import { type ManifestEntry, readManifestEntry } from "./records.ts";

export interface PartitionFigures extends NamedPartition {
  recordCount: bigint;
  fileSizeInBytes: bigint;
  fileCount: bigint;
  /** Writers record their wall clock without a zone. It is taken as UTC. */
  lastFileCreationTime: bigint;
  totalBuckets: number;
}

function rowNamer(schema: StoredSchema): (row: Uint8Array) => NamedPartition {
  const { fields, legacy } = partitionLayout(schema);
  const read = binaryRowReader(fields.map(({ type }) => type));
  const columns = fields.map(({ name, type }) => ({ name, codec: codecOf(type, legacy) }));
  const namer = partitionNamer(schema);
  return (row) => {
    const values = read(row);
    const entries = columns.map(({ name, codec }, index) => {
      const value = values[index] ?? null;
      return [name, codec && value !== null ? codec.print(value) : null] as const;
    });
    return namer(Object.fromEntries(entries));
  };
}

/** Rows that differ may share a name, as null and blank text do, and then share their figures. */
function tally(schema: StoredSchema): { add(entry: ManifestEntry): void; byName: Map<string, PartitionFigures> } {
  const nameRow = rowNamer(schema);
  const byRow = new Map<string, PartitionFigures>();
  const byName = new Map<string, PartitionFigures>();
  const zero = { recordCount: 0n, fileSizeInBytes: 0n, fileCount: 0n, lastFileCreationTime: 0n, totalBuckets: 0 };

  function figuresOf(row: Uint8Array): PartitionFigures {
    const key = row.join();
    const known = byRow.get(key);
    if (known) return known;
    const partition = nameRow(row);
    const figures = byName.get(partition.name) ?? { ...partition, ...zero };
    byName.set(partition.name, figures);
    byRow.set(key, figures);
    return figures;
  }

  function add(entry: ManifestEntry): void {
    const figures = figuresOf(entry.partition);
    const sign = entry.added ? 1n : -1n;
    figures.recordCount += sign * entry.rowCount;
    figures.fileSizeInBytes += sign * entry.fileSize;
    figures.fileCount += sign;
    if (!isInt64(figures.recordCount) || !isInt64(figures.fileSizeInBytes)) throw new Error("its counts overflow");
    if (entry.creationTime > figures.lastFileCreationTime) figures.lastFileCreationTime = entry.creationTime;
    if (entry.added) figures.totalBuckets = entry.totalBuckets;
  }

  return { add, byName };
}

/**
 * The figures of every partition that has files in the snapshot, as in Java's `$partitions`. An unpartitioned table has
 * one, named "". Memory grows with the number of partitions and manifests, not with the number of data files.
 * @param readManifest Reads a file of the table's `manifest` directory. Its errors pass through unchanged.
 */
export async function readFigures(
  snapshot: Snapshot,
  schema: StoredSchema,
  readManifest: (fileName: string) => Promise<Uint8Array>,
  avro: AvroReader,
): Promise<PartitionFigures[]> {
  const { add, byName } = tally(schema);
  await visitEntries(snapshot, readManifest, avro, (record) => add(readManifestEntry(record)));
  return [...byName.values()].filter(({ fileCount }) => fileCount > 0n);
}
