import { invalid, messageOf } from "../errors.ts";
import { viewOf } from "../parquet/file-bytes.ts";
import type { Snapshot } from "../snapshot.ts";
import { checkedName, type Manifests } from "./data-files.ts";
import { checkFileName, readRecords } from "./entries.ts";
import { field, integer } from "./records.ts";
import { bitmap64Values, bitmapValues } from "./roaring.ts";

const MAGIC_32 = 1_581_511_376;
const MAGIC_64 = 1_681_511_377;

interface Vector {
  readonly dataFile: string;
  readonly offset: number;
  /** How many rows it deletes, if its writer said. */
  readonly cardinality: number | undefined;
}

function readVector(range: unknown): Vector {
  const cardinality = Number(integer(range, "_CARDINALITY", -1n));
  return {
    dataFile: checkedName(field(range, "f0")),
    offset: Number(integer(range, "f1")),
    cardinality: cardinality < 0 ? undefined : cardinality,
  };
}

/** An index file that holds the deletion vectors of some data files of one bucket. */
export interface VectorFile {
  readonly partition: Uint8Array;
  readonly bucket: number;
  readonly name: string;
  readonly external: boolean;
  readonly vectors: readonly Vector[];
}

function readVectorFile(record: unknown): VectorFile | undefined {
  if (field(record, "_INDEX_TYPE") !== "DELETION_VECTORS" || integer(record, "_KIND") !== 0n) return undefined;
  const partition = field(record, "_PARTITION");
  const ranges = field(record, "_DELETIONS_VECTORS_RANGES") ?? [];
  if (!(partition instanceof Uint8Array) || !Array.isArray(ranges)) throw new Error("an index record is incomplete");
  return {
    partition,
    bucket: Number(integer(record, "_BUCKET")),
    name: checkedName(field(record, "_FILE_NAME")),
    external: typeof field(record, "_EXTERNAL_PATH") === "string",
    vectors: ranges.map(readVector),
  };
}

export async function* vectorFiles({ indexManifest }: Snapshot, { read, avro }: Manifests): AsyncGenerator<VectorFile> {
  if (!indexManifest) return;
  const bytes = await read(checkFileName(indexManifest));
  for await (const file of readRecords(indexManifest, bytes, avro, readVectorFile)) {
    if (file?.vectors.length) yield file;
  }
}

function damaged(location: string, cause: string): Error {
  return invalid(`A deletion vector in ${location} cannot be read: ${cause}. Restore the file, or roll back.`);
}

/** One vector out of an index file's content, without the length before it and the checksum after it. */
export function vectorAt(content: Uint8Array, offset: number, location: string): Uint8Array {
  const start = offset + 4;
  const view = viewOf(content);
  const end = offset >= 0 && start <= content.length ? start + view.getUint32(offset) : Infinity;
  if (end > content.length) throw damaged(location, "the file is cut short");
  return content.subarray(start, end);
}

/** The positions of the rows that a vector deletes, ascending. */
export function* deletedPositions(vector: Uint8Array, location: string): Generator<number> {
  const view = viewOf(vector);
  try {
    if (view.getInt32(0) === MAGIC_32) yield* bitmapValues(view, 4);
    else if (view.getInt32(0, true) === MAGIC_64) yield* bitmap64Values(view, 4);
    else throw new Error("it is of an unknown kind");
  } catch (error) {
    throw damaged(location, messageOf(error));
  }
}
