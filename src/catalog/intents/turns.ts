import { type Replica, scoped } from "../../db/replica.ts";
import { unavailable } from "../../paimon/errors.ts";
import { LEASE_MS } from "./lease.ts";

/** Long enough to outlast the lease of a replica that has died. */
const PATIENCE_MS = LEASE_MS + 8_000;

export interface Turn {
  /** Others went first, so what was read before is probably out of date. */
  readonly waited: boolean;
  /** Throws 503 once the request has waited too long. Call it only while nothing has been applied. */
  checkPatience(): void;
}

const queues = scoped<Replica, Map<string, Promise<unknown>>>(() => new Map());

/**
 * Runs this replica's work on one table in order of arrival. That only saves lost races and polling: between replicas,
 * and for correctness, the table's row decides.
 */
export async function inTurn<T>(replica: Replica, tableId: string, work: (turn: Turn) => Promise<T>): Promise<T> {
  const deadline = replica.now() + PATIENCE_MS;
  const ahead = queues(replica).get(tableId);
  const turn: Turn = {
    waited: ahead !== undefined,
    checkPatience() {
      if (replica.now() > deadline) throw unavailable("The table is busy with another change. Try again.");
    },
  };
  const start = (): Promise<T> => {
    turn.checkPatience();
    return work(turn);
  };
  const mine = ahead ? ahead.then(start, start) : work(turn);
  queues(replica).set(tableId, mine);
  try {
    return await mine;
  } finally {
    if (queues(replica).get(tableId) === mine) queues(replica).delete(tableId);
  }
}
