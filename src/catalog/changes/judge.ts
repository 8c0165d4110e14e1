import { unavailable } from "../../paimon/errors.ts";
import type { CatalogScope } from "../core/context.ts";
import type { BranchFiles } from "../state/files.ts";
import type { TableRow } from "../state/table.ts";
import { explainOwnership, type Ownership, requirePresent } from "../state/warehouses/ownership.ts";
import { warehouseOf } from "../state/warehouses/registry.ts";
import { readMark, requireTableDirectory } from "./change-mark.ts";
import type { ChangeIntent, Intent } from "./intent.ts";
import { hasLaterCommits } from "./later-commits.ts";
import { stepsOf } from "./steps.ts";

// An unfinished intent in the database may have been finished long ago, if the database is a backup or a copy.
// Repeating its steps would then undo whatever came after, so storage is asked first.

/** `resume` its steps; `finalise` it, since they are all done; or `abandon` it, leaving storage as it is. */
export type Verdict = "resume" | "finalise" | "abandon";

async function judgeChange(
  files: BranchFiles,
  intent: ChangeIntent,
  ownership: Ownership,
  lastChange: string | null,
): Promise<Verdict> {
  const { mark } = intent;
  const owned = ownership.state === "owned";
  await requireTableDirectory(files, mark);
  // Release 0.1 wrote no marks, so only a database that has never been restored may resume its changes.
  if (!mark) return owned && !ownership.takenOver ? "resume" : "abandon";

  const found = await readMark(files, mark);
  // The file may have been away when the change was planned, and have come back as this database left it.
  const hasReturned = mark.previous === null && found === lastChange;
  if (found !== mark.previous && !hasReturned) return found === mark.id ? "finalise" : "abandon";
  if (await hasLaterCommits(files, intent)) return "abandon";
  if (owned || mark.guest === ownership.deployment.id) return "resume";
  throw unavailable(explainOwnership(ownership));
}

/**
 * A commit or a creation takes effect with its first file, and counts if that is there.
 * @param isCurrent This database knows of every change to the table, so the file may still be written.
 */
async function judgeByFirstFile(files: BranchFiles, intent: Intent, isCurrent: boolean): Promise<Verdict> {
  const [first] = stepsOf(intent, files);
  if (first?.do !== "create") return "resume";
  const [text, isFollowed] = await Promise.all([
    files.readPath(first.path),
    intent.kind === "commit" && files.onBranch(intent.branch).has("snapshot", intent.snapshotId + 1),
  ]);
  if (text !== first.text) return isCurrent ? "resume" : "abandon";
  // Resuming would set LATEST back.
  return isFollowed ? "finalise" : "resume";
}

/** Throws 503 if it cannot be told yet, or if only the warehouse's owner may go on. */
export async function judgeIntent(
  scope: CatalogScope,
  table: Pick<TableRow, "location" | "external" | "lastChange">,
  files: BranchFiles,
  intent: Intent,
): Promise<Verdict> {
  const ownership = await requirePresent(scope, warehouseOf(scope, table));
  if (intent.kind === "change") return judgeChange(files, intent, ownership, table.lastChange);
  if (intent.kind === "commit") await requireTableDirectory(files);
  const found = await readMark(files, { guest: null });
  // A missing mark counts against the database only if that may be a restored one.
  const isCurrent = found === table.lastChange || (found === null && !ownership.takenOver);
  return judgeByFirstFile(files, intent, ownership.state === "owned" && isCurrent);
}
