import { isJsonObject } from "../json-object.ts";
import { partitionLayout } from "../partition.ts";
import type { StoredSchema } from "../schema/table-schema.ts";
import {
  type AvroType,
  annotated,
  array,
  avroFile,
  bytes,
  int,
  long,
  optional,
  recordOf,
  string,
} from "./avro-writer.ts";
import { partitionBounds } from "./partition-bounds.ts";
import { readManifestEntry } from "./records.ts";

// Manifests for a plain append table, with the fields that every release since 1.3 reads. They are not compressed, since
// no codec is known to all clients.

const VERSION = 2;

function statistics(name: string): AvroType<unknown> {
  return recordOf(name, { _MIN_VALUES: bytes, _MAX_VALUES: bytes, _NULL_COUNTS: optional(array(optional(long))) });
}

const ENTRY = recordOf("entry", {
  _VERSION: int,
  _KIND: int,
  _PARTITION: bytes,
  _BUCKET: int,
  _TOTAL_BUCKETS: int,
  _FILE: recordOf("file", {
    _FILE_NAME: string,
    _FILE_SIZE: long,
    _ROW_COUNT: long,
    _MIN_KEY: bytes,
    _MAX_KEY: bytes,
    _KEY_STATS: statistics("key_stats"),
    _VALUE_STATS: statistics("value_stats"),
    _MIN_SEQUENCE_NUMBER: long,
    _MAX_SEQUENCE_NUMBER: long,
    _SCHEMA_ID: long,
    _LEVEL: int,
    _EXTRA_FILES: array(string),
    _CREATION_TIME: optional(annotated(long, { logicalType: "timestamp-millis" })),
    _DELETE_ROW_COUNT: optional(long),
    _EMBEDDED_FILE_INDEX: optional(bytes),
    _FILE_SOURCE: optional(int),
    _VALUE_STATS_COLS: optional(array(string)),
    _EXTERNAL_PATH: optional(string),
    _FIRST_ROW_ID: optional(long),
    _WRITE_COLS: optional(array(string)),
  }),
});

const LISTED = recordOf("manifest", {
  _VERSION: int,
  _FILE_NAME: string,
  _FILE_SIZE: long,
  _NUM_ADDED_FILES: long,
  _NUM_DELETED_FILES: long,
  _PARTITION_STATS: statistics("partition_stats"),
  _SCHEMA_ID: long,
  _MIN_BUCKET: optional(int),
  _MAX_BUCKET: optional(int),
  _MIN_LEVEL: optional(int),
  _MAX_LEVEL: optional(int),
  _MIN_ROW_ID: optional(long),
  _MAX_ROW_ID: optional(long),
});

/**
 * A manifest, and its record for a manifest list.
 * @param entries Records that add a file, as they were read from other manifests.
 */
export async function manifestFile(
  name: string,
  schema: StoredSchema,
  entries: readonly unknown[],
): Promise<{ content: Uint8Array; listed: unknown }> {
  const versioned = entries.filter(isJsonObject).map((entry) => ({ ...entry, _VERSION: VERSION }));
  const content = await avroFile(ENTRY, {}, versioned, "null");
  const types = partitionLayout(schema).fields.map(({ type }) => type);
  const listed = {
    _VERSION: VERSION,
    _FILE_NAME: name,
    _FILE_SIZE: content.length,
    _NUM_ADDED_FILES: versioned.length,
    _NUM_DELETED_FILES: 0,
    _PARTITION_STATS: partitionBounds(
      types,
      versioned.map((entry) => readManifestEntry(entry).partition),
    ),
    _SCHEMA_ID: schema.id,
  };
  return { content, listed };
}

/** @param listed Records from `manifestFile`, or from a list that this wrote. */
export function manifestListFile(listed: readonly unknown[]): Promise<Uint8Array> {
  return avroFile(LISTED, {}, listed, "null");
}
