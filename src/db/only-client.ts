import { memoizePer, type Replica } from "./replica.ts";

// A process that is its database's only client sees every write end. So it knows without asking that what it has read
// is current, until a write ends that may have changed it.

/** A point in the order of this process's writes. Undefined where other processes may write too. */
export type Moment = number | undefined;

interface History {
  now: number;
  /** How many of the finished writes are accounted for below. */
  counted: number;
  /** When a write last ended that may have changed anything at all. */
  anythingChanged: number;
  /** When each table was changed since then, by its id. */
  readonly tablesChanged: Map<string, number>;
}

const histories = memoizePer(
  (_: Replica): History => ({ now: 0, counted: 0, anythingChanged: 0, tablesChanged: new Map() }),
);

function historyOf(replica: Replica): History | undefined {
  const finished = replica.writesFinished?.();
  if (finished === undefined) return undefined;
  const history = histories(replica);
  if (history.counted !== finished) {
    history.counted = finished;
    history.anythingChanged = ++history.now;
    history.tablesChanged.clear();
  }
  return history;
}

/** Take it before the read is sent. */
export function momentNow(replica: Replica): Moment {
  return historyOf(replica)?.now;
}

/**
 * Whether a read that was sent at that moment would certainly give the same now.
 * @param tableId The table whose own row or branches it read, if any.
 */
export function isUnchangedSince(replica: Replica, moment: Moment, tableId = ""): boolean {
  const history = historyOf(replica);
  if (moment === undefined || !history) return false;
  return moment >= history.anythingChanged && moment >= (history.tablesChanged.get(tableId) ?? 0);
}

/** Sends one writing statement that changes nothing cached but these tables' rows and branches, so the rest stays known. */
export async function changingOnly<T>(
  replica: Replica,
  tableIds: readonly string[],
  write: () => Promise<T>,
): Promise<T> {
  const history = historyOf(replica);
  const before = history?.anythingChanged;
  const result = await write();
  // Otherwise this write may be among those that have been counted.
  if (history && history.anythingChanged === before) {
    history.counted++;
    history.now++;
    for (const id of tableIds) history.tablesChanged.set(id, history.now);
  }
  return result;
}
