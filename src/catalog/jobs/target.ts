import type { JobRow } from "../../db/schema/jobs.ts";
import type { TableName } from "../../engines/work.ts";
import { invalid } from "../../paimon/errors.ts";
import type { CatalogScope } from "../core/context.ts";
import type { Services } from "../core/services.ts";
import { lookUpById } from "../state/lookup.ts";
import { hasBranch, type TableState } from "../state/table.ts";
import { refuseInForeignWarehouse, requireOwner } from "../state/warehouses/ownership.ts";
import { warehouseOf } from "../state/warehouses/registry.ts";
import { MoveNote } from "../warehouses/move-note.ts";

/** What must stay as it is for a run to go on. Engines take names, and plan from the history that they find. */
export interface Target extends TableName {
  readonly location: string;
  readonly rewinds: number;
  readonly schemaId: number;
}

export function targetOf({ database, object, table, branch }: TableState): Target {
  const { name, rewinds, schemaId } = branch;
  return { database: database.name, table: object.name, branch: name, location: table.location, rewinds, schemaId };
}

/** Why a run that was planned for `was` cannot go on, if so. */
export function changeOf(state: TableState, was: Target): string | undefined {
  const now = targetOf(state);
  if (now.database !== was.database || now.table !== was.table) return "The table was renamed.";
  if (now.location !== was.location) return "The table's warehouse was moved.";
  return now.rewinds === was.rewinds ? undefined : "The table was rolled back or fast-forwarded.";
}

/** A compaction under an old schema would drop a new column's values. Another attempt can use the new one. */
export function alterationOf({ branch }: TableState, was: Target): string | undefined {
  return branch.schemaId === was.schemaId ? undefined : "The table was altered.";
}

/** The job's branch, found by id, or the cause for which the job must end. */
export async function findTarget(services: Services, job: JobRow, was?: Target): Promise<TableState | string> {
  const found = await lookUpById(services, job.tableId, job.branch);
  if (!found || found.object.droppedAt !== null) return "The table was dropped.";
  if (found.database.droppedAt !== null) return "The table's database was dropped.";
  if (!hasBranch(found) || found.branch.id !== job.branchId) return "The branch was deleted.";
  return (was && changeOf(found, was)) ?? found;
}

/** Jobs delete files, so only the warehouse's owner runs them. Returns this deployment's id. */
export async function requireOwnTable(scope: CatalogScope, { table }: TableState): Promise<string> {
  const warehouse = warehouseOf(scope, table);
  const { deployment } = await requireOwner(scope, warehouse);
  await refuseInForeignWarehouse(scope, table);
  const note = new MoveNote(scope, warehouse);
  const movedTo = await note.destination();
  if (movedTo) throw invalid(note.explain(movedTo));
  return deployment.id;
}
