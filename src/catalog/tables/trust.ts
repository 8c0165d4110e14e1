import { LRUCache } from "lru-cache";
import type { Epoch } from "../../db/epoch.ts";
import { scoped } from "../../db/replica.ts";
import type { Context } from "../context.ts";
import type { TableState } from "./state.ts";

/** How long a head is used without a look at what lies beyond it. A job that commits past the server is noticed this soon. */
const TRUSTED_MS = 10_000;

/** When each branch was last compared with storage. A new epoch may be a database that has lost its last changes. */
const compared = scoped<Epoch, LRUCache<string, number>>(() => new LRUCache({ max: 20_000 }));

export function isTrusted({ epoch, time }: Context, { branch }: TableState): boolean {
  return Math.abs(time - (compared(epoch).get(branch.id) ?? 0)) < TRUSTED_MS;
}

/** The branch has just been found to agree with storage. */
export function trust({ epoch, time }: Context, { branch }: TableState): void {
  compared(epoch).set(branch.id, time);
}
