import type { Branch, Table } from "./model.ts";
import { manifestsOf } from "./snapshots.ts";
import type { Stage } from "./stage.ts";

/** Expires snapshots on storage, as Java writers do, but with no minimum age. */
export function expire({ world, database, storage, inspector }: Stage, branch: Branch, retained: number): void {
  const { table } = branch;
  // Clients use the same storage, and cannot expire what they do not see.
  if (!branch.isLive || storage.mountPoint || storage.missing.size > 0) return;
  // A client that expires the very snapshot that is being rolled back to takes its data too. No server can help that.
  const isChanging =
    "select from tables where id = $1 and holder is not null and intent_kind is distinct from 'commit'";
  if (branch.rewinding > 0 && database.rows(isChanging, table.id).length > 0) return;

  const first = inspector.earliest(branch);
  const kept = (inspector.ids(branch).at(-1) ?? 0) - retained + 1;
  if (kept <= first) return;
  world.note(`a client expires ${branch.address} below ${kept}`);
  for (let id = first; id < kept; id++) {
    const version = inspector.stored(branch, id);
    if (!version) continue;
    world.count("snapshots expired");
    storage.files.delete(`${branch.root}/snapshot/snapshot-${id}`);
    branch.expired.add(version.text);
    // Its manifests go too, unless a tag or another branch may still need them.
    const isOwn = table.attempts.some((attempt) => attempt === version && attempt.branch === table.main);
    const isShared = [...table.branches.values()].some(
      (other) => other !== branch && other.history.get(id) === version,
    );
    if (!isOwn || branch !== table.main || isShared || [...table.tags.values()].includes(version)) continue;
    for (const [file] of manifestsOf(version)) storage.files.delete(`${table.root}/manifest/${file}`);
  }
  storage.files.set(`${branch.root}/snapshot/EARLIEST`, String(kept));
}

/** Expiry comes right after a replica's write, which is when it can get between two steps of a change. */
export function expireAmongWrites(stage: Stage, table: Table, isActive: () => boolean): void {
  const { world, storage } = stage;
  const { random } = world;
  const [retained, eagerness] = [random.between(1, 3), random.pick([0.02, 0.1])];
  storage.watchers.push(() => {
    if (!isActive() || !random.chance(table.isBeingRewritten ? 0.2 : eagerness)) return;
    world.after(0, () => {
      for (const each of table.branches.values()) if (random.chance(0.7)) expire(stage, each, retained);
    });
  });
}
