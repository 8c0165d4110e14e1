import {
  type AvroType,
  array,
  boolean,
  bytes,
  int,
  long,
  optional,
  record,
  string,
} from "../paimon/manifest/avro-writer.ts";
import type { FieldSummary, Partition } from "./partitions.ts";

// The records of format version 2, under Iceberg's own names and ids. Each also has the field `lakeward`, which readers
// skip as they do a later version's fields. It holds what the server needs to derive the next snapshot from this one.

const OWN_FIELD_ID = 9_000;

export const DATA = 0;
export const POSITION_DELETES = 1;

type ByField<Value> = { key: number; value: Value }[];

export interface Metrics {
  readonly value_counts: ByField<bigint>;
  readonly null_value_counts: ByField<bigint>;
  readonly lower_bounds: ByField<Uint8Array>;
  readonly upper_bounds: ByField<Uint8Array>;
}

export interface ContentFile extends Metrics {
  readonly content: number;
  readonly file_path: string;
  readonly file_format: string;
  readonly partition: Partition;
  readonly record_count: bigint;
  readonly file_size_in_bytes: bigint;
  readonly referenced_data_file: string | null;
}

export interface EntryRecord {
  readonly status: number;
  readonly snapshot_id: null;
  readonly sequence_number: bigint;
  readonly file_sequence_number: bigint;
  readonly data_file: ContentFile;
  readonly lakeward: string;
}

export interface ManifestRecord {
  readonly manifest_path: string;
  readonly manifest_length: bigint;
  readonly partition_spec_id: number;
  readonly content: number;
  readonly sequence_number: bigint;
  readonly min_sequence_number: bigint;
  readonly added_snapshot_id: bigint;
  readonly added_files_count: number;
  readonly existing_files_count: number;
  readonly deleted_files_count: number;
  readonly added_rows_count: bigint;
  readonly existing_rows_count: bigint;
  readonly deleted_rows_count: bigint;
  readonly partitions: readonly FieldSummary[] | null;
  readonly lakeward: string;
}

function byField<Value>(keyId: number, value: AvroType<Value>): AvroType<ByField<Value>> {
  const pair = record<{ key: number; value: Value }>(`k${keyId}_v${keyId + 1}`, {
    key: [keyId, int],
    value: [keyId + 1, value],
  });
  return optional(array(pair, { logicalType: "map" }));
}

export function entryType(partition: AvroType<Partition>): AvroType<EntryRecord> {
  const file = record<ContentFile>("r2", {
    content: [134, int],
    file_path: [100, string],
    file_format: [101, string],
    partition: [102, partition],
    record_count: [103, long],
    file_size_in_bytes: [104, long],
    value_counts: [109, byField<bigint>(119, long)],
    null_value_counts: [110, byField<bigint>(121, long)],
    lower_bounds: [125, byField(126, bytes)],
    upper_bounds: [128, byField(129, bytes)],
    referenced_data_file: [143, optional(string)],
  });
  return record<EntryRecord>("manifest_entry", {
    status: [0, int],
    snapshot_id: [1, optional(long)],
    sequence_number: [3, optional(long)],
    file_sequence_number: [4, optional(long)],
    lakeward: [OWN_FIELD_ID, optional(string)],
    // It must be last: the Iceberg library in Trino 434 does not skip a field after it, and misreads the next entry.
    data_file: [2, file],
  });
}

const FIELD_SUMMARY = record<FieldSummary>("r508", {
  contains_null: [509, boolean],
  contains_nan: [518, optional(boolean)],
  lower_bound: [510, optional(bytes)],
  upper_bound: [511, optional(bytes)],
});

export const MANIFEST_TYPE = record<ManifestRecord>("manifest_file", {
  manifest_path: [500, string],
  manifest_length: [501, long],
  partition_spec_id: [502, int],
  content: [517, int],
  sequence_number: [515, long],
  min_sequence_number: [516, long],
  added_snapshot_id: [503, long],
  added_files_count: [504, int],
  existing_files_count: [505, int],
  deleted_files_count: [506, int],
  added_rows_count: [512, long],
  existing_rows_count: [513, long],
  deleted_rows_count: [514, long],
  partitions: [507, optional(array(FIELD_SUMMARY, { "element-id": 508 }))],
  lakeward: [OWN_FIELD_ID, optional(string)],
});
