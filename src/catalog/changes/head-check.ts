import { LRUCache } from "lru-cache";
import type { Epoch } from "../../db/epoch.ts";
import { memoizePer } from "../../db/replica.ts";
import { CatalogError, MissingFiles } from "../../paimon/errors.ts";
import type { CatalogContext, Context } from "../core/context.ts";
import { attemptBriefly } from "../core/failures.ts";
import type { TableState } from "../state/table.ts";
import { isPaimonTable } from "../state/table.ts";
import { checkAhead, noteChecked } from "./check-ahead.ts";
import { reconcile } from "./reconcile.ts";
import { waitForIntent } from "./recovery.ts";

/**
 * How long a head is served without asking storage for a newer one. A writer that bypasses the server is noticed this
 * soon.
 */
const RECHECK_AFTER_MS = 10_000;

/** When each branch was last compared with storage. A new epoch may be a database that has lost its last changes. */
const compared = memoizePer<Epoch, LRUCache<string, number>>(() => new LRUCache({ max: 20_000 }));

export function isRecentlyReconciled({ epoch, time }: Context, { branch }: TableState): boolean {
  return Math.abs(time - (compared(epoch).get(branch.id) ?? 0)) < RECHECK_AFTER_MS;
}

/** The branch has just been found to agree with storage. */
export function noteReconciled({ epoch, time }: Context, { branch }: TableState): void {
  compared(epoch).set(branch.id, time);
}

/** The branch with its true head, which is how a writer learns whether its commit landed. */
export async function withCurrentHead(context: CatalogContext, opened: TableState): Promise<TableState> {
  if (opened.missing) throw opened.missing;
  const state = opened.table.intentKind === null ? opened : await waitForIntent(context, opened);
  if (state.table.external || state.copy || !isPaimonTable(state)) return state;
  // Flink's copy action writes the files of a table that it has just created, so a branch without a head is always
  // compared.
  if (state.branch.head !== null && isRecentlyReconciled(context, state)) {
    checkAhead(context, state);
    return state;
  }

  const checked = await attemptBriefly(context.services, "compare a head with storage", () =>
    reconcile(context, state).catch((error: unknown) => {
      // These say that the recorded head is wrong. After any other failure it is still the best answer.
      if (error instanceof MissingFiles || (error instanceof CatalogError && error.kind === "notFound")) return error;
      throw error;
    }),
  );
  if (checked instanceof CatalogError) throw checked;
  if (!checked) return state;
  noteReconciled(context, state);
  noteChecked(context, state);
  return checked;
}
