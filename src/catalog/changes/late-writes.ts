import { MissingFiles } from "../../paimon/errors.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { serverEntry } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { fingerprintOf } from "../state/head.ts";
import { parseWhole, storageHasHead } from "../state/missing-files.ts";
import { rolledBackAbove } from "../state/receipts.ts";
import { branchResource, type TableState } from "../state/table.ts";
import { knowsLastChange } from "./change-mark.ts";
import { type Change, deletions } from "./intent.ts";

// Snapshots that were rolled back or given up can turn up above the head again: by a stalled replica's late write, or
// because somebody has copied them back.

/**
 * Removes a rolled-back snapshot that a stalled replica has written once more. Such a write brings one file, and its
 * replica can no longer write the hint. Anything more is somebody's copy, and is left to be reconciled. Even this file
 * may be the start of such a copy, so it is kept in the table's folder `.lakeward-undone`.
 */
export async function planLateWrite(scope: CatalogScope, held: TableState): Promise<Change | undefined> {
  const { table, branch } = held;
  const files = filesOf(scope, held);
  const id = branch.headId + 1;
  const rolledBack = (await rolledBackAbove(scope.services.db, branch.id, branch.headId)).get(id);
  if (!rolledBack || table.lastChange === null) return undefined;
  const [text, isFollowed, hinted] = await Promise.all([
    files.read("snapshot", id),
    files.has("snapshot", id + 1),
    files.readPath(files.hint("snapshot", "LATEST")),
  ]);
  const snapshot = parseWhole(text, parseSnapshotFile);
  const fingerprint = snapshot && fingerprintOf(snapshot);
  if (!text || !fingerprint || !rolledBack.has(fingerprint) || isFollowed || Number(hinted) >= id) return undefined;
  const holdsBase = branch.head === null || (await storageHasHead(files, branch));
  if (!holdsBase || !(await knowsLastChange(files, table))) return undefined;

  const [path, keptAs] = [files.path("snapshot", id), `.lakeward-undone/snapshot-${id}-${fingerprint}`];
  return {
    steps: [{ do: "write", path: keptAs, text }, ...deletions([path])],
    effects: [],
    audit: serverEntry(scope, "undoLateWrites", branchResource(held, branch.name), { deleted: [path], keptAs }),
  };
}

/** Refuses to reconcile with snapshots of a history that was given up, once another commit has taken their place. */
export async function requireBuiltOnHead(files: BranchFiles, held: TableState): Promise<void> {
  const { head, headId, rewoundFrom, name } = held.branch;
  if (head === null || headId >= rewoundFrom) return;
  const ids = (await files.ids("snapshot")).filter((id) => id > headId && id <= rewoundFrom);
  const { timeMillis } = parseSnapshotFile(head);
  for await (const [id, text] of files.readEach("snapshot", ids)) {
    if ((parseWhole(text, parseSnapshotFile)?.timeMillis ?? timeMillis) >= timeMillis) continue;
    throw new MissingFiles(
      `The file ${files.root}/${files.path("snapshot", id)} is older than snapshot ${headId} of table ` +
        `${branchResource(held, name).name}, so it comes from a history that was rolled back or given up, and lacks ` +
        `the later commits. Move the snapshot files above ${headId} out of the table.`,
    );
  }
}
