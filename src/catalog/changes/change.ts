import { isNull } from "drizzle-orm";
import { readClock } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { tables } from "../../db/schema/tables.ts";
import { MissingFiles } from "../../paimon/errors.ts";
import type { CatalogScope } from "../core/context.ts";
import { attempt } from "../core/failures.ts";
import type { Precondition } from "../core/objects/write.ts";
import { filesOf } from "../state/files.ts";
import { suspectLoss } from "../state/health.ts";
import { reload } from "../state/lookup.ts";
import { isPaimonTable, type TableState } from "../state/table.ts";
import { checkWarehouseAndMark } from "./change-mark.ts";
import { finaliseChange } from "./finalise.ts";
import type { Change, ChangeIntent } from "./intent.ts";
import { keepHold } from "./keep-hold.ts";
import { type Lease, release, tryHold } from "./lease.ts";
import { guardPolicies } from "./policy-guard.ts";
import { inTableQueue, type QueueSlot } from "./queue.ts";
import { planReconcile } from "./reconcile-plan.ts";
import { waitForHolder } from "./recovery.ts";
import { runIntent, unknownOutcome } from "./run-intent.ts";
import { stageAndRecord } from "./staging.ts";

/** A change to the database alone, made in one transaction while no other change is under way on the table. */
export type Transaction = (tx: Database) => Promise<void>;

/** Undefined if there is nothing to do. */
type Planned = Change | Transaction | undefined;

/** Reads what it needs and refuses what it must. It changes nothing, and may be run more than once. */
export type Plan<Result extends Planned = Planned> = (held: TableState) => Promise<Result>;

export interface ChangeOptions {
  /** The plan needs no files, so the branch is not first reconciled with storage. */
  readonly offline?: boolean;
  /** The change removes snapshots. Only the warehouse's owner may make it, once no late write can land any more. */
  readonly destructive?: boolean;
  /** Checked in the last transaction that can refuse the change: the one that records its intent, if it has one. */
  readonly precondition?: Precondition | undefined;
}

/** A table that this request has to itself, as it was read once the hold was taken. */
interface Hold {
  readonly scope: CatalogScope;
  readonly held: TableState;
  readonly lease: Lease;
}

/**
 * How long a hold lasts unless it is renewed. After that another request may clear it, and the plan is then made again
 * with twice the time.
 */
const FIRST_HOLD_MS = 2_000;
const LATE_WRITE_POLL_MS = 250;

/**
 * The way every change but a commit is made. The plan sees the table as it is, and nothing else changes it until the
 * plan's result is in place. No transaction stays open meanwhile.
 */
export async function changeTable(
  scope: CatalogScope,
  state: TableState,
  options: ChangeOptions,
  plan: Plan,
): Promise<void> {
  await inTableQueue(scope.services, state.table.id, (slot) => changeInQueue(scope, state, slot, options, plan));
}

/** `changeTable`, for a caller that is already at the front of the table's queue. Returns the plan that was applied. */
export async function changeInQueue<Result extends Planned>(
  scope: CatalogScope,
  state: TableState,
  slot: QueueSlot,
  options: ChangeOptions,
  plan: Plan<Result>,
): Promise<Result> {
  const { services } = scope;
  for (let holdMs = FIRST_HOLD_MS; ; slot.checkDeadline()) {
    // 1. Hold the table, which keeps commits and other changes off it on every replica.
    const lease = await tryHold(services, state.table.id, holdMs);
    if (!lease) {
      await waitForHolder(scope, (await reload(services, state)).table, slot);
      continue;
    }
    const stopRenewing = keepHold(services, lease, holdMs);
    try {
      const held = await reload(services, state);
      // A late write could bring back a snapshot that this change deletes.
      if (options.destructive && (await mayGetLateWrites(scope, held))) {
        await release(services.db, lease);
        await services.sleep(LATE_WRITE_POLL_MS);
        continue;
      }

      // 2. If storage is ahead of the database, record that as a change of its own, and start again.
      const reconciliation = options.offline || !isPaimonTable(state) ? undefined : await planReconcile(scope, held);
      if (reconciliation) {
        holdMs = (await applyChange({ scope, held, lease }, reconciliation, {})) ? FIRST_HOLD_MS : holdMs * 2;
        continue;
      }

      // 3. Plan.
      const planned = await plan(held);
      const applied =
        typeof planned === "object"
          ? await applyChange({ scope, held, lease }, planned, options)
          : await applyTransaction({ scope, held, lease }, planned, options);
      if (applied) return planned;
      holdMs *= 2;
    } catch (error) {
      // An intent that has been recorded stays, for recovery to finish.
      await attempt(services, "end a hold", () => release(services.db, lease, isNull(tables.intent)));
      if (error instanceof MissingFiles) await suspectLoss(services, state.branch.id);
      throw error;
    } finally {
      stopRenewing();
    }
  }
}

/**
 * False, with nothing applied, if another request had cleared the expired hold, or another writer had taken the first
 * step's file name.
 */
async function applyChange({ scope, held, lease }: Hold, planned: Change, options: ChangeOptions): Promise<boolean> {
  const { services } = scope;
  const { destructive, precondition } = options;

  // 4. Check that the table's policies survive the change, and that this deployment may make it.
  const change = planned.fromStorage ? planned : await guardPolicies(services.db, held, planned);
  if (change.steps.length === 0) return finaliseChange(services, lease, change, precondition);
  const files = filesOf(scope, held);
  const mark = await checkWarehouseAndMark(scope, held, destructive ? { ...change, ownerOnly: true } : change);

  // 5. Record the intent. From here on, any replica can finish it.
  const intent: ChangeIntent = { kind: "change", ...change, mark };
  if (!(await stageAndRecord(services, files, lease, intent, precondition))) return false;

  // 6. Write the files, and then finalise: apply the effects, write the audit entry and release the table.
  const outcome = await runIntent(services, { files, lease, intent });
  if (outcome === "lost") throw unknownOutcome("Another replica has taken the change over.");
  return outcome === "finished";
}

/** Stage 6 for a plan that changes only rows, and no schema. False, with nothing applied, if the hold has been lost. */
function applyTransaction(
  { scope, lease }: Hold,
  work: Transaction | undefined,
  options: ChangeOptions,
): Promise<boolean> {
  const { db } = scope.services;
  if (!work) return release(db, lease);
  return db.transaction(async (tx) => {
    if (!(await release(tx, lease))) return false;
    await options.precondition?.(tx);
    await work(tx);
    return true;
  });
}

async function mayGetLateWrites({ services }: CatalogScope, { table }: TableState): Promise<boolean> {
  return table.lateWritesUntil !== null && table.lateWritesUntil > (await readClock(services.db));
}
