import type { Snapshot, StoredSchema } from "../generated/types.ts";

// Paimon's statistics count the records in files. Where a row can be updated or deleted, its old records stay there.

const LEAVE_OLD_RECORDS = ["deletion-vectors.enabled", "data-evolution.enabled"];

/** @param snapshots One with an index may have deletion vectors, whatever the options now say. */
export function recordsAreRows(
  { primaryKeys, options }: Pick<StoredSchema, "primaryKeys" | "options">,
  snapshots: readonly Pick<Snapshot, "indexManifest">[] = [],
): boolean {
  return (
    primaryKeys.length === 0 &&
    !LEAVE_OLD_RECORDS.some((key) => options[key]?.toLowerCase() === "true") &&
    !snapshots.some(({ indexManifest }) => indexManifest)
  );
}

export interface RecordWords {
  readonly noun: string;
  readonly heading: string;
  /** Why they are not rows, if they are not. */
  readonly caveat?: string;
}

const ROWS: RecordWords = { noun: "row", heading: "Rows" };
export const STORED_RECORDS: RecordWords = {
  noun: "stored record",
  heading: "Stored records",
  caveat: "Stored records include the old versions of updated and deleted rows, until a compaction removes them.",
};

/** What to call a table's record counts. */
export function recordWords(...of: Parameters<typeof recordsAreRows>): RecordWords {
  return recordsAreRows(...of) ? ROWS : STORED_RECORDS;
}
