import { memoizePer, type Replica } from "../../db/replica.ts";
import { unavailable } from "../../paimon/errors.ts";
import { reload } from "../state/lookup.ts";
import type { BranchRows, TableState } from "../state/table.ts";
import { LEASE_MS } from "./lease.ts";

/** Long enough to outlast the lease of a replica that has died. */
const MAX_WAIT_MS = LEASE_MS + 8_000;

export interface QueueSlot {
  /** Other requests were ahead in the queue, so what was read before is probably out of date. */
  readonly waited: boolean;
  /** What a commit left of the table while this request waited. It was current then, which saves reading it again. */
  readonly committed: BranchRows | undefined;
  /** Tells those who are waiting of a commit. */
  passOn(committed: BranchRows): void;
  /** Throws 503 once the request has waited too long. Call it only while nothing has been applied. */
  checkDeadline(): void;
}

interface Queue {
  last?: Promise<unknown>;
  committed?: BranchRows;
}

const queues = memoizePer<Replica, Map<string, Queue>>(() => new Map());

/**
 * Runs this replica's work on one table in order of arrival. That only saves lost races and polling: between replicas,
 * and for correctness, the table's row decides.
 */
export async function inTableQueue<T>(
  replica: Replica,
  tableId: string,
  work: (slot: QueueSlot) => Promise<T>,
): Promise<T> {
  const deadline = replica.now() + MAX_WAIT_MS;
  const queue = queues(replica).get(tableId) ?? {};
  const { last: ahead, committed: earlier } = queue;
  const checkDeadline = (): void => {
    if (replica.now() > deadline) throw unavailable("The table is busy with another change. Try again.");
  };
  const start = (): Promise<T> => {
    checkDeadline();
    return work({
      waited: ahead !== undefined,
      committed: queue.committed === earlier ? undefined : queue.committed,
      passOn(committed) {
        queue.committed = committed;
      },
      checkDeadline,
    });
  };
  const mine = ahead ? ahead.then(start, start) : start();
  queue.last = mine;
  queues(replica).set(tableId, queue);
  try {
    return await mine;
  } finally {
    if (queue.last === mine) queues(replica).delete(tableId);
  }
}

/** The table as it was at some time since the request joined the queue. */
export async function afterWaiting(
  replica: Replica,
  opened: TableState,
  { committed }: QueueSlot,
): Promise<TableState> {
  const isNewer = committed?.branch.id === opened.branch.id && committed.table.version > opened.table.version;
  return isNewer ? { ...opened, ...committed } : reload(replica, opened);
}
