import { eq } from "drizzle-orm";
import { type Replica, scoped } from "../../db/replica.ts";
import { type BranchRow, branches } from "../../db/schema/tables.ts";
import type { Snapshot, TableFigures } from "../../generated/types.ts";
import { CatalogError, invalid } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { readFigures } from "../../paimon/manifest/index.ts";
import { type AuditEntry, audit, auditEntry, SERVER_ACTOR } from "../audit/entry.ts";
import type { CatalogContext, CatalogScope } from "../context.ts";
import { forgetUndo } from "../history/receipts.ts";
import { changeTable } from "../intents/change.ts";
import { filesOf } from "../tables/files.ts";
import { UNKNOWN_FIGURE } from "../tables/head.ts";
import { openPaimonTable } from "../tables/open.ts";
import type { TableRef } from "../tables/ref.ts";
import { branchResource, reload, schemaOf, type TableState } from "../tables/state.ts";
import { type Delta, toDelta, toInt64 } from "./deltas.ts";
import { replaceFigures } from "./history.ts";

export function tableFigures(branch: BranchRow): TableFigures {
  const known = (figure: bigint): bigint => (branch.figures === "known" ? toInt64(figure) : UNKNOWN_FIGURE);
  return {
    recordCount: branch.recordCount,
    fileSizeInBytes: known(branch.fileSizeInBytes),
    fileCount: known(branch.fileCount),
    lastFileCreationTime: known(branch.lastFileCreationTime),
  };
}

/** The error is returned if the manifests are at fault, and thrown if storage is. */
async function fromManifests(scope: CatalogScope, state: TableState): Promise<Delta[] | CatalogError> {
  const { head } = state.branch;
  if (head === null) return [];
  const { store, root } = filesOf(scope, state);
  const readManifest = async (name: string): Promise<Uint8Array> => {
    const bytes = await store.read(`${root}/manifest/${name}`);
    if (!bytes) throw invalid(`The file ${root}/manifest/${name} is missing.`);
    return bytes;
  };
  try {
    const found = await readFigures(
      parseStored<Snapshot>(head),
      schemaOf(state.branch),
      readManifest,
      scope.services.readAvro,
    );
    return found.map((partition) => toDelta(partition, partition));
  } catch (error) {
    if (error instanceof CatalogError) return error;
    throw error;
  }
}

/** Reads the manifests without holding the table, and again while holding it only if a commit came between. */
export async function recompute(scope: CatalogScope, state: TableState, repair?: AuditEntry): Promise<TableState> {
  let read = { head: state.branch.head, result: await fromManifests(scope, state) };
  await changeTable(scope, state, { offline: true }, async (held) => {
    const { id, head, figures } = held.branch;
    if (!repair && figures !== "stale") return undefined;
    if (head !== read.head) read = { head, result: await fromManifests(scope, held) };
    const { result } = read;
    if (result instanceof CatalogError) {
      if (repair) throw result;
      scope.services.log.warn({ table: held.table.id, error: result.message }, "statistics are unknown");
      return async (tx) => void (await tx.update(branches).set({ figures: "unreadable" }).where(eq(branches.id, id)));
    }
    return async (tx) => {
      await replaceFigures(tx, id, result, repair?.actor ?? SERVER_ACTOR);
      await forgetUndo(tx, id);
      if (repair) await audit(tx, repair);
    };
  });
  return reload(scope.services, state);
}

const underWay = scoped<Replica, Map<string, Promise<TableState>>>(() => new Map());

/** The branch, with its figures computed from the manifests if they were stale. */
export async function withFigures(scope: CatalogScope, state: TableState): Promise<TableState> {
  if (state.branch.figures !== "stale") return state;
  const running = underWay(scope.services);
  const { id } = state.branch;
  const work = running.get(id) ?? recompute(scope, state).finally(() => running.delete(id));
  running.set(id, work);
  const computed = await work;
  // Work that was already under way may have ended before this request began.
  return computed.table.version >= state.table.version ? computed : state;
}

export async function repairFigures(context: CatalogContext, ref: TableRef): Promise<TableFigures> {
  const state = await openPaimonTable(context, ref, "updateOrAlter");
  const repaired = await recompute(context, state, auditEntry(context, branchResource(state, ref.branch)));
  return tableFigures(repaired.branch);
}
