import type { JsonObject } from "../paimon/json-object.ts";
import type { StoredSchema } from "../paimon/schema/table-schema.ts";
import type { Snapshot } from "../paimon/snapshot.ts";
import type { Derived } from "./derive.ts";
import type { MappedField } from "./name-mapping.ts";
import { partitionSpec } from "./partitions.ts";
import type { Reader } from "./readers.ts";
import { icebergSchema } from "./schema.ts";

export interface ServedSnapshot {
  /** Iceberg's id. */
  readonly id: number;
  readonly snapshot: Snapshot;
  readonly schema: StoredSchema;
  readonly derived: Derived;
}

export interface ServedRef {
  readonly name: string;
  readonly type: "tag" | "branch";
  readonly target: ServedSnapshot;
}

export interface ServedTable {
  readonly reader: Reader;
  readonly uuid: string;
  readonly location: string;
  readonly schema: StoredSchema;
  /** Made from every schema that the table has had, and needed only for files without field ids. */
  readonly mapping: () => readonly MappedField[];
  /** Newest first, so the current snapshot leads. */
  readonly history: readonly ServedSnapshot[];
  readonly refs: readonly ServedRef[];
  readonly properties: Readonly<Record<string, string>>;
}

/** Clients write their files before they try to commit. On a disk, nothing else keeps those out of the table. */
const NOWHERE = "this-catalog-is-read-only://write-with-paimon";

type LogEntry = { readonly "snapshot-id": number; readonly "timestamp-ms": Snapshot["timeMillis"] };

function logEntry(snapshot: LogEntry): LogEntry {
  return { "snapshot-id": snapshot["snapshot-id"], "timestamp-ms": snapshot["timestamp-ms"] };
}

/** Readers cache by a snapshot's id, and Paimon reuses its own. 52 bits are exact in every JSON parser. */
export function snapshotIdOf(key: string): number {
  return Number.parseInt(key.slice(0, 13), 16) + 1;
}

/**
 * It has no parent, and adds all its files. So an incremental read from another snapshot fails, and one from the start
 * returns the table. Such a read would ignore deletes, so a snapshot that has any is no append.
 */
function snapshotOf({ id, snapshot, schema, derived }: ServedSnapshot): LogEntry & JsonObject {
  const { files, rows, bytes, deleteFiles, deletedRows } = derived.totals;
  const figures = {
    "paimon-snapshot-id": snapshot.id,
    "paimon-commit-kind": snapshot.commitKind,
    "added-data-files": files,
    "added-records": rows,
    "total-data-files": files,
    "total-records": rows,
    "total-files-size": bytes,
    "total-delete-files": deleteFiles,
    "total-position-deletes": deletedRows,
    "total-equality-deletes": 0,
  };
  return {
    "snapshot-id": id,
    "sequence-number": snapshot.id,
    "timestamp-ms": snapshot.timeMillis,
    "manifest-list": derived.list,
    "schema-id": schema.id,
    summary: {
      operation: deleteFiles > 0 ? "overwrite" : "append",
      ...Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, String(value)])),
    },
  };
}

/** A read as of a time takes the last entry before it, so the log ends at the first snapshot that is left out. */
function unbroken(history: readonly ServedSnapshot[]): readonly ServedSnapshot[] {
  const end = history.findIndex(({ snapshot }, at) => {
    const later = history[at - 1]?.snapshot;
    return later && (Number(later.id) !== Number(snapshot.id) + 1 || later.timeMillis < snapshot.timeMillis);
  });
  return end < 0 ? history : history.slice(0, end);
}

/**
 * For a time before the log, DuckDB finds no rows where other readers fail. So its log begins with a snapshot that cannot
 * be opened.
 */
function stopsFor({ reader, location, schema }: ServedTable, log: readonly ServedSnapshot[]): LogEntry[] {
  if (reader !== "duckdb" || Number(log[0]?.snapshot.id ?? 1) === 1) return [];
  const stop = {
    "snapshot-id": 0,
    "sequence-number": 0,
    "timestamp-ms": 0,
    "manifest-list": `${location}/iceberg/no-snapshot-is-served-for-that-time`,
    "schema-id": schema.id,
    summary: { operation: "overwrite" },
  };
  return [stop];
}

export function tableMetadata(table: ServedTable): object {
  const { uuid, location, schema, mapping, history, refs, properties } = table;
  const log = unbroken(history).toReversed();
  const stops = stopsFor(table, log);
  const [current] = history;
  const served = [
    ...new Map([...refs.map(({ target }) => target), ...history.toReversed()].map((one) => [one.id, one])).values(),
  ];
  const schemas = new Map([...served.map((one) => one.schema), schema].map((one) => [one.id, one]));
  const spec = partitionSpec(schema);
  // Spark leaves a filter on partition keys to Iceberg, where null is less than every value, unless some spec lacks them.
  const unusedSpecs = table.reader === "other" && spec.fields.length > 0 ? [{ "spec-id": 1, fields: [] }] : [];
  const named = [...refs, ...(current ? [{ name: "main", type: "branch", target: current }] : [])];
  const needsNames = served.some(({ derived }) => derived.origins.some(({ ids }) => ids === "none"));
  return {
    "format-version": 2,
    "table-uuid": uuid,
    location,
    "last-sequence-number": Math.max(0, ...served.map(({ snapshot }) => Number(snapshot.id))),
    "last-updated-ms": Math.max(schema.timeMillis, ...served.map(({ snapshot }) => Number(snapshot.timeMillis))),
    "last-column-id": Math.max(0, schema.highestFieldId),
    schemas: [...schemas.values()].map(icebergSchema),
    "current-schema-id": schema.id,
    "partition-specs": [{ "spec-id": 0, fields: spec.fields }, ...unusedSpecs],
    "default-spec-id": 0,
    "last-partition-id": spec.lastId,
    "sort-orders": [{ "order-id": 0, fields: [] }],
    "default-sort-order-id": 0,
    properties: {
      comment: schema.comment || undefined,
      "schema.name-mapping.default": needsNames ? JSON.stringify(mapping()) : undefined,
      "write.data.path": NOWHERE,
      "write.metadata.path": NOWHERE,
      ...properties,
    },
    "current-snapshot-id": current?.id,
    snapshots: [...stops, ...served.map(snapshotOf)],
    refs: Object.fromEntries(named.map(({ name, type, target }) => [name, { "snapshot-id": target.id, type }])),
    "snapshot-log": [...stops, ...log.map(snapshotOf)].map(logEntry),
    "metadata-log": [],
  };
}
