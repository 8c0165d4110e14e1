import { eq } from "drizzle-orm";
import { branches } from "../../db/schema/tables.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { serverEntry } from "../audit/entry.ts";
import type { CatalogScope } from "../context.ts";
import { catchUp, changeTable } from "../intents/change.ts";
import type { Effect } from "../intents/effects.ts";
import { inTurn } from "../intents/turns.ts";
import { isStorable, MAIN } from "../names.ts";
import { resourceOf } from "../objects/guard.ts";
import { matchesStorage } from "./drift.ts";
import { filesOf } from "./files.ts";
import { holdsRecorded } from "./loss.ts";
import { reload, type TableState } from "./state.ts";

/** The branch, after adopting a head or a schema that only storage had. Throws if files are missing. */
export async function synchronized(scope: CatalogScope, state: TableState): Promise<TableState> {
  if (await matchesStorage(filesOf(scope, state), state.branch)) return state;
  await inTurn(scope.services, state.table.id, (turn) => catchUp(scope, state, turn));
  return reload(scope.services, state);
}

/** The same at less cost, for a caller that reads storage itself and must only know that the files are there. */
export async function withFiles(scope: CatalogScope, state: TableState): Promise<TableState> {
  return (await holdsRecorded(filesOf(scope, state), state.branch)) ? state : synchronized(scope, state);
}

/** With `main`. */
export async function branchIds({ services }: CatalogScope, { table }: TableState): Promise<Map<string, string>> {
  const { name, id } = branches;
  const rows = await services.db
    .select({ name, id })
    .from(branches)
    .where(eq(branches.tableId, table.id))
    .orderBy(name);
  return new Map(rows.map((row) => [row.name, row.id]));
}

async function branchDrift(scope: CatalogScope, state: TableState): Promise<Effect[]> {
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
export async function synchronizeBranches(scope: CatalogScope, state: TableState): Promise<void> {
  if ((await branchDrift(scope, state)).length === 0) return;
  await changeTable(scope, state, { offline: true }, async (held) => {
    const effects = await branchDrift(scope, held);
    const audit = held.table.external ? null : serverEntry(scope, "adoptFromStorage", resourceOf(held));
    return effects.length === 0 ? undefined : { steps: [], effects, audit, adopted: true };
  });
}
