import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { serverEntry } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { isStorable, MAIN } from "../core/names.ts";
import { resourceOf } from "../core/objects/guard.ts";
import { branchIds } from "../state/branches.ts";
import { filesOf } from "../state/files.ts";
import { reload } from "../state/lookup.ts";
import { storageHasRecorded } from "../state/missing-files.ts";
import type { TableState } from "../state/table.ts";
import { changeInQueue, changeTable } from "./change.ts";
import type { Effect } from "./effects.ts";
import type { Change } from "./intent.ts";
import type { QueueSlot } from "./queue.ts";
import { inTableQueue } from "./queue.ts";
import { matchesStorage, planReconcile } from "./reconcile-plan.ts";

/** Makes the database agree with the branch's files, for a caller that is at the front of the table's queue. */
export async function reconcileInQueue(scope: CatalogScope, state: TableState, slot: QueueSlot): Promise<void> {
  let change: Change | undefined;
  // One that writes or deletes files has changed what there is to agree with.
  do change = await changeInQueue(scope, state, slot, { offline: true }, (held) => planReconcile(scope, held));
  while (change?.steps.length);
}

/** The branch, once the database has any head or schema that only storage had. Throws if files are missing. */
export async function reconcile(scope: CatalogScope, state: TableState): Promise<TableState> {
  if (await matchesStorage(filesOf(scope, state), state.branch)) return state;
  await inTableQueue(scope.services, state.table.id, (slot) => reconcileInQueue(scope, state, slot));
  return reload(scope.services, state);
}

/** The same at less cost, for a caller that reads storage itself and must only know that the files are there. */
export async function reconcileIfMissing(scope: CatalogScope, state: TableState): Promise<TableState> {
  return (await storageHasRecorded(filesOf(scope, state), state.branch)) ? state : reconcile(scope, state);
}

async function branchDifferences(scope: CatalogScope, state: TableState): Promise<Effect[]> {
  const files = filesOf(scope, state);
  const known = await branchIds(scope, state);
  const stored = new Set(await files.branchNames());
  const effects: Effect[] = [];

  for (const name of stored) {
    if (known.has(name) || !isStorable(name)) continue;
    const head = await files.onBranch(name).newestSnapshot();
    const schema = await files.onBranch(name).newestSchema();
    if (head !== null) parseSnapshotFile(head);
    if (schema) effects.push({ do: "addBranch", branchId: scope.services.newId(), name, schema, head });
  }
  // Engines drop an external table's branches themselves, but cannot have if the table's own files are gone too.
  const gone = state.table.external ? [...known].filter(([name]) => name !== MAIN && !stored.has(name)) : [];
  if (gone.length > 0 && (await files.onBranch(MAIN).ids("schema")).length > 0) {
    for (const [, branchId] of gone) effects.push({ do: "dropBranch", branchId });
  }
  return effects;
}

/** Orphan clean-up deletes the data of any branch that we fail to list, so the list is checked against storage. */
export async function reconcileBranches(scope: CatalogScope, state: TableState): Promise<void> {
  if ((await branchDifferences(scope, state)).length === 0) return;
  await changeTable(scope, state, { offline: true }, async (held) => {
    const effects = await branchDifferences(scope, held);
    const audit = held.table.external ? null : serverEntry(scope, "adoptFromStorage", resourceOf(held));
    return effects.length === 0 ? undefined : { steps: [], effects, audit, fromStorage: true };
  });
}
