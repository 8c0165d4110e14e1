import type { BranchRow } from "../../db/schema/tables.ts";
import { invalid } from "../../paimon/errors.ts";
import { isTrue } from "../../paimon/schema/options.ts";
import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import { schemaOf } from "../state/table.ts";

/**
 * pypaimon 1.3 leaves the index manifest out of its snapshots. That discards the deletion vectors which a compaction or
 * a delete has written, and so brings back every row that they hid. Later writers, which give their snapshots a uuid,
 * leave it out only once it is empty.
 */
export function requireDeletionVectorsKept(branch: BranchRow, snapshot: Snapshot): void {
  if (snapshot.indexManifest || snapshot.uuid || snapshot.commitKind !== "APPEND" || branch.head === null) return;
  if (!isTrue(schemaOf(branch).options, "deletion-vectors.enabled")) return;
  if (!parseSnapshotFile(branch.head).indexManifest) return;
  throw invalid(
    "The commit would discard the table's deletion vectors, and bring back replaced and deleted rows. " +
      "pypaimon 1.3 does that, so write to this table with a later release.",
  );
}
