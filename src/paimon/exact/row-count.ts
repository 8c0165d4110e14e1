import { liveFiles, type Manifests } from "../manifest/data-files.ts";
import { vectorFiles } from "../manifest/deletion-vectors.ts";
import type { StoredSchema } from "../schema/table-schema.ts";
import type { Snapshot } from "../snapshot.ts";
import { groupOf } from "./census.ts";
import { isScanned } from "./merging.ts";

/**
 * The rows of a snapshot that needs no merge: those of its scanned files, less what deletion vectors delete. Undefined if
 * a vector does not say how many that is, as those of early releases do not.
 */
export async function countScannedRows(
  snapshot: Snapshot,
  schema: StoredSchema,
  manifests: Manifests,
): Promise<bigint | undefined> {
  const deletions = new Map<string, number | undefined>();
  for await (const { vectors } of vectorFiles(snapshot, manifests))
    for (const { dataFile, cardinality } of vectors) deletions.set(dataFile, cardinality);
  let rows = 0n;
  for await (const file of liveFiles(snapshot, manifests)) {
    if (!isScanned(groupOf(file), schema)) continue;
    const deleted = deletions.has(file.name) ? deletions.get(file.name) : 0;
    if (deleted === undefined) return undefined;
    rows += BigInt(file.rows - deleted);
  }
  return rows;
}
