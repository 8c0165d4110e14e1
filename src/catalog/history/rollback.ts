import type { HistoryChange, Instant, RollbackTableRequest } from "../../generated/types.ts";
import { CatalogError, invalid, notFound } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { type Change, deletions, type Step, writeHint } from "../changes/intent.ts";
import { checkTableId, openPaimonTable } from "../changes/open.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { Pins, pinsOn } from "../pins/files.ts";
import { pinIfDue } from "../pins/pins.ts";
import { lowerPins } from "../pins/rules.ts";
import { type BranchFiles, filesOf, startOfLastRun } from "../state/files.ts";
import { fingerprintOf } from "../state/head.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, type TableState } from "../state/table.ts";
import { findTag, requireTag } from "../state/tags.ts";
import { rewindConsumers } from "./consumers.ts";
import { requireNoGap } from "./gaps.ts";
import { requireWhole } from "./half-expired.ts";
import { JobGuard } from "./job-guard.ts";
import { planRestore } from "./restore-columns.ts";
import { lossDetail, previewIdOf, type Rewrite, removeAbove, rewriteHistory } from "./rewrite.ts";
import { deleteAboveLatest } from "./snapshot-steps.ts";
import { tagsDeleted } from "./tags.ts";

interface Target {
  readonly id: number;
  readonly text: string;
  /** Its file has gone, and is written back from a tag. */
  readonly expired: boolean;
}

/** Undefined for snapshot 0, which stands for the empty branch. */
export async function findTarget(files: BranchFiles, instant: Instant): Promise<Target | undefined> {
  if (instant.type === "snapshot" && instant.snapshotId === 0) return undefined;
  const tag = instant.type === "tag" ? await requireTag(files, instant.tagName) : undefined;
  const wanted = String(instant.type === "tag" ? tag?.snapshot.id : instant.snapshotId);
  const id = Number(wanted);
  const text = await files.read("snapshot", wanted);
  if (text !== undefined) {
    const fingerprint = fingerprintOf(parseSnapshotFile(text));
    if (!tag || fingerprintOf(tag.snapshot) === fingerprint) return { id, text, expired: false };
    throw invalid(`The tag is of a snapshot ${id} that has since been replaced by another. Roll back by id instead.`);
  }
  const kept = tag ?? (await findTag(files, (tagged) => tagged === id));
  if (!kept) throw notFound("SNAPSHOT", wanted);
  return { id, text: stringifyJson(kept.snapshot), expired: true };
}

/** A fast-forward can leave snapshots below a gap, and EARLIEST above it. */
async function lowerEarliest(files: BranchFiles, keptId: number): Promise<Step[]> {
  const hint = files.hint("snapshot", "EARLIEST");
  if (!(Number(await files.readPath(hint)) > keptId)) return [];
  const kept = (await files.ids("snapshot")).filter((id) => id <= keptId);
  return [writeHint(hint, startOfLastRun(kept) ?? keptId)];
}

/** Where the head goes: the steps that come first, and what the database records. */
async function moveHead(files: BranchFiles, branchId: string, target?: Target): Promise<Omit<Change, "audit">> {
  const [earliest, latest] = [files.hint("snapshot", "EARLIEST"), files.hint("snapshot", "LATEST")];
  if (!target) {
    // `rewind` marks snapshot 1 as rolled back. `setHead` then zeroes the statistics, which needs no receipt.
    const effects = [
      { do: "rewind", branchId, head: null },
      { do: "setHead", branchId, head: null },
    ] as const;
    return { steps: deletions([latest, earliest]), effects };
  }
  const { id, text, expired } = target;
  if (!expired) {
    const steps = [...(await lowerEarliest(files, id)), writeHint(latest, id)];
    return { steps, effects: [{ do: "rewind", branchId, head: text }] };
  }
  return {
    steps: [{ do: "create", path: files.path("snapshot", id), text }, writeHint(earliest, id), writeHint(latest, id)],
    effects: [{ do: "revive", branchId, head: text, fingerprint: fingerprintOf(parseSnapshotFile(text)) }],
  };
}

/** A 0 that is sent by mistake must not cost a whole history, so it undoes one snapshot and no more. */
function checkEmptiable(held: TableState): void {
  const { name } = branchResource(held, held.branch.name);
  const { headId } = held.branch;
  if (headId === 0) throw invalid(`Table ${name} is empty already: it has no snapshot to roll back.`);
  if (headId === 1) return;
  throw invalid(
    `A rollback to 0 undoes only a first snapshot, and the latest of table ${name} is ${headId}. Roll back to 1 first.`,
  );
}

/** Plans a rollback, and changes nothing. */
export async function planRollback(
  context: CatalogContext,
  held: TableState,
  request: RollbackTableRequest,
): Promise<Rewrite> {
  const { instant, fromSnapshot } = request;
  const { id: branchId, name, headId } = held.branch;
  const files = filesOf(context, held);
  await requireNoGap(context, held);
  const target = await findTarget(files, instant);
  const from = fromSnapshot ?? headId;
  if (from !== headId) throw new CatalogError("illegalState", `Latest snapshot ${headId} is not ${from}.`);
  if (!target) checkEmptiable(held);
  const id = target?.id ?? 0;
  if (id > headId) throw invalid(`Snapshot ${id} is newer than the latest one, ${headId}.`);
  const guard = await JobGuard.read(context, held, `roll back to snapshot ${id}`);
  guard.needSnapshot(name, id);
  if (target?.expired) guard.moveHistory(name);
  else if (target) await requireWhole(context, held, id, target.text);

  const [head, removal, consumers, ownPins] = await Promise.all([
    moveHead(files, branchId, target),
    removeAbove(files, id, deleteAboveLatest),
    rewindConsumers(files, id),
    pinsOn(files),
  ]);
  // Most rollbacks pass no pin, and need not look at the other branches.
  const pins = ownPins.some((pin) => pin.id >= id) ? await Pins.read(context, held) : new Pins(files, new Map());
  lowerPins(pins, name, target && pins.of(parseSnapshotFile(target.text)));
  guard.addPins(pins);

  const restore =
    request.restoreColumns && target ? await planRestore(context, held, parseSnapshotFile(target.text)) : undefined;

  const result = { fromSnapshot: headId, toSnapshot: id, deletedTags: removal.tags, movedConsumers: consumers.moved };
  const steps = [...head.steps, ...pins.writes(), ...removal.steps, ...pins.deletions(), ...consumers.steps];
  return {
    // The schema comes first: if an engine has taken its file's name, nothing is lost yet and the plan is made again.
    steps: [...(restore?.steps ?? []), ...steps],
    effects: [...head.effects, ...(restore?.effects ?? [])],
    audit: auditEntry(context, branchResource(held, name), {
      ...lossDetail(result, pins),
      schemaId: restore?.schemaId,
    }),
    events: tagsDeleted(name, result.deletedTags),
    result,
    previewId: previewIdOf(held, target?.text, result),
  };
}

/** Writers do this routinely, to get past a compaction that they conflict with. No commit comes between its steps. */
export async function rollback(
  context: CatalogContext,
  ref: TableRef,
  request: RollbackTableRequest,
): Promise<HistoryChange> {
  const state = await openPaimonTable(context, ref, request.restoreColumns ? "updateAndAlter" : "update");
  checkTableId(state, request.tableId);
  await pinIfDue(context, state);
  return rewriteHistory(context, state, request.previewId, (held) => planRollback(context, held, request));
}
