import { LRUCache } from "lru-cache";
import type { Epoch } from "../../db/epoch.ts";
import { memoizePer } from "../../db/replica.ts";
import type { CatalogContext } from "../core/context.ts";
import { filesOf } from "../state/files.ts";
import { storageHasRecorded } from "../state/missing-files.ts";
import type { TableState } from "../state/table.ts";

// A commit checks that storage has the head, writes its snapshot, and writes LATEST. None of these may overtake another,
// and on an object store each is a slow round trip. So there the check is made ahead: when the writer asks for the latest
// snapshot, which it does before it writes its manifest lists, or during the commit before. The commit checks again
// while it writes its snapshot.

/** Well within the time that a slow write may take to follow a check in any case. */
const VALID_MS = 2_000;
const RENEW_AFTER_MS = VALID_MS / 2;

interface Check {
  /** When the last check began that found the recorded files. */
  passedAt: number;
  begunAt: number;
  /** The user who last committed through this replica. */
  writer: string | undefined;
}

const checksOf = memoizePer<Epoch, LRUCache<string, Check>>(() => new LRUCache({ max: 20_000 }));

/** A check that this request began has found the branch's recorded files. */
export function noteChecked(context: CatalogContext, state: TableState, writer?: string): void {
  // A write to a file system would make its own directories, in a mount point that has just become empty.
  if (!filesOf(context, state).store.isObjectStore) return;
  const checks = checksOf(context.epoch);
  const { time } = context;
  checks.set(state.branch.id, {
    passedAt: time,
    begunAt: time,
    writer: writer ?? checks.peek(state.branch.id)?.writer,
  });
}

/** False only if it finds that the files are not there. It never rejects. */
export async function checkAgain(context: CatalogContext, state: TableState): Promise<boolean> {
  const check = checksOf(context.epoch).peek(state.branch.id);
  const now = context.services.now();
  if (check) check.begunAt = now;
  const hasFiles = await storageHasRecorded(filesOf(context, state), state.branch).catch(() => undefined);
  if (check) check.passedAt = hasFiles ? now : 0;
  return hasFiles !== false;
}

/** Begins a check if the caller is likely to commit next, and the last one is getting old. It is not waited for. */
export function checkAhead(context: CatalogContext, state: TableState): void {
  const { services, epoch, caller } = context;
  const check = checksOf(epoch).peek(state.branch.id);
  if (check?.writer !== caller.user || Math.abs(services.now() - check.begunAt) < RENEW_AFTER_MS) return;
  const checking = checkAgain(context, state);
  services.keepAlive?.(checking);
}

/** Whether a commit may go by a check that was made ahead of it. */
export function wasCheckedAhead(context: CatalogContext, state: TableState): boolean {
  const check = checksOf(context.epoch).get(state.branch.id);
  if (!check || state.branch.head === null) return false;
  check.writer = context.caller.user;
  return Math.abs(context.services.now() - check.passedAt) < VALID_MS;
}
