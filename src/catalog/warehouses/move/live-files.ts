import { CatalogError, MissingFiles } from "../../../paimon/errors.ts";
import { readDataFile, visitEntries } from "../../../paimon/manifest/index.ts";
import { parseSnapshotFile } from "../../../paimon/snapshot.ts";
import { readTableFile } from "../../../storage/read-file.ts";
import type { Services } from "../../core/services.ts";
import { type Directory, type FileProblem, filesIn } from "./compare.ts";

/** How many files there should be of each size and name. */
type Wanted = Map<string, number>;

const keyOf = ({ size, name }: { size: number | bigint; name: string }): string => `${size} ${name}`;

function adjust(wanted: Wanted, key: string, by: number): void {
  const count = (wanted.get(key) ?? 0) + by;
  if (count === 0) wanted.delete(key);
  else wanted.set(key, count);
}

/** The data files of a snapshot, or why they cannot be told. */
async function readLive(services: Services, { store, root }: Directory, head: string): Promise<Wanted | FileProblem> {
  const snapshot = parseSnapshotFile(head);
  const live: Wanted = new Map();
  const readManifest = async (name: string): Promise<Uint8Array> => {
    const bytes = await readTableFile({ store, root }, `manifest/${name}`);
    if (!bytes) throw new MissingFiles(`manifest/${name}`);
    return bytes;
  };
  try {
    await visitEntries(snapshot, readManifest, services.readAvro, (record) => {
      const file = readDataFile(record);
      if (!file.external) adjust(live, keyOf(file), file.added ? 1 : -1);
    });
    if (snapshot.indexManifest) await readManifest(snapshot.indexManifest);
    return live;
  } catch (error) {
    if (error instanceof MissingFiles) return { file: error.message, detail: "It is not in the copy." };
    if (error instanceof CatalogError) return { file: "manifest", detail: error.message };
    throw error;
  }
}

/**
 * For a table without a source to compare with: which of the files that its heads need are not in the copy.
 * A file's folder depends on options and on the writer's release, so files are looked for by name.
 */
export async function* missingLiveFiles(
  services: Services,
  copy: Directory,
  heads: readonly string[],
): AsyncGenerator<FileProblem> {
  const wanted: Wanted = new Map();
  for (const head of new Set(heads)) {
    const live = await readLive(services, copy, head);
    if (!(live instanceof Map)) yield live;
    // Branches share files.
    else for (const [key, count] of live) if (count > (wanted.get(key) ?? 0)) wanted.set(key, count);
  }
  if (wanted.size === 0) return;
  for await (const file of filesIn(copy)) if (wanted.has(keyOf(file))) adjust(wanted, keyOf(file), -1);
  for (const key of wanted.keys()) {
    const space = key.indexOf(" ");
    const detail = `The copy has no data file of this name with ${key.slice(0, space)} bytes.`;
    yield { file: key.slice(space + 1), detail };
  }
}
