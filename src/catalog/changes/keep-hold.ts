import type { Replica } from "../../db/replica.ts";
import { attempt } from "../core/failures.ts";
import { type Lease, prolongHold } from "./lease.ts";

const RENEWALS_PER_HOLD = 4;

/**
 * Renews a hold until the returned function is called. A plan can take any time, as when it reads thousands of tags, and
 * yet the hold of a replica that has died must end soon. No plan hangs, since each call to storage has a deadline.
 */
export function keepHold(replica: Replica, lease: Lease, milliseconds: number): () => void {
  let isNeeded = true;
  async function renew(): Promise<void> {
    for (;;) {
      await replica.sleep(milliseconds / RENEWALS_PER_HOLD);
      if (!isNeeded) return;
      // After a failure, the next renewal may still be in time.
      if ((await attempt(replica, "renew a hold", () => prolongHold(replica, lease, milliseconds))) === false) return;
    }
  }
  void renew();
  return () => {
    isNeeded = false;
  };
}
