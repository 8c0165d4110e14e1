import type { ForwardBranchRequest, HistoryChange } from "../../generated/types.ts";
import { CatalogError, invalid } from "../../paimon/errors.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { settleAll } from "../../storage/concurrency.ts";
import { deletions, type Step, together, writeHint } from "../changes/intent.ts";
import { checkTableId } from "../changes/open.ts";
import { reconcile } from "../changes/reconcile.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { Pins } from "../pins/files.ts";
import { checkLeftovers } from "../pins/leftovers.ts";
import { pinIfDue } from "../pins/pins.ts";
import { pinForward } from "../pins/rules.ts";
import { filesOf, startOfLastRun } from "../state/files.ts";
import { fingerprintOf } from "../state/head.ts";
import { checkKeysReach } from "../state/key-reach.ts";
import { requireFiles } from "../state/missing-files.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, schemaOf, type TableState } from "../state/table.ts";
import { tagNames } from "../state/tags.ts";
import { openWithBranches, otherBranch, requireReadBranches } from "./branches.ts";
import { planRewind, readConsumers } from "./consumers.ts";
import { requireNoGap } from "./gaps.ts";
import { JobGuard } from "./job-guard.ts";
import { lossDetail, previewIdOf, type Rewrite, removeAbove, rewriteHistory } from "./rewrite.ts";
import { skippingConsumers } from "./skipping.ts";
import { copies, copySnapshots, deleteWithLatest } from "./snapshot-steps.ts";
import { tagsDeleted } from "./tags.ts";

/** Plans a fast-forward, and changes nothing. */
export async function planForward(context: CatalogContext, target: TableState, source: TableState): Promise<Rewrite> {
  const from = filesOf(context, source);
  const to = filesOf(context, target);
  const { head, headId, name } = source.branch;
  const guard = await JobGuard.read(context, target, `fast-forward from branch ${name}`);
  for (const { branch } of [source, target]) guard.moveHistory(branch.name);
  await requireFiles(context, source);
  await settleAll([requireNoGap(context, source), requireNoGap(context, target)]);
  // Only after those checks, or files that are being copied back could pass them and yet be missing from these lists.
  const [sourceIds, targetIds, sourceSchemas, targetSchemas, tags, consumers] = await settleAll([
    from.ids("snapshot"),
    to.ids("snapshot"),
    from.ids("schema"),
    to.ids("schema"),
    tagNames(from),
    readConsumers(to),
  ]);
  const stored = sourceIds.filter((id) => id <= headId);
  const firstId = startOfLastRun(stored);
  const first = firstId === undefined ? undefined : await from.read("snapshot", firstId);
  if (head === null || firstId === undefined || first === undefined) {
    throw invalid(`Cannot fast forward branch ${name}, because it does not have snapshot.`);
  }

  const schema = schemaOf(source.branch);
  await requireReadBranches(context, target, schema);
  checkKeysReach(context.catalog, target.table, schema.options, schemaOf(target.branch).options);

  const copied = stored.filter((id) => id >= firstId);
  const kept = targetIds.filter((id) => id < firstId);
  const [pins, removal] = await settleAll([Pins.read(context, target), removeAbove(to, firstId - 1, deleteWithLatest)]);
  const hasLeftovers = await checkLeftovers(pins, target.branch.name, name, firstId, kept);
  pinForward(pins, target.branch.name, name, parseSnapshotFile(head), hasLeftovers);
  guard.addPins(pins);

  const rewind = planRewind(to, consumers, headId);
  const newerSchemas = targetSchemas.filter((id) => id > source.branch.schemaId).reverse();
  const lowest = startOfLastRun([...kept, ...copied]) ?? firstId;
  const steps: Step[] = [
    ...pins.writes(),
    ...removal.steps,
    ...pins.deletions(),
    ...deletions(newerSchemas.map((id) => to.path("schema", id))),
    { do: "recordProgress" },
    ...together(copies(from, to, "schema", sourceSchemas)),
    ...copySnapshots(from, to, copied, lowest),
    ...together(copies(from, to, "tag", tags)),
    { do: "markEarliest", branch: target.branch.name, lowest },
    writeHint(to.hint("snapshot", "LATEST"), headId),
    ...rewind.steps,
  ];
  const branchId = target.branch.id;
  const fingerprint = fingerprintOf(parseSnapshotFile(first));
  const arriving = new Set(tags);
  const result = {
    fromSnapshot: target.branch.headId,
    toSnapshot: headId,
    deletedTags: removal.tags.filter((tag) => !arriving.has(tag)),
    movedConsumers: rewind.moved,
    skippingConsumers: await skippingConsumers(context, target, source, firstId, consumers),
  };
  const detail = { branch: name, replacedFrom: firstId, ...lossDetail(result, pins) };
  return {
    steps,
    effects: [
      { do: "forward", branchId, sourceId: source.branch.id, first: { id: firstId, fingerprint } },
      { do: "setSchema", branchId, schema },
    ],
    audit: auditEntry(context, branchResource(target, target.branch.name), detail),
    events: tagsDeleted(target.branch.name, result.deletedTags),
    result,
    previewId: previewIdOf(target, [head, schema], result),
  };
}

/** The branch to fast-forward from, as storage has it. */
export async function openSource(context: CatalogContext, target: TableState, name: string): Promise<TableState> {
  if (name.toLowerCase() === MAIN || name === target.branch.name) {
    throw invalid(`Cannot fast forward from branch ${name}: it must be neither main nor the branch being changed.`);
  }
  return reconcile(context, await otherBranch(context, target, name));
}

function checkUnmoved(held: TableState, expected: ForwardBranchRequest["fromSnapshot"]): void {
  const { name, headId } = held.branch;
  if ((expected ?? headId) === headId) return;
  throw new CatalogError(
    "illegalState",
    `Latest snapshot ${headId} is not ${expected}: table ${branchResource(held, name).name} has changed. Look again at what the fast-forward would discard.`,
  );
}

/** Replaces the history of the addressed branch, from the named branch's earliest snapshot on, with that branch's. */
export async function forwardBranch(
  context: CatalogContext,
  ref: TableRef,
  name: string,
  request: ForwardBranchRequest,
): Promise<HistoryChange> {
  const state = await openWithBranches(context, ref, "updateAndAlter");
  checkTableId(state, request.tableId);
  await openSource(context, state, name);
  await pinIfDue(context, state);
  return rewriteHistory(context, state, request.previewId, async (held) => {
    checkUnmoved(held, request.fromSnapshot);
    return planForward(context, held, await otherBranch(context, held, name));
  });
}
