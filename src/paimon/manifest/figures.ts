import { invalid, messageOf } from "../errors.ts";
import { isInt64, quote } from "../json-object.ts";
import { type NamedPartition, partitionLayout, partitionNamer } from "../partition.ts";
import type { StoredSchema } from "../schema/table-schema.ts";
import { isPlainFileName, type Snapshot } from "../snapshot.ts";
import { codecOf } from "../value/codec.ts";
import { binaryRowReader } from "./binary-row.ts";
import { type ManifestEntry, type ManifestMeta, readManifestEntry, readManifestMeta } from "./records.ts";

/** Yields the records of an Avro container, with longs as bigints, and throws if it is damaged. */
export type AvroReader = (bytes: Uint8Array) => AsyncIterable<unknown>;

export interface PartitionFigures extends NamedPartition {
  recordCount: bigint;
  fileSizeInBytes: bigint;
  fileCount: bigint;
  /** Writers record their wall clock without a zone. It is taken as UTC. */
  lastFileCreationTime: bigint;
  totalBuckets: number;
}

const READ_AHEAD = 4;

function checkFileName(name: string | null): string {
  if (name === null) throw invalid("The snapshot names no manifest list. Roll it back.");
  if (isPlainFileName(name)) return name;
  throw invalid(`The snapshot names the manifest file ${quote(name)}, which is not a plain file name. Roll it back.`);
}

function unreadable(fileName: string, cause: string): Error {
  return invalid(`The manifest file ${fileName} cannot be read: ${cause}. If it is damaged, restore it or roll back.`);
}

/** Returns how many records were visited. */
async function visitRecords(
  fileName: string,
  records: () => AsyncIterable<unknown>,
  visit: (record: unknown) => void,
): Promise<bigint> {
  let count = 0n;
  try {
    for await (const record of records()) {
      visit(record);
      count++;
    }
  } catch (error) {
    throw unreadable(fileName, messageOf(error).slice(0, 200));
  }
  return count;
}

/** Yields in order, with a few loads in flight. */
async function* readAhead<T>(
  items: readonly T[],
  load: (item: T) => Promise<Uint8Array>,
): AsyncGenerator<readonly [T, Uint8Array]> {
  const pending: Promise<readonly [T, Uint8Array]>[] = [];
  for (const item of items) {
    const loading = load(item).then((bytes) => [item, bytes] as const);
    // A failure is raised when its turn comes, and is not left unhandled if an earlier one ends the read.
    loading.catch(() => undefined);
    pending.push(loading);
    if (pending.length === READ_AHEAD) yield* pending.splice(0, 1);
  }
  yield* pending;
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
  const lists = [
    { name: checkFileName(snapshot.baseManifestList), size: snapshot.baseManifestListSize ?? undefined },
    { name: checkFileName(snapshot.deltaManifestList), size: snapshot.deltaManifestListSize ?? undefined },
  ];
  // An Avro file that was cut off between two blocks looks whole, so sizes and counts are compared with their record.
  const manifests: ManifestMeta[] = [];
  for await (const [{ name, size }, bytes] of readAhead(lists, (list) => readManifest(list.name))) {
    if (size !== undefined && bytes.length < size) throw unreadable(name, `it has ${bytes.length} of ${size} bytes`);
    await visitRecords(
      name,
      () => avro(bytes),
      (record) => manifests.push(readManifestMeta(record)),
    );
  }
  for (const { fileName } of manifests) checkFileName(fileName);

  const { add, byName } = tally(schema);
  for await (const [{ fileName, entryCount }, bytes] of readAhead(manifests, (meta) => readManifest(meta.fileName))) {
    const count = await visitRecords(
      fileName,
      () => avro(bytes),
      (record) => add(readManifestEntry(record)),
    );
    if (count < entryCount) throw unreadable(fileName, `it has ${count} of ${entryCount} entries`);
  }
  return [...byName.values()].filter(({ fileCount }) => fileCount > 0n);
}
