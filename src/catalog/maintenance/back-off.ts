import type { JobRow } from "../../db/schema/jobs.ts";
import type { Task } from "../../generated/types.ts";
import { DAY, HOUR, MINUTE } from "../needs/need.ts";

export interface PastJob extends Pick<JobRow, "branchId" | "state" | "cancelledBy" | "endedAt"> {
  readonly task: Task;
  /** An engine was given work. */
  readonly ran: boolean;
}

const AFTER_FAILURE = 10 * MINUTE;
const AFTER_CANCEL = 6 * HOUR;
const LONGEST = DAY;

/**
 * From when a policy may queue a task on a branch again. The pause doubles with each job in a row that achieved nothing.
 * @param newestFirst The ended jobs of that task and branch.
 */
export function retryAt(newestFirst: readonly PastJob[]): number {
  const [last] = newestFirst;
  const lastUseful = newestFirst.findIndex(({ state, ran }) => state === "succeeded" && ran);
  const fruitless = lastUseful === -1 ? newestFirst.length : lastUseful;
  if (!last || fruitless === 0) return 0;
  const endedAt = last.endedAt ?? 0;
  if (last.cancelledBy !== null) return endedAt + AFTER_CANCEL;
  const factor = 2 ** (fruitless - 1);
  // One that found nothing to do, or that a rename stopped, is no fault, so the first of those costs no time.
  return endedAt + Math.min(LONGEST, last.state === "failed" ? AFTER_FAILURE * factor : MINUTE * (factor - 1));
}
