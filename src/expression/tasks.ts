import type { Task } from "../generated/types.ts";

/** In the order in which they run on a table: each can leave work for those after it. */
export const TASKS = [
  "compact",
  "compactManifests",
  "expirePartitions",
  "expireTags",
  "expireSnapshots",
  "removeOrphans",
] as const satisfies readonly Task[];
