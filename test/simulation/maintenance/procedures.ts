import { commitCall, latestCall, versionIn } from "../commits.ts";
import { type Branch, RETAINED } from "../model.ts";
import { compacted, type Version } from "../snapshots.ts";
import type { Stage } from "../stage.ts";
import { Writer } from "../writer.ts";
import { checkDataFiles, locationOf, taggedOn, versionAt } from "./data-files.ts";

// Paimon's procedures, with a pause wherever the table can change under them. On storage they go by paths alone.

/** One call, on a table that the engine has loaded. */
export interface Procedure {
  readonly stage: Stage;
  readonly branch: Branch;
  /** The branch's directory when it was loaded. */
  readonly root: string;
  readonly token: string;
  readonly sql: string;
  /** Throws once the run has been stopped. */
  pause(): Promise<void>;
}

async function latest({ stage, branch, token, pause }: Procedure): Promise<Version> {
  const reply = await stage.cluster.send({ ...latestCall(stage, branch), token });
  await pause();
  const head = versionIn(branch, reply);
  if (!head) throw new Error(`The latest snapshot was answered ${reply.status}.`);
  return head;
}

function deleteData({ stage, branch }: Procedure, location: string): void {
  const { world, storage } = stage;
  if (!storage.files.delete(location)) return;
  world.note(`the engine deletes ${location.replace(/^.*\//, "")}`);
  world.count("data files deleted by an engine");
  for (const each of branch.table.branches.values()) checkDataFiles(world, storage, each);
}

async function compact(run: Procedure): Promise<void> {
  const { stage, branch, token, pause } = run;
  const { world, cluster } = stage;
  const schema = branch.schemas.at(-1);
  const { files: merged } = await latest(run);
  const writer = new Writer(stage, `engine${branch.table.attempts.length}`, false);
  for (let tries = 0; tries < 3; tries++) {
    const begunAt = world.now;
    const head = await latest(run);
    if (!merged.every((file) => head.files.includes(file))) throw new Error("The files have been removed.");
    const attempt = writer.prepare(branch, head, begunAt, (name) => compacted(name, head.files, merged));
    await pause();
    const call = commitCall(stage, attempt, branch.address);
    const watch: typeof call.watch = () => {
      const ordinary = call.watch?.();
      const applied = (detail: Record<string, unknown>): void => {
        world.check(branch.schemas.at(-1) === schema, "no data lost", "A compaction landed in an outdated schema.");
        ordinary?.applied?.(detail);
      };
      return { ...ordinary, applied };
    };
    const { status, body } = await cluster.send({ ...call, token, watch });
    if (body?.success) return;
    if (status !== 200) throw new Error(`The commit was answered ${status}.`);
  }
  throw new Error("Other commits kept winning.");
}

/** Follows `ExpireSnapshotsImpl`: it reads the tags once, deletes data files first, and spares the closest earlier tag's. */
async function expireSnapshots(run: Procedure): Promise<void> {
  const { stage, branch, root, sql, pause } = run;
  const { world, storage } = stage;
  const { table } = branch;
  const path = (id: number): string => `${root}/snapshot/snapshot-${id}`;
  const head = await latest(run);
  const first = stage.inspector.earliest(branch);
  const end = Math.min(head.id - RETAINED + 1, first + Number(/max_deletes => (\d+)/.exec(sql)?.[1]));
  const ids = Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
  const successors = ids.flatMap((id) => versionAt(storage, table, path(id + 1)) ?? []);
  const tags = taggedOn(storage, table, root);
  world.count("expiries planned");
  for (const { id, parent, files } of successors) {
    const spared = tags.findLast((tag) => tag.id < id)?.files ?? [];
    const unused = parent?.files.filter((file) => !files.includes(file) && !spared.includes(file)) ?? [];
    if (unused.length > 0) await pause();
    for (const file of unused) deleteData(run, locationOf(table, file));
  }
  if (ids.length === 0) return;

  await pause();
  world.note(`the engine expires ${branch.address} below ${end}`);
  const isKept =
    branch.history.get(end) === successors.at(-1) && branch.root === root && table.branches.get(branch.name) === branch;
  world.check(isKept, "no data lost", `${branch.address} is expired below ${end}, and has changed meanwhile.`);
  for (const id of ids) {
    branch.expired.add(storage.files.get(path(id)) ?? "");
    if (storage.files.delete(path(id))) world.count("snapshots expired by an engine");
  }
  storage.files.set(`${root}/snapshot/EARLIEST`, String(end));
}

/** Follows `OrphanFilesClean`: it lists the branches once, and takes whatever has gone by the time it looks for empty. */
async function removeOrphans(run: Procedure): Promise<void> {
  const { stage, branch, pause } = run;
  const { storage } = stage;
  const { table } = branch;
  const unused = new Set(table.oldFiles);
  for (const root of [...table.branches.values()].map((each) => each.root)) {
    for (const folder of ["snapshot/snapshot-", "tag/tag-"]) {
      await pause();
      for (const location of storage.under(root).filter((found) => found.startsWith(`${root}/${folder}`)))
        for (const file of versionAt(storage, table, location)?.files ?? []) unused.delete(locationOf(table, file));
    }
  }
  await pause();
  for (const location of unused) deleteData(run, location);
}

export const PROCEDURES: Record<string, (run: Procedure) => Promise<void>> = {
  compact,
  expire_snapshots: expireSnapshots,
  remove_orphan_files: removeOrphans,
};
