import { memoizePer, type Replica } from "../../db/replica.ts";
import { unavailable } from "../../paimon/errors.ts";
import { LEASE_MS } from "./lease.ts";

/** Long enough to outlast the lease of a replica that has died. */
const MAX_WAIT_MS = LEASE_MS + 8_000;

export interface QueueSlot {
  /** Other requests were ahead in the queue, so what was read before is probably out of date. */
  readonly waited: boolean;
  /** Throws 503 once the request has waited too long. Call it only while nothing has been applied. */
  checkDeadline(): void;
}

const queues = memoizePer<Replica, Map<string, Promise<unknown>>>(() => new Map());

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
  const ahead = queues(replica).get(tableId);
  const slot: QueueSlot = {
    waited: ahead !== undefined,
    checkDeadline() {
      if (replica.now() > deadline) throw unavailable("The table is busy with another change. Try again.");
    },
  };
  const start = (): Promise<T> => {
    slot.checkDeadline();
    return work(slot);
  };
  const mine = ahead ? ahead.then(start, start) : work(slot);
  queues(replica).set(tableId, mine);
  try {
    return await mine;
  } finally {
    if (queues(replica).get(tableId) === mine) queues(replica).delete(tableId);
  }
}
