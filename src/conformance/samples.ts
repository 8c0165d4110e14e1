import type { DataField, PartitionStatistics, Schema, Snapshot } from "../generated/types.ts";
import type { Probe, Refusal } from "./probe.ts";

export const INT64_MAX = 2n ** 63n - 1n;
export const INT64_MIN = -(2n ** 63n);

export const FIELDS: DataField[] = [
  { id: 0, name: "id", type: "BIGINT NOT NULL" },
  { id: 1, name: "city", type: "STRING" },
  { id: 2, name: "dt", type: "STRING" },
];

export const QUERY_AUTH = { options: { "query-auth.enabled": "true" } };

export const NOT_FOUND: Refusal = { code: 404 };
export const CONFLICT: Refusal = { code: 409 };

export function missing(resourceType: string, resourceName?: string): Refusal {
  return { code: 404, resourceType, ...(resourceName && { resourceName }) };
}

export function schemaWith(changes: Partial<Schema> = {}): Schema {
  return { fields: FIELDS, partitionKeys: [], primaryKeys: [], options: {}, comment: null, ...changes };
}

export async function addTable(database: Probe, table: string, schema: Partial<Schema> = {}): Promise<Probe> {
  await database.call("createTable", { body: { identifier: database.identifier(table), schema: schemaWith(schema) } });
  return database.at({ table });
}

/** A table in a database of its own. */
export async function newTable(probe: Probe, schema: Partial<Schema> = {}, name = "orders"): Promise<Probe> {
  return addTable(await probe.newDatabase(), name, schema);
}

export const VIEW = { fields: FIELDS, query: "SELECT * FROM orders", dialects: {}, comment: null, options: {} };

export async function addView(database: Probe, view: string): Promise<void> {
  await database.call("createView", { body: { identifier: database.identifier(view), schema: VIEW } });
}

/** As Flink creates one: with nulls for the parameters. */
export const FUNCTION = {
  inputParams: null,
  returnParams: null,
  deterministic: false,
  definitions: { flink: { type: "sql", definition: "x + 1" } },
  comment: null,
  options: {},
} as const;

export async function addFunction(database: Probe, name: string): Promise<void> {
  await database.call("createFunction", { body: { name, ...FUNCTION } });
}

/** A predicate on a text column of `FIELDS`, as the JSON text in which Paimon passes one. */
export function equals(name: string, value: string): string {
  const fieldRef = { index: FIELDS.findIndex((field) => field.name === name), name, type: "STRING" };
  return JSON.stringify({
    kind: "LEAF",
    transform: { name: "FIELD_REF", fieldRef },
    function: "EQUAL",
    literals: [value],
  });
}

/** A commit's report of this many files, of 10 records and 1,000 bytes each. */
export function files(count: number, spec: Record<string, string> = {}): PartitionStatistics {
  const statistics = { recordCount: count * 10, fileSizeInBytes: count * 1000, fileCount: count };
  return { spec, ...statistics, lastFileCreationTime: 1_700_000_000_000, totalBuckets: -1 };
}

/** The snapshot names manifests that do not exist, since the kit has no access to storage. */
export function snapshot(id: number, changes: Partial<Snapshot> = {}): Snapshot {
  const uuid = crypto.randomUUID();
  return {
    version: 3,
    uuid,
    id,
    schemaId: 0,
    baseManifestList: `manifest-list-${uuid}-0`,
    deltaManifestList: `manifest-list-${uuid}-1`,
    commitUser: crypto.randomUUID(),
    commitIdentifier: id,
    commitKind: "APPEND",
    timeMillis: Date.now(),
    totalRecordCount: id * 10,
    deltaRecordCount: 10,
    ...changes,
  };
}

/** A pattern for this very snapshot. An id does not identify one, and older servers keep no uuid. */
export function same({ id, deltaManifestList }: Snapshot): unknown {
  return { id, deltaManifestList };
}
