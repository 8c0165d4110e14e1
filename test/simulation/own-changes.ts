import { stringifyJson } from "../../src/paimon/json.ts";
import type { Entry } from "./audit.ts";
import type { Branch } from "./model.ts";
import type { Stage } from "./stage.ts";

// What the server does without a request for that very change, and when it has cause to.

/** The branch is undefined if the entry names none that the model has. */
type Follower = (stage: Stage, entry: Entry, branch: Branch | undefined) => void;

const afterRestoreOnly: Follower = ({ world, inspector }, { operation, detail }) => {
  const message = `${operation} ${stringifyJson(detail)}, though the database was never restored.`;
  world.check(inspector.custody.wasRestored, "recovery", message);
};

const adopt: Follower = (stage, entry, branch) => {
  const { world, inspector } = stage;
  // Without a snapshot's id, it is the list of branches that has been adopted.
  if (!branch || !("snapshotId" in entry.detail)) return afterRestoreOnly(stage, entry, branch);
  const { snapshotId } = entry.detail;
  const adopted = branch.unadopted.splice(0, branch.unadopted.findIndex(({ id }) => id === snapshotId) + 1);
  const hasCause = adopted.length > 0 || inspector.custody.wasRestored;
  world.check(hasCause, "missing files", `${branch.address} adopted snapshot ${snapshotId}, which is not new.`);
  for (const version of adopted) branch.moveTo(version);
  inspector.checkBranch(branch);
};

/** The files that these write and delete are checked as they change. */
const checkedOnStorage: Follower = () => {};

const FOLLOWERS: Record<string, Follower> = {
  adoptFromStorage: adopt,
  acceptLoss: (stage, entry, branch) => "snapshotId" in entry.detail && adopt(stage, entry, branch),
  // An engine's commit can overtake a change that was interrupted.
  abandonChange: (stage, entry, branch) => branch?.table.hasDirectWriter || afterRestoreOnly(stage, entry, branch),
  recognizeCopy: afterRestoreOnly,
  purgeFromTrash: ({ inspector }, _, branch) => branch && inspector.custody.beginTimedPurge(branch.table),
  deleteTableFiles({ world, storage, inspector }, { resource, detail }) {
    const left = storage.under(String(detail.location));
    const wereAway = left.every((location) => storage.everMissing.has(location));
    // A purge that finds the mark of its drop cannot know of other files that are away. Its last write is the mark's.
    const sawMark = left.length === 1 || !inspector.tables.some(({ dropMark }) => left.includes(dropMark));
    const isDone = wereAway && sawMark;
    world.check(isDone, "missing files", `The purge of ${resource} was recorded, and left ${left}.`);
    for (const location of left) {
      world.count("files that a purge could not see");
      storage.files.delete(location);
    }
  },
  importWarehouse: ({ world }, { resource }) =>
    world.check(false, "only the owner", `${resource} was imported, though it is another deployment's live table.`),
  undoLateWrites: checkedOnStorage,
  pinBranches: checkedOnStorage,
  endJob: ({ world }, { detail }) => world.count(`jobs ${detail.state}: ${detail.task}`),
  runDoctor: checkedOnStorage,
};

/** Keeps the model in step with the first deployment's audit log. */
export function followEntry(stage: Stage, entry: Entry): void {
  const { world, cluster, inspector } = stage;
  const { operation, resource, isOwn } = entry;
  inspector.deletions.explain(entry);
  const follower = isOwn || operation !== "purgeFromTrash" ? FOLLOWERS[operation] : undefined;
  if (!follower) {
    cluster.deliveries.follow(entry);
    return;
  }
  world.note(`applied ${operation} ${resource} ${stringifyJson(entry.detail)}`);
  world.count(`applied: ${operation}`);
  const branches = inspector.tables.flatMap((table) => [...table.branches.values()]);
  follower(
    stage,
    entry,
    branches.find(({ address }) => resource === `default.${address}`),
  );
}
