import { MissingFiles } from "../../paimon/errors.ts";
import { settleAll } from "../../storage/concurrency.ts";
import type { CatalogScope } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import type { TableRow, TableState } from "../state/table.ts";
import { ownershipError, refuseInForeignWarehouse, requirePresent } from "../state/warehouses/ownership.ts";
import { warehouseOf } from "../state/warehouses/registry.ts";
import type { Change, ChangeMark } from "./intent.ts";
import { newestSnapshots } from "./later-commits.ts";

// The last file step of a change writes its id to a file in the table's directory. So storage can tell a change that
// was interrupted from one that a restored database only believes to be: see `judgeIntent`.

const FILE = ".lakeward-change";

/**
 * A guest, which is a deployment that does not own the warehouse, has a file of its own. So it cannot make the owner
 * abandon a change halfway.
 */
export function markPath({ guest }: Pick<ChangeMark, "guest">): string {
  return guest ? `${FILE}-${guest}` : FILE;
}

export async function readMark(files: BranchFiles, mark: Pick<ChangeMark, "guest">): Promise<string | null> {
  return (await files.readPath(markPath(mark))) ?? null;
}

/** Whether the last change to the table's files is the last that this database made. */
export async function knowsLastChange(files: BranchFiles, table: Pick<TableRow, "lastChange">): Promise<boolean> {
  return (await readMark(files, { guest: null })) === table.lastChange;
}

function deletesFiles({ steps }: Change): boolean {
  return steps.some((step) => step.do === "delete" || step.do === "deleteTree");
}

/**
 * Refuses a change if the warehouse is missing, or if the change destroys and another deployment owns the warehouse.
 * Otherwise returns the mark for the change to write. The caller's rights are not checked here.
 */
export async function checkWarehouseAndMark(
  scope: CatalogScope,
  held: TableState,
  change: Change,
): Promise<ChangeMark> {
  if (deletesFiles(change) && !change.audit) throw new Error("A change that deletes files needs an audit entry.");
  const files = filesOf(scope, held);
  const [ownership, ownersMark, newest] = await settleAll([
    requirePresent(scope, warehouseOf(scope, held.table)),
    readMark(files, { guest: null }),
    newestSnapshots(files, change.steps),
  ]);
  const guest = ownership.state === "owned" ? null : ownership.deployment.id;
  const destroys = change.ownerOnly || deletesFiles(change);
  if (guest && destroys) throw ownershipError(ownership);
  if (destroys) await refuseInForeignWarehouse(scope, held.table);
  const previous = guest ? await readMark(files, { guest }) : ownersMark;
  return { id: scope.services.newId(), guest, previous, newest };
}

/** Steps that delete or copy succeed on an empty directory too, so they prove nothing unless the table is still there. */
export async function requireTableDirectory(files: BranchFiles, mark?: ChangeMark): Promise<void> {
  const isThere = mark?.previous
    ? await files.store.exists(`${files.root}/${markPath(mark)}`)
    : (await files.onBranch(MAIN).ids("schema")).length > 0;
  if (!isThere) throw new MissingFiles(`The table's files are missing from ${files.root}. Is its storage mounted?`);
}
