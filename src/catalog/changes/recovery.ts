import { eq, sql } from "drizzle-orm";
import { memoizePer, type Replica } from "../../db/replica.ts";
import { tables } from "../../db/schema/tables.ts";
import { CatalogError, unavailable } from "../../paimon/errors.ts";
import { serverEntry } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { attempt } from "../core/failures.ts";
import { BranchFiles } from "../state/files.ts";
import { reload } from "../state/lookup.ts";
import type { TableRow, TableState } from "../state/table.ts";
import { judgeIntent } from "./judge.ts";
import { abandoned, clearExpiredHold, takeOver, yieldLease } from "./lease.ts";
import { afterWaiting, inTableQueue, type QueueSlot } from "./queue.ts";
import { abortIntent, type HeldIntent, runIntent } from "./run-intent.ts";
import { stepsOf } from "./steps.ts";

const holderOf = memoizePer(({ db }: Replica) =>
  db
    .select({ holder: tables.holder, abandoned: sql<boolean>`${abandoned}` })
    .from(tables)
    .where(eq(tables.id, sql.placeholder("id")))
    .prepare("table_holder"),
);

type Place = Pick<TableRow, "id" | "location" | "external">;

async function recover(
  scope: CatalogScope,
  table: Place & Pick<TableRow, "lastChange">,
  held: HeldIntent,
): Promise<void> {
  const { services } = scope;
  const { files, lease, intent } = held;
  const verdict = await judgeIntent(scope, table, files, intent).catch(async (error: unknown) => {
    await attempt(services, "give up a lease", () => yieldLease(services, lease));
    throw error;
  });
  services.log.warn({ table: table.id, intent: intent.kind, verdict }, "finishing an interrupted change");
  if (verdict === "abandon") {
    const { operation, resourceName } = intent.audit ?? {};
    const resource = { id: table.id, type: "TABLE", name: resourceName ?? table.id };
    // While a commit's own replica may still be writing, this does nothing, and its lease is waited out.
    await abortIntent(services, held, true, serverEntry(scope, "abandonChange", resource, { operation }));
    return;
  }
  if (verdict === "finalise") lease.stepsDone = stepsOf(intent, files).length;
  await runIntent(services, held);
}

/**
 * Finishes or aborts the intent of a holder that seems to have died, or clears its hold if it had recorded none. Does
 * nothing if the holder turns out to be alive.
 */
export async function recoverIntent(scope: CatalogScope, table: Place, holder: string): Promise<void> {
  const { services } = scope;
  const found = { tableId: table.id, holder };
  if (await clearExpiredHold(services.db, found)) return;
  const files = new BranchFiles(scope, table.location);
  const taken = await takeOver(services, found);
  if (!taken) return;
  try {
    await recover(scope, { ...table, lastChange: taken.lastChange }, { ...taken, files, resumed: true });
  } catch (error) {
    if (!(error instanceof CatalogError)) throw error;
    throw unavailable(`An earlier change to this table cannot be finished yet. ${error.message}`, error);
  }
}

const LONGEST_PAUSE_MS = 200;

/**
 * Returns once the table's holder, if it has one, has released it, and recovers the intent of one that has died. The
 * table may have another holder by then.
 */
export async function waitForHolder(scope: CatalogScope, table: TableRow, slot: QueueSlot): Promise<void> {
  let awaited: string | undefined;
  for (let pause = 1; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const [row] = await holderOf(scope.services).execute({ id: table.id });
    if (!row?.holder || (awaited && row.holder !== awaited)) return;
    awaited = row.holder;
    slot.checkDeadline();
    if (row.abandoned) await recoverIntent(scope, table, row.holder);
    else await scope.services.sleep(pause);
  }
}

/** The table once the intent that is pending in `state`, if any, has been finalised or aborted. */
export async function waitForIntent(scope: CatalogScope, state: TableState): Promise<TableState> {
  if (state.table.intentKind === null) return state;
  return inTableQueue(scope.services, state.table.id, async (slot) => {
    let current = await afterWaiting(scope.services, state, slot);
    // While an intent is pending, renewing its lease and taking it over leave the version as it is. So another version
    // means that this intent has ended, even if the next one is pending by then.
    while (current.table.intentKind !== null && current.table.version === state.table.version) {
      await waitForHolder(scope, current.table, slot);
      current = await reload(scope.services, state);
    }
    return current;
  });
}
