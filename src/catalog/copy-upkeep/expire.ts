import type { CopyRow } from "../../db/schema/copies.ts";
import { readChanges } from "../../paimon/manifest/data-files.ts";
import { listManifests } from "../../paimon/manifest/entries.ts";
import { unlessExpired } from "../../paimon/manifest/expired.ts";
import { parseSnapshotFile, type Snapshot } from "../../paimon/snapshot.ts";
import { forEachLimited } from "../../storage/concurrency.ts";
import { writeHint } from "../copy-refresh/publish.ts";
import type { CatalogScope } from "../core/context.ts";
import { publishedOf } from "../state/copies.ts";
import { DERIVED_FOLDER } from "../state/derived-files.ts";
import { BranchFiles } from "../state/files.ts";
import { manifestReader } from "../statistics/read.ts";

// A copy has no tags, branches, consumers or indexes, and only this server writes its snapshots. So a file is needed
// exactly if a snapshot names it. Paimon's own expiry would not do: it runs only at a commit, and knows no orphans.

const FILES_PER_DELETE = 1_000;
const OTHER_FOLDERS = ["schema", "snapshot", DERIVED_FOLDER];

export interface Expiry {
  /** Snapshots that were replaced before then go. */
  readonly replacedBefore: number;
  /** A refresh may be under way, so a file that no snapshot has ever named may be one of its own. */
  readonly isRefreshing: boolean;
  /** Awaited before each deletion, and after each listing that leads to one. */
  beforeDeleting(): Promise<void>;
}

async function namesIn(scope: CatalogScope, files: BranchFiles, snapshots: readonly Snapshot[]): Promise<Set<string>> {
  const manifests = { read: manifestReader(files), avro: scope.services.readAvro };
  const names = new Set<string>();
  for (const snapshot of snapshots) {
    const unread = (await listManifests(snapshot, manifests.read, manifests.avro)).filter(
      ({ fileName }) => !names.has(fileName),
    );
    for await (const { file } of readChanges(unread, manifests)) names.add(file.name);
    for (const { fileName } of unread) names.add(fileName);
    names.add(snapshot.baseManifestList ?? "").add(snapshot.deltaManifestList ?? "");
  }
  return names;
}

async function deleteAll({ store }: BranchFiles, locations: string[], expiry: Expiry): Promise<void> {
  while (locations.length > 0) {
    await expiry.beforeDeleting();
    await store.delete(locations.splice(0, FILES_PER_DELETE));
  }
}

/** Returns whether anything is left in the directory. An empty one goes too, since its name is a partition's value. */
async function clean(
  files: BranchFiles,
  directory: string,
  isUnused: (name: string) => boolean,
  expiry: Expiry,
): Promise<boolean> {
  const isRoot = directory === files.root;
  const listing = await files.store.list(directory);
  const unused = listing.files.filter(isUnused);
  await deleteAll(
    files,
    unused.map((name) => `${directory}/${name}`),
    expiry,
  );
  let isUsed = isRoot || unused.length < listing.files.length;
  const below = listing.directories.filter((name) => !(isRoot && OTHER_FOLDERS.includes(name)));
  const visit = async (name: string): Promise<void> => {
    if (await clean(files, `${directory}/${name}`, isUnused, expiry)) isUsed = true;
  };
  await forEachLimited(below, visit, isRoot ? 8 : 1);
  if (isUsed || expiry.isRefreshing) return true;
  do await expiry.beforeDeleting();
  while (!(await files.store.deleteTree(directory)));
  return false;
}

/**
 * Deletes a copy's old snapshots, and the files that the others do not name. Returns the snapshots that are left, oldest
 * first. It throws `MissingFiles`, with nothing deleted, if the newest lacks a manifest.
 */
export async function expireCopy(scope: CatalogScope, copy: CopyRow, expiry: Expiry): Promise<Snapshot[]> {
  const files = new BranchFiles(scope, copy.location);
  const published = publishedOf(copy);
  const head = published && parseSnapshotFile(published.head);
  const headId = Number(head?.id ?? 0);
  // One above the head was written by a refresh that then failed, or is about to become the head.
  const ids = (await files.ids("snapshot")).filter((id) => id !== headId && (id < headId || !expiry.isRefreshing));
  const older: Snapshot[] = [];
  const below = ids.filter((id) => id < headId);
  for await (const [, text] of files.readEach("snapshot", below)) older.push(parseSnapshotFile(text));
  const all = head ? [...older, head] : [];
  const firstKept = all.findIndex((_, at) => (all[at + 1]?.timeMillis ?? Infinity) >= expiry.replacedBefore);
  const [expired, kept] = [all.slice(0, firstKept), all.slice(firstKept)];
  const used = await namesIn(scope, files, kept);
  const released = expiry.isRefreshing && ((await unlessExpired(() => namesIn(scope, files, expired))) ?? new Set());

  const gone = ids.filter((id) => !kept.some((snapshot) => snapshot.id === id));
  await deleteAll(
    files,
    gone.map((id) => `${files.root}/${files.path("snapshot", id)}`),
    expiry,
  );
  if (kept[0] && gone.length > 0) {
    await writeHint(files, "EARLIEST", kept[0].id);
    if (gone.some((id) => id > headId)) await writeHint(files, "LATEST", headId);
  }
  await clean(files, files.root, (name) => !used.has(name) && (!released || released.has(name)), expiry);
  return kept;
}
