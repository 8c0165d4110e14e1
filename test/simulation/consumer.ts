import type { Branch } from "./model.ts";
import type { Stage } from "./stage.ts";

// Each branch has a streaming reader, which keeps its position in a file.

function locationOf({ root }: Branch): string {
  return `${root}/consumer/consumer-stream`;
}

/** It reads up to the head, but not during a change: nothing can order its write against the server's. */
export function consume({ storage }: Stage, branch: Branch): void {
  if (branch.table.isBeingRewritten || !branch.isLive) return;
  storage.files.set(locationOf(branch), JSON.stringify({ nextSnapshot: (branch.head?.id ?? 0) + 1 }));
}

export function checkConsumer({ world, storage }: Stage, branch: Branch): void {
  const { nextSnapshot = 0 } = JSON.parse(storage.files.get(locationOf(branch)) ?? "{}");
  const message = `The consumer of ${branch.address} waits for snapshot ${nextSnapshot}, and will skip those before.`;
  world.check(nextSnapshot <= (branch.head?.id ?? 0) + 1, "whole history", message);
}
