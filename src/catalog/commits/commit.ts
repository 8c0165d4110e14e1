import { isUniqueViolation } from "../../db/database.ts";
import type { BranchRow } from "../../db/schema/tables.ts";
import type { CommitTableRequest } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { checkNewSnapshot } from "../../paimon/snapshot.ts";
import { checkAgain, noteChecked, wasCheckedAhead } from "../changes/check-ahead.ts";
import { recordCommit } from "../changes/commit-statements.ts";
import { isRecentlyReconciled, noteReconciled } from "../changes/head-check.ts";
import type { CommitIntent } from "../changes/intent.ts";
import { newLease } from "../changes/lease.ts";
import { checkTableId, openPaimonTable } from "../changes/open.ts";
import { afterWaiting, inTableQueue, type QueueSlot } from "../changes/queue.ts";
import { reconcileInQueue } from "../changes/reconcile.ts";
import { matchesStorage } from "../changes/reconcile-plan.ts";
import { waitForHolder } from "../changes/recovery.ts";
import { runIntent } from "../changes/run-intent.ts";
import { auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandJobCommit } from "../core/job-rights.ts";
import { cacheCommit } from "../state/cache.ts";
import { filesOf } from "../state/files.ts";
import { fingerprintOf, headColumns, uuidKey } from "../state/head.ts";
import { checkIcebergReachable } from "../state/key-reach.ts";
import { reload } from "../state/lookup.ts";
import { missingFiles, storageHasRecorded } from "../state/missing-files.ts";
import { stateOf } from "../state/receipts.ts";
import { type TableRef, tableKey } from "../state/ref.ts";
import { deltasOf } from "../state/statistics/deltas.ts";
import { recordCountAfter } from "../state/statistics/record-count.ts";
import { branchResource, schemaOf, type TableState } from "../state/table.ts";
import { type Engine, isJava } from "../tables/for-engines.ts";
import { requireWriterMoved } from "../warehouses/relocate.ts";
import type { Commit, Verdict } from "./answers.ts";
import { answerAfterError, answerReplayOrConflict, refused, VERDICTS } from "./answers.ts";
import { requireDeletionVectorsKept } from "./deletion-vectors.ts";
import { commitEvent } from "./event.ts";
import { isLockedAgainst } from "./locks.ts";
import { fenceAfterRollback, isFromOldWriter, tableIdOf } from "./old-writers.ts";
import { deltasInManifests, isInDoubt } from "./reported-statistics.ts";

/**
 * Makes the snapshot the branch's head, if it follows the present one.
 *
 * - True: its file is durable, and its statistics have been applied once. Sending it again gives true again.
 * - False: it has not landed and never will, so the client may delete its files.
 * - 503: nothing of it has been applied. Any other 5xx: it may yet land; the latest snapshot tells.
 */
export async function commit(
  context: CatalogContext,
  ref: TableRef,
  request: CommitTableRequest,
  engine?: Engine,
): Promise<boolean> {
  const state = await openPaimonTable(context, ref, "update");
  checkTableId(state, tableIdOf(request));
  checkNewSnapshot(request.snapshot);
  if (request.snapshot.id > Number.MAX_SAFE_INTEGER) return false;

  const schema = schemaOf(state.branch);
  const attempt: Commit = {
    context,
    ref,
    request,
    intent: intentOf(context, state, schema, request),
    reconciled: false,
  };
  try {
    if (isJava(engine)) checkIcebergReachable(context.catalog, state.table, schema.options);
    const read = isInDoubt(schema, request, engine) && (await deltasInManifests(context, state, schema, request));
    if (read)
      attempt.intent = { ...attempt.intent, deltas: read, event: commitEvent(state, schema, request.snapshot, read) };
    return await commitInTurn(attempt, state);
  } catch (error) {
    return answerAfterError(error, attempt);
  }
}

/** A commit that has lost its race is answered outside the table's queue, where it does not hold up the next one. */
async function commitInTurn(commit: Commit, opened: TableState): Promise<boolean> {
  const { services } = commit.context;
  const isTaken = ({ table, branch }: TableState): boolean =>
    table.holder === null && commit.intent.snapshotId <= branch.headId;
  const lostTo = isTaken(opened)
    ? opened
    : await inTableQueue(services, opened.table.id, async (slot) => {
        const state = slot.waited ? await afterWaiting(services, opened, slot) : opened;
        return isTaken(state) ? state : commitInQueue(commit, state, slot);
      });
  const verdict = typeof lostTo === "boolean" ? lostTo : await answerReplayOrConflict(commit, lostTo);
  if (typeof verdict === "boolean") return verdict;
  return inTableQueue(services, opened.table.id, async (slot) =>
    commitInQueue(commit, await reload(services, opened), slot),
  );
}

/** Tries until there is an answer. Between tries it waits for whoever holds the table, or reconciles with storage. */
async function commitInQueue(commit: Commit, opened: TableState, slot: QueueSlot): Promise<boolean> {
  const { context } = commit;
  for (let state = opened; ; state = await reload(context.services, opened)) {
    const verdict = state.table.holder === null ? await tryCommit(commit, state, slot) : "wait";
    if (typeof verdict === "boolean") return verdict;
    slot.checkDeadline();
    if (verdict === "wait") await waitForHolder(context, state.table, slot);
    if (verdict === "reconcile") await reconcileInQueue(context, state, slot);
    commit.reconciled = verdict === "reconcile";
  }
}

async function tryCommit(commit: Commit, state: TableState, slot: QueueSlot): Promise<Verdict> {
  const { context, request, intent } = commit;
  const { services } = context;
  const { branch, table } = state;

  // 1. Check the commit against the database.
  if (!buildsOnHead(commit, branch)) return answerReplayOrConflict(commit, state);
  if (context.caller.job) demandJobCommit(context.caller.job, branch, request);
  if (isLockedAgainst(branch, request.snapshot.commitUser, services.now())) return refused(commit);
  if (request.snapshot.schemaId > branch.schemaId) {
    if (!commit.reconciled) return "reconcile";
    const answered = await stateOf(services.db, intent);
    if (answered) return VERDICTS[answered];
    throw invalid(`The snapshot refers to schema ${request.snapshot.schemaId}, but the newest is ${branch.schemaId}.`);
  }

  // 2. Check it against storage.
  const isCheckedAhead = !commit.reconciled && isRecentlyReconciled(context, state) && wasCheckedAhead(context, state);
  if (!isCheckedAhead && !(await agreesWithStorage(commit, state))) {
    if (commit.reconciled) throw missingFiles(state, "they went while they were being read");
    return "reconcile";
  }
  if (table.formerLocation) await requireWriterMoved(context, state, table.formerLocation, request.snapshot);
  const fenced = await fenceAfterRollback(services, intent, request.snapshot, branch);
  if (fenced) return VERDICTS[fenced];
  requireDeletionVectorsKept(branch, request.snapshot);

  // 3. Record the intent and a pending receipt, unless the table has changed since it was read.
  const lease = newLease(services, table.id);
  const counted = { ...intent, recordCount: recordCountAfter(branch, request.snapshot) };
  try {
    if (!(await recordCommit(services, lease, table.version, counted))) return "retry";
  } catch (error) {
    // It has a receipt already.
    if (isUniqueViolation(error)) return refused(commit);
    throw error;
  }

  // 4. Write the snapshot file, which is the commit point, and LATEST. 5. Finalise.
  const outcome = await runIntent(services, {
    files: filesOf(context, state),
    lease,
    intent: counted,
    headIsThere: isCheckedAhead ? checkAgain(context, state) : undefined,
    onCommitted(rows) {
      const committed = {
        table: rows.table,
        branch: { definition: branch.definition, head: intent.text, ...rows.branch },
      };
      slot.passOn(committed);
      cacheCommit(context, tableKey(context.catalog.name, commit.ref), rows.tableStamp, committed);
    },
  });
  if (outcome === "finished") return true;
  if (outcome === "conflict") return "reconcile";
  commit.handedOver = true;
  return "retry";
}

/**
 * If the database is behind storage, the commit's id may have been used already. Put-if-absent would not notice that once
 * the snapshot has expired.
 */
async function agreesWithStorage({ context, reconciled }: Commit, state: TableState): Promise<boolean> {
  const isCheckDue = !reconciled && !isRecentlyReconciled(context, state);
  const files = filesOf(context, state);
  if (!(await (isCheckDue ? matchesStorage : storageHasRecorded)(files, state.branch))) return false;
  if (isCheckDue) noteReconciled(context, state);
  noteChecked(context, state, context.caller.user);
  return true;
}

function buildsOnHead({ request, intent }: Commit, branch: BranchRow): boolean {
  if (intent.snapshotId !== branch.headId + 1) return false;
  return isFromOldWriter(intent, request.snapshot) || intent.base === (branch.headUuid ?? "");
}

function intentOf(
  context: CatalogContext,
  state: TableState,
  schema: StoredSchema,
  request: CommitTableRequest,
): CommitIntent {
  const { snapshot, statistics } = request;
  const text = stringifyJson(snapshot);
  const { headId, headUuid, recordCount } = headColumns(text, snapshot);
  const deltas = statistics?.length ? deltasOf(schema, statistics) : [];
  return {
    kind: "commit",
    branchId: state.branch.id,
    branch: state.branch.name,
    snapshotId: headId,
    text,
    headUuid,
    recordCount,
    fingerprint: fingerprintOf(snapshot),
    base: uuidKey(request.baseSnapshotUuid) ?? "",
    deltas,
    audit: auditEntry(context, branchResource(state, state.branch.name), { snapshotId: headId }),
    event: commitEvent(state, schema, snapshot, deltas),
  };
}
