import type { PartitionStatistics, Snapshot } from "../../src/generated/types.ts";
import { utf8 } from "../../src/paimon/json.ts";
import type { Random } from "./random.ts";

export interface Statistics {
  readonly recordCount: number;
  readonly fileSizeInBytes: number;
  readonly fileCount: number;
}

export interface DataFile {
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

/** Adds a file, and sometimes overwrites a partition. */
export function nextContents(
  random: Random,
  partitioned: boolean,
  before: readonly DataFile[],
): { files: DataFile[]; statistics: PartitionStatistics[] } {
  const somePartition = (): string => (partitioned ? random.pick(["a", "b", "c"]) : "");
  const added = { partition: somePartition(), records: random.between(1, 99), bytes: random.between(100, 9_999) };
  const emptied = random.chance(0.25) ? somePartition() : undefined;
  const entry = (file: DataFile, sign: number): PartitionStatistics => ({
    spec: partitioned ? { dt: file.partition } : {},
    ...statisticsOf([file], sign),
    lastFileCreationTime: 1,
    totalBuckets: 1,
  });
  return {
    files: [...before.filter(({ partition }) => partition !== emptied), added],
    statistics: [
      entry(added, 1),
      ...before.filter(({ partition }) => partition === emptied).map((file) => entry(file, -1)),
    ],
  };
}

// Manifests are JSON here. The server reads them through the decoder that it is given, so its own code is unchanged.

/** By their names in the table's `manifest` directory. */
export function manifestsOf({ snapshot, files }: Version): [string, string][] {
  const name = `${snapshot.deltaManifestList}-entries`;
  const entries = files.map(({ partition, records, bytes }) => ({
    _KIND: 0,
    _PARTITION: partition,
    _TOTAL_BUCKETS: 1,
    _FILE: { _ROW_COUNT: records, _FILE_SIZE: bytes, _CREATION_TIME: 1 },
  }));
  const list = [{ _FILE_NAME: name, _NUM_ADDED_FILES: files.length, _NUM_DELETED_FILES: 0 }];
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
