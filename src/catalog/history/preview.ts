import { schemaDifference } from "../../expression/schema-difference.ts";
import type { DefinitionChange, HistoryPreview, Instant } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import { openPaimonTable } from "../changes/open.ts";
import { reconcile } from "../changes/reconcile.ts";
import { waitForIntent } from "../changes/recovery.ts";
import type { CatalogContext } from "../core/context.ts";
import { partingSnapshot } from "../pins/parting.ts";
import { visibleSchema } from "../policies/visible-schema.ts";
import { type BranchFiles, filesOf, startOfLastRun } from "../state/files.ts";
import type { TableRef } from "../state/ref.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { openWithBranches } from "./branches.ts";
import { openSource, planForward } from "./forward.ts";
import { schemaAsAt } from "./restore-columns.ts";
import type { Rewrite } from "./rewrite.ts";
import { findTarget, planRollback } from "./rollback.ts";

// What a rollback or a fast-forward would do now, or why it would be refused. The table is not held meanwhile, so the
// caller sends the preview's `previewId` with the change itself.

const gain = (rows: bigint): bigint => (rows > 0n ? rows : 0n);

/** A compaction adds no row. Of commits that have expired, only the growth of the total is still known. */
async function rowsAddedSince(files: BranchFiles, parting: Snapshot | undefined, headId: number): Promise<bigint> {
  const since = Number(parting?.id ?? 0);
  const stored = (await files.ids("snapshot")).filter((id) => id > since && id <= headId);
  const firstId = startOfLastRun(stored) ?? 0;
  let rows = 0n;
  for await (const [id, text] of files.readEach("snapshot", stored.slice(stored.indexOf(firstId)))) {
    const { commitKind, deltaRecordCount, totalRecordCount } = parseSnapshotFile(text);
    const delta = BigInt(deltaRecordCount ?? 0);
    if (commitKind !== "COMPACT") rows += gain(delta);
    if (id === firstId && id > since + 1) {
      rows += gain(BigInt(totalRecordCount ?? 0) - delta - BigInt(parting?.totalRecordCount ?? 0));
    }
  }
  return rows;
}

async function upToDate(context: CatalogContext, state: TableState): Promise<TableState> {
  return reconcile(context, await waitForIntent(context, state));
}

function changesTo(
  context: CatalogContext,
  { object, branch }: TableState,
  schema: StoredSchema,
  matchBy: "id" | "name",
): DefinitionChange[] {
  const [before, after] = [visibleSchema(context, object, schemaOf(branch)), visibleSchema(context, object, schema)];
  return schemaDifference(before, after, matchBy);
}

/** @param kept The last snapshot that stays in the branch's history. */
async function previewOf(
  context: CatalogContext,
  state: TableState,
  { result, previewId }: Rewrite,
  kept: Snapshot | undefined,
  schemaChanges: DefinitionChange[],
): Promise<HistoryPreview> {
  const { headId } = state.branch;
  return {
    previewId,
    tableId: state.table.id,
    ...result,
    discardedSnapshots: Math.max(headId - Number(kept?.id ?? 0), 0),
    discardedRows: await rowsAddedSince(filesOf(context, state), kept, headId),
    schemaChanges,
  };
}

export async function previewForward(context: CatalogContext, ref: TableRef, name: string): Promise<HistoryPreview> {
  const target = await upToDate(context, await openWithBranches(context, ref, "inspect"));
  const source = await openSource(context, target, name);
  const plan = await planForward(context, target, source);
  // Two branches give the same field id to different new columns.
  const changes = changesTo(context, target, schemaOf(source.branch), "name");
  return previewOf(context, target, plan, await partingSnapshot(context, target, source), changes);
}

type RollbackQuery = { readonly snapshotId?: number | bigint | undefined; readonly tagName?: string | undefined };

function instantOf({ snapshotId, tagName }: RollbackQuery): Instant {
  if (snapshotId !== undefined && tagName === undefined) return { type: "snapshot", snapshotId };
  if (snapshotId === undefined && tagName !== undefined) return { type: "tag", tagName };
  throw invalid("Say where the rollback would go: give either snapshotId or tagName.");
}

export async function previewRollback(
  context: CatalogContext,
  ref: TableRef,
  query: RollbackQuery,
): Promise<HistoryPreview> {
  const state = await upToDate(context, await openPaimonTable(context, ref, "inspect"));
  const instant = instantOf(query);
  const plan = await planRollback(context, state, { instant });
  const target = await findTarget(filesOf(context, state), instant);
  const kept = target && parseSnapshotFile(target.text);
  const restored = kept && (await schemaAsAt(context, state, kept));
  return previewOf(context, state, plan, kept, restored ? changesTo(context, state, restored, "id") : []);
}
