import type { SimulatedStorage } from "./storage.ts";
import type { World } from "./world.ts";

/** The latest snapshot in a folder, as an engine that reads storage finds it. */
function visibleHead(storage: SimulatedStorage, folder: string, gone?: number): number {
  const ids = storage.under(folder).map((location) => Number(/\/snapshot-(\d+)$/.exec(location)?.[1] ?? 0));
  const left = ids.filter((id) => id !== gone);
  const hinted = Number(storage.files.get(`${folder}/LATEST`) ?? 0);
  return hinted > 0 && !left.includes(hinted + 1) ? hinted : Math.max(0, ...left);
}

/**
 * Even in the middle of a rollback or a fast-forward, no snapshot comes or goes between its predecessor and the head that
 * engines see. Storage that loses files has such gaps anyway, and so must not be watched.
 * @param isInUse Whether engines know of the branch in that directory.
 */
export function watchForGaps(world: World, storage: SimulatedStorage, isInUse: (root: string) => boolean): void {
  storage.watchers.push((location, text) => {
    const [, root, digits] = /^(.*)\/snapshot\/snapshot-(\d+)$/.exec(location) ?? [];
    if (!root || !isInUse(root) || (text !== undefined && storage.files.has(location))) return;
    const [folder, id] = [`${root}/snapshot`, Number(digits)];
    const isAboveEarliest = id > Number(storage.files.get(`${folder}/EARLIEST`) ?? 0);
    if (!isAboveEarliest || !storage.files.has(`${folder}/snapshot-${id - 1}`)) return;
    const head = visibleHead(storage, folder, id);
    world.check(head < id, "whole history", `Engines see the head ${head} in ${folder}, and a gap at ${id}.`);
    if (storage.files.has(`${folder}/snapshot-${id + 1}`)) world.count("snapshots that came or went out of sight");
  });
}
