import { utf8 } from "../json.ts";
import type { Snapshot } from "../snapshot.ts";

const SNAPSHOT_VERSION = 3;
const BATCH_COMMIT_IDENTIFIER = 2n ** 63n - 1n;

function record(name: string, fields: Record<string, unknown>): unknown {
  return { type: "record", name, fields: Object.entries(fields).map(([name, type]) => ({ name, type })) };
}

/** The fields that every release has. Readers give later ones their defaults. */
const MANIFEST_LIST_SCHEMA = record("record", {
  _VERSION: "int",
  _FILE_NAME: "string",
  _FILE_SIZE: "long",
  _NUM_ADDED_FILES: "long",
  _NUM_DELETED_FILES: "long",
  _PARTITION_STATS: record("record__PARTITION_STATS", {
    _MIN_VALUES: "bytes",
    _MAX_VALUES: "bytes",
    _NULL_COUNTS: ["null", { type: "array", items: ["null", "long"] }],
  }),
  _SCHEMA_ID: "long",
});

/** Avro's encoding of a count: twice its value, seven bits at a time. */
function avroCount(count: number): number[] {
  const bytes: number[] = [];
  let rest = count * 2;
  for (; rest > 0x7f; rest >>= 7) bytes.push((rest & 0x7f) | 0x80);
  return [...bytes, rest];
}

function avroText(text: string): number[] {
  const bytes = utf8.encode(text);
  return [...avroCount(bytes.length), ...bytes];
}

/** An Avro container that is all header. The bytes never vary, so writing it again is harmless. */
export function emptyManifestList(): Uint8Array {
  const metadata = Object.entries({ "avro.schema": JSON.stringify(MANIFEST_LIST_SCHEMA), "avro.codec": "null" });
  const syncMarker = utf8.encode("lakeward-no-rows");
  return Uint8Array.from([
    ...utf8.encode("Obj\x01"),
    ...avroCount(metadata.length),
    ...metadata.flat().flatMap(avroText),
    ...avroCount(0),
    ...syncMarker,
  ]);
}

/** A snapshot that the server commits itself. */
export function overwriteSnapshot(
  id: number,
  { base, delta }: Record<"base" | "delta", { name: string; size: number }>,
  records: Record<"total" | "delta", number | bigint>,
  env: { now: number; uuid: string; schemaId: number },
): Snapshot {
  return {
    version: SNAPSHOT_VERSION,
    uuid: env.uuid,
    id,
    schemaId: env.schemaId,
    baseManifestList: base.name,
    baseManifestListSize: base.size,
    deltaManifestList: delta.name,
    deltaManifestListSize: delta.size,
    // A user of its own, so that no writer mistakes this commit for one of its own.
    commitUser: env.uuid,
    commitIdentifier: BATCH_COMMIT_IDENTIFIER,
    commitKind: "OVERWRITE",
    timeMillis: env.now,
    totalRecordCount: records.total,
    deltaRecordCount: records.delta,
  };
}

/**
 * The snapshot after `head` in which the table is empty. Both names must hold `emptyManifestList()`.
 *
 * Indexes, deletion vectors and statistics describe the old files, so they are left behind. The watermark and the next
 * row id never go back, so they are carried on. The old files are dropped without being listed as deleted: earlier
 * snapshots and tags still read them, and it is orphan clean-up, not expiry, that removes them in the end.
 */
export function truncationSnapshot(
  head: Snapshot,
  names: { base: string; delta: string },
  env: { now: number; uuid: string; schemaId: number },
): Snapshot {
  const { watermark = null, nextRowId = null } = head;
  const size = emptyManifestList().length;
  const removed = BigInt(head.totalRecordCount ?? 0);
  const lists = { base: { name: names.base, size }, delta: { name: names.delta, size } };
  return {
    ...overwriteSnapshot(Number(head.id) + 1, lists, { total: 0, delta: -removed }, env),
    ...(watermark !== null && { watermark }),
    ...(nextRowId !== null && { nextRowId }),
    operation: "TRUNCATE",
  };
}
