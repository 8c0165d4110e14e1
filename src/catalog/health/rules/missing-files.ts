import { counted } from "../../../expression/quantities.ts";
import { MissingFiles } from "../../../paimon/errors.ts";
import { readDataFile, visitEntries } from "../../../paimon/manifest/index.ts";
import { isPlainFileName, parseSnapshotFile, type Snapshot } from "../../../paimon/snapshot.ts";
import type { CatalogScope } from "../../core/context.ts";
import { type BranchFiles, filesOf } from "../../state/files.ts";
import { schemaOf, type TableState } from "../../state/table.ts";
import { manifestReader } from "../../statistics/read.ts";
import type { Finding } from "../finding.ts";

/** Data files are looked for only in a table with at most so many, and only while that takes at most so many calls. */
const MOST_FILES = 20_000;
const MOST_CALLS = 200;
/** No data file lies in these. */
const METADATA = new Set(["branch", "changelog", "consumer", "index", "manifest", "schema", "snapshot", "tag"]);

class TooManyCalls extends Error {}

export function lossFinding({ message }: MissingFiles): Finding {
  const advice =
    "Bring the files back. If a manifest or data file is gone for good, roll back to a snapshot that does not use it. " +
    "For data files, Paimon's `sys.remove_unexisting_files` gives up only their rows.";
  return { kind: "missingFiles", severity: "critical", title: "Missing files", detail: message, advice, mayPass: true };
}

/** A file's folder depends on options and on the writer's release, so files are looked for by name. */
async function absentDataFiles({ services }: CatalogScope, files: BranchFiles, head: Snapshot): Promise<string[]> {
  let calls = 0;
  const limited = async <T>(call: () => Promise<T>): Promise<T> => {
    if (++calls > MOST_CALLS) throw new TooManyCalls();
    return call();
  };
  const read = manifestReader(files);
  const live = new Map<string, number>();
  await visitEntries(
    head,
    (name) => limited(() => read(name)),
    services.readAvro,
    (record) => {
      const { name, added, external } = readDataFile(record);
      if (!external) live.set(name, (live.get(name) ?? 0) + (added ? 1 : -1));
    },
  );
  if (head.indexManifest && isPlainFileName(head.indexManifest)) await read(head.indexManifest);
  const wanted = new Set([...live].flatMap(([name, count]) => (count > 0 ? [name] : [])));
  const directories = [files.root];
  for (const directory of directories) {
    if (wanted.size === 0) break;
    const listing = await limited(() => files.store.list(directory));
    for (const name of listing.files) wanted.delete(name);
    const below = listing.directories.filter((name) => directory !== files.root || !METADATA.has(name));
    for (const name of below) directories.push(`${directory}/${name}`);
  }
  return [...wanted].sort();
}

/** Throws `MissingFiles` if a manifest or a data file of the head is absent, as far as that can be told cheaply. */
export async function requireDataFiles(scope: CatalogScope, state: TableState): Promise<void> {
  const { head, statistics, fileCount } = state.branch;
  if (head === null || statistics !== "known" || fileCount > MOST_FILES) return;
  // That option may lead out of the table's directory.
  if (schemaOf(state.branch).options["data-file.path-directory"]) return;
  const files = filesOf(scope, state);
  const absent = await absentDataFiles(scope, files, parseSnapshotFile(head)).catch((error: unknown) => {
    if (error instanceof TooManyCalls) return [];
    throw error;
  });
  if (absent.length === 0) return;
  const what = counted(absent.length, "data file");
  throw new MissingFiles(`${files.root} lacks ${what} of the newest snapshot, such as ${absent[0]}.`);
}
