import { MissingFiles, messageOf } from "../paimon/errors.ts";
import type { TablePaths } from "../paimon/exact/paths.ts";
import { parseStored } from "../paimon/json.ts";
import { avroFile } from "../paimon/manifest/avro-writer.ts";
import type { Manifests } from "../paimon/manifest/data-files.ts";
import type { AvroReader } from "../paimon/manifest/index.ts";
import type { ReadRange } from "../paimon/parquet/file-bytes.ts";
import type { StoredSchema } from "../paimon/schema/table-schema.ts";
import {
  type ContentFile,
  DATA,
  type EntryRecord,
  entryType,
  MANIFEST_TYPE,
  type ManifestRecord,
} from "./manifests.ts";
import type { PartitionSpec } from "./partitions.ts";
import { icebergSchema } from "./schema.ts";

/** A table's files, for deriving one snapshot. A read of a missing file throws. */
export interface Workspace {
  readonly snapshotId: number;
  readonly schema: StoredSchema;
  readonly spec: PartitionSpec;
  readonly paths: TablePaths;
  readonly manifests: Manifests;
  schemaAt(id: number): StoredSchema;
  /** Where readers find a path of the table. */
  locate(path: string): string;
  read(location: string): Promise<Uint8Array>;
  open(path: string): Promise<ReadRange>;
  /** Writes a derived file under a new name, and returns its location. */
  write(extension: "avro" | "parquet", content: Uint8Array): Promise<string>;
}

/** Somebody else has deleted or damaged a derived file. Deriving anew makes up for it. */
export class LostDerivedFile extends MissingFiles {}

/** A file, with the server's own note on it. */
export interface Entry<Note> {
  readonly file: ContentFile;
  readonly note: Note;
}

/** A manifest as its list has it. Snapshots share those that have not changed. */
export interface Manifest<Note> {
  readonly record: ManifestRecord;
  readonly note: Note;
}

/** A change rewrites the manifests that it touches, so they are small. Readers open each, so they are not tiny. */
export const ENTRIES_PER_MANIFEST = 1_000;

/** A delete file names its data file, and no file returns under an old name, so none needs an order. */
const SEQUENCE = 1n;
const ADDED = 1;

/** The one place where the records of a file that this server wrote get their type back. */
async function readOwn<Own>(location: string, content: Uint8Array, avro: AvroReader): Promise<Own[]> {
  const records: Own[] = [];
  try {
    for await (const record of avro(content)) records.push(record as Own);
  } catch (error) {
    throw new LostDerivedFile(`The file ${location} cannot be read: ${messageOf(error)}.`);
  }
  return records;
}

export type Reading = Pick<Workspace, "read" | "manifests">;

export async function readList({ read, manifests }: Reading, location: string): Promise<ManifestRecord[]> {
  return readOwn<ManifestRecord>(location, await read(location), manifests.avro);
}

export function withNotes<Note>(records: readonly ManifestRecord[], content: number): Manifest<Note>[] {
  return records.flatMap((record) =>
    record.content === content ? [{ record, note: parseStored<Note>(record.lakeward) }] : [],
  );
}

export async function writeList(workspace: Workspace, manifests: readonly Manifest<unknown>[]): Promise<string> {
  const records = manifests.map(({ record }) => ({ ...record, added_snapshot_id: BigInt(workspace.snapshotId) }));
  return workspace.write("avro", await avroFile(MANIFEST_TYPE, { "format-version": "2" }, records));
}

export async function readManifest<Note>(
  { read, manifests }: Reading,
  { manifest_path }: ManifestRecord,
): Promise<Entry<Note>[]> {
  const records = await readOwn<EntryRecord>(manifest_path, await read(manifest_path), manifests.avro);
  return records.map(({ data_file, lakeward }) => ({ file: data_file, note: parseStored<Note>(lakeward) }));
}

export async function writeManifest<Note>(
  workspace: Workspace,
  content: number,
  entries: readonly Entry<unknown>[],
  note: Note,
): Promise<Manifest<Note>> {
  const { schema, spec } = workspace;
  const snapshotId = BigInt(workspace.snapshotId);
  const metadata = {
    schema: JSON.stringify(icebergSchema(schema)),
    "schema-id": String(schema.id),
    "partition-spec": JSON.stringify(spec.fields),
    "partition-spec-id": "0",
    "format-version": "2",
    content: content === DATA ? "data" : "deletes",
  };
  const common = {
    status: ADDED,
    // Inherited from the list, since snapshots share the manifest.
    snapshot_id: null,
    sequence_number: SEQUENCE,
    file_sequence_number: SEQUENCE,
  };
  const records = entries.map((entry) => ({ ...common, data_file: entry.file, lakeward: JSON.stringify(entry.note) }));
  const file = await avroFile(entryType(spec.type), metadata, records);
  const record: ManifestRecord = {
    manifest_path: await workspace.write("avro", file),
    manifest_length: BigInt(file.length),
    partition_spec_id: 0,
    content,
    sequence_number: SEQUENCE,
    min_sequence_number: SEQUENCE,
    added_snapshot_id: snapshotId,
    added_files_count: entries.length,
    existing_files_count: 0,
    deleted_files_count: 0,
    existing_rows_count: 0n,
    added_rows_count: entries.reduce((sum, entry) => sum + entry.file.record_count, 0n),
    deleted_rows_count: 0n,
    partitions: spec.summarize(entries.map((entry) => entry.file.partition)),
    lakeward: JSON.stringify(note),
  };
  return { record, note };
}
