import type { PartitionStatistics, Snapshot } from "../../src/generated/types.ts";
import { utf8 } from "../../src/paimon/json.ts";
import type { Random } from "./random.ts";

export interface Statistics {
  readonly recordCount: number;
  readonly fileSizeInBytes: number;
  readonly fileCount: number;
}

export interface DataFile {
  readonly name: string;
  /** One letter, or empty in an unpartitioned table. */
  readonly partition: string;
  readonly records: number;
  readonly bytes: number;
}

/** A snapshot as its writer made it. What it holds follows from its parent, whatever the server believes. */
export interface Version {
  readonly id: number;
  readonly snapshot: Snapshot;
  readonly text: string;
  readonly parent: Version | undefined;
  readonly files: readonly DataFile[];
}

export function statisticsOf(files: readonly DataFile[], sign = 1): Statistics {
  return {
    recordCount: files.reduce((sum, file) => sum + sign * file.records, 0),
    fileSizeInBytes: files.reduce((sum, file) => sum + sign * file.bytes, 0),
    fileCount: sign * files.length,
  };
}

/** What a commit leaves in the table. */
export interface Contents {
  readonly kind: "APPEND" | "COMPACT";
  readonly files: readonly DataFile[];
}

/** What a commit reports: an entry for each file that it adds or removes. */
export function deltasBetween(before: readonly DataFile[], after: readonly DataFile[]): PartitionStatistics[] {
  const entries = (files: readonly DataFile[], others: readonly DataFile[], sign: number): PartitionStatistics[] =>
    files
      .filter((file) => !others.includes(file))
      .map(
        (file): PartitionStatistics => ({
          spec: file.partition ? { dt: file.partition } : {},
          ...statisticsOf([file], sign),
          lastFileCreationTime: 1,
          totalBuckets: 1,
        }),
      );
  return [...entries(after, before, 1), ...entries(before, after, -1)];
}

/** Puts one file in the place of each partition's `merged` ones. */
export function compacted(name: string, before: readonly DataFile[], merged: readonly DataFile[]): Contents {
  const added = [...new Set(merged.map(({ partition }) => partition))].map((partition) => {
    const records = statisticsOf(merged.filter((file) => file.partition === partition)).recordCount;
    return { name: `${name}-${partition}`, partition, records, bytes: 100 };
  });
  return { kind: "COMPACT", files: [...before.filter((file) => !merged.includes(file)), ...added] };
}

/** Adds files, and sometimes overwrites a partition. */
export function nextContents(
  random: Random,
  partitioned: boolean,
  before: readonly DataFile[],
  names: readonly string[],
): Contents {
  const somePartition = (): string => (partitioned ? random.pick(["a", "b", "c"]) : "");
  const partition = somePartition();
  const added = names.map((name) => ({
    name,
    partition,
    records: random.between(1, 99),
    bytes: random.between(100, 999),
  }));
  const emptied = random.chance(names.length > 1 ? 0.5 : 0.25) ? somePartition() : undefined;
  return { kind: "APPEND", files: [...before.filter((file) => file.partition !== emptied), ...added] };
}

// Manifests are JSON here. The server reads them through the decoder that it is given, so its own code is unchanged.

/** By their names in the table's `manifest` directory. */
export function manifestsOf({ snapshot, files }: Version): [string, string][] {
  const name = `${snapshot.deltaManifestList}-entries`;
  const entries = files.map(({ name, partition, records, bytes }) => ({
    _KIND: 0,
    _PARTITION: partition,
    _TOTAL_BUCKETS: 1,
    _FILE: { _FILE_NAME: name, _ROW_COUNT: records, _FILE_SIZE: bytes, _CREATION_TIME: 1 },
  }));
  const list = [{ _FILE_NAME: name, _FILE_SIZE: 100, _NUM_ADDED_FILES: files.length, _NUM_DELETED_FILES: 0 }];
  return [
    [String(snapshot.baseManifestList), "[]"],
    [String(snapshot.deltaManifestList), JSON.stringify(list)],
    [name, JSON.stringify(entries)],
  ];
}

/** Paimon's binary row, of no field or of one short string. */
function binaryRow(letter: string): Uint8Array {
  const header = [0, 0, 0, letter.length, 0, 0, 0, 0, 0, 0, 0, 0];
  return Uint8Array.from(letter ? [...header, letter.charCodeAt(0), 0, 0, 0, 0, 0, 0, 0x81] : header);
}

/** The only Avro files are the empty lists that the server writes for a replace. */
export async function* readManifest(bytes: Uint8Array): AsyncIterable<unknown> {
  const text = utf8.decode(bytes);
  if (text.startsWith("[")) yield* JSON.parse(text, (key, value) => (key === "_PARTITION" ? binaryRow(value) : value));
}
