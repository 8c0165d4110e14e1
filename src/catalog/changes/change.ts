import { isNull } from "drizzle-orm";
import { readClock } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { tables } from "../../db/schema/tables.ts";
import type { CatalogScope } from "../core/context.ts";
import { attempt } from "../core/failures.ts";
import { filesOf } from "../state/files.ts";
import { reload } from "../state/lookup.ts";
import { isPaimonTable, type TableState } from "../state/table.ts";
import { authorizeChange } from "./change-mark.ts";
import { finaliseChange } from "./effects.ts";
import type { Change } from "./intent.ts";
import { hold, type Lease, release } from "./lease.ts";
import { guardPolicies } from "./policy-guard.ts";
import { inTableQueue, type QueueSlot } from "./queue.ts";
import { planReconcile } from "./reconcile-plan.ts";
import { waitForHolder } from "./recovery.ts";
import { runIntent, unknownOutcome } from "./run-intent.ts";
import { recordStaged } from "./staging.ts";

/** A change to the database alone, made in one transaction while no other change is under way on the table. */
export type Transaction = (tx: Database) => Promise<void>;

/** Reads what it needs and refuses what it must; it changes nothing, and may be run more than once. */
export type Plan = (held: TableState) => Promise<Change | Transaction | undefined>;

export interface ChangeOptions {
  /** The plan needs no files, so the branch is not first compared with storage. */
  readonly offline?: boolean;
  /** The change removes snapshots. It is the owner's to make, once no late write of a commit is still on its way. */
  readonly destructive?: boolean;
}

const FIRST_HOLD_MS = 2_000;
const LATE_WRITE_POLL_MS = 250;

async function mayGetLateWrites({ services }: CatalogScope, { table }: TableState): Promise<boolean> {
  return table.lateWritesUntil !== null && table.lateWritesUntil > (await readClock(services.db));
}

/** False if it must be planned again: the hold had lapsed, or storage had moved on. Nothing was applied then. */
async function carryOut(
  scope: CatalogScope,
  held: TableState,
  lease: Lease,
  planned: Change | Transaction,
): Promise<boolean> {
  const { services } = scope;
  if (typeof planned === "function") {
    return services.db.transaction(async (tx) => {
      const stillHeld = await release(tx, lease);
      if (stillHeld) await planned(tx);
      return stillHeld;
    });
  }
  if (planned.steps.length === 0) return finaliseChange(services, lease, planned);

  const files = filesOf(scope, held);
  const intent = { kind: "change", ...planned, mark: await authorizeChange(scope, held, planned) } as const;
  if (!(await recordStaged(services, files, lease, intent))) return false;
  const outcome = await runIntent(services, { files, lease, intent });
  if (outcome === "lost") throw unknownOutcome("Another replica has taken the change over.");
  return outcome === "finished";
}

/** Plans and carries out one change under a hold, until that succeeds. Call it in the table's turn. */
async function underHold(
  scope: CatalogScope,
  state: TableState,
  turn: QueueSlot,
  plan: Plan,
  destructive = false,
): Promise<void> {
  const { services } = scope;
  let holdFor = FIRST_HOLD_MS;
  for (; ; turn.checkDeadline()) {
    const lease = await hold(services, state.table.id, holdFor);
    if (!lease) {
      await waitForHolder(scope, (await reload(services, state)).table, turn);
      continue;
    }
    try {
      const held = await reload(services, state);
      if (destructive && (await mayGetLateWrites(scope, held))) {
        await release(services.db, lease);
        await services.sleep(LATE_WRITE_POLL_MS);
        continue;
      }
      const planned = await plan(held);
      if (planned ? await carryOut(scope, held, lease, planned) : await release(services.db, lease)) return;
      holdFor *= 2;
    } catch (error) {
      await attempt(services, "end a hold", () => release(services.db, lease, isNull(tables.intent)));
      throw error;
    }
  }
}

/** Makes the database agree with the branch's files, where someone else has written them. Call it in the table's turn. */
export async function reconcileInQueue(scope: CatalogScope, state: TableState, turn: QueueSlot): Promise<void> {
  let changedFiles = true;
  while (changedFiles) {
    await underHold(scope, state, turn, async (held) => {
      const reconciliation = await planReconcile(scope, held);
      changedFiles = reconciliation !== undefined && reconciliation.steps.length > 0;
      return reconciliation;
    });
  }
}

/**
 * The way every change but a commit is made. The plan sees the table as it is, and nothing else changes it until the
 * plan's result is in place. No transaction stays open meanwhile.
 */
export function changeTable(scope: CatalogScope, state: TableState, options: ChangeOptions, plan: Plan): Promise<void> {
  const checksFiles = !options.offline && isPaimonTable(state);
  return inTableQueue(scope.services, state.table.id, async (turn) => {
    for (; ; turn.checkDeadline()) {
      let drifted = false;
      const guardedPlan: Plan = async (held) => {
        const reconciliation = checksFiles ? await planReconcile(scope, held) : undefined;
        drifted = reconciliation !== undefined;
        if (reconciliation) return reconciliation;
        const planned = await plan(held);
        if (typeof planned !== "object" || planned.adopted) return planned;
        return guardPolicies(scope.services.db, held, options.destructive ? { ...planned, ownerOnly: true } : planned);
      };
      await underHold(scope, state, turn, guardedPlan, options.destructive);
      if (!drifted) return;
    }
  });
}
