import { readClock } from "../../db/clock.ts";
import { POSITION_DELETES } from "../../iceberg/manifests.ts";
import { LostDerivedFile, readList, readManifest } from "../../iceberg/workspace.ts";
import { utf8 } from "../../paimon/json.ts";
import { audit, serverEntry } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { resourceOf } from "../core/objects/guard.ts";
import type { TableLookup } from "../state/table.ts";
import { CHECKPOINT_ENDING, type Checkpoint } from "./checkpoint.ts";
import type { DerivedFiles } from "./derived-files.ts";

const FILES_PER_DELETE = 1_000;
const STALE_LIST = "stale.json";
const DERIVED_NAME = /^[\da-f-]{36}\.(avro|parquet|checkpoint\.json|[\da-f]{32}\.metadata\.json)$/;

/** The names of the files that the checkpoint leads to. Undefined if it leads to one that is missing. */
export async function namesInUse(
  files: DerivedFiles,
  checkpoint: Checkpoint | undefined,
): Promise<Set<string> | undefined> {
  const { derived = {}, unfinished } = checkpoint ?? {};
  const lists = [...Object.values(derived).map(({ list }) => list), ...(unfinished ? [unfinished] : [])];
  // After a move of the warehouse, they lie in the former one.
  const used = new Set(lists.filter((list) => list.startsWith(files.directory)));
  try {
    for (const list of [...used]) {
      for (const manifest of await readList(files.reading, list)) {
        const isNew = !used.has(manifest.manifest_path);
        used.add(manifest.manifest_path);
        if (!isNew || manifest.content !== POSITION_DELETES) continue;
        for (const { file } of await readManifest(files.reading, manifest)) used.add(file.file_path);
      }
    }
  } catch (error) {
    if (error instanceof LostDerivedFile) return undefined;
    throw error;
  }
  return new Set([...used].map((location) => location.slice(files.directory.length + 1)));
}

/** Deletes those that were noted at least `graceMs` ago, and notes the others. Returns how many stale files are left. */
export async function deleteStale(
  scope: CatalogScope,
  table: TableLookup,
  files: DerivedFiles,
  stale: readonly string[],
  graceMs: number,
): Promise<number> {
  const { store } = files;
  const { db } = scope.services;
  const now = await readClock(db);
  const before = await notedStale(files);
  if (before && now - before.at < graceMs) return Math.max(1, stale.length);

  const noted = new Set(before?.names);
  // Checkpoints go first, so that one which is there, as a restored database may find it, has all its files.
  const isCheckpoint = (name: string): number => Number(name.endsWith(CHECKPOINT_ENDING));
  const due = stale.filter((name) => noted.has(name)).sort((a, b) => isCheckpoint(b) - isCheckpoint(a));
  if (due.length > 0)
    await audit(db, {
      ...serverEntry(scope, "sweepIcebergFiles", resourceOf(table), { files: due.length }),
      event: null,
    });
  const checkpoints = due.filter(isCheckpoint).length;
  for (const group of [due.slice(0, checkpoints), due.slice(checkpoints)]) {
    while (group.length > 0)
      await store.delete(group.splice(0, FILES_PER_DELETE).map((name) => files.locationOf(name)));
  }

  const names = stale.filter((name) => !noted.has(name));
  if (names.length > 0)
    await store.write(files.locationOf(STALE_LIST), utf8.encode(JSON.stringify({ at: now, names })));
  else if (before) await store.delete([files.locationOf(STALE_LIST)]);
  return names.length;
}

/** Those of the server's files that neither are in use nor go with the checkpoint of that name. */
export function staleAmong(
  names: readonly string[],
  used: Set<string> | undefined,
  checkpoint: string | null,
): string[] {
  const stem = checkpoint?.replace(CHECKPOINT_ENDING, ".");
  return names.filter((name) => DERIVED_NAME.test(name) && !used?.has(name) && !(stem && name.startsWith(stem)));
}

/** The names that an earlier sweep has found stale, and when. */
export function notedStale(files: DerivedFiles): Promise<{ at: number; names: string[] } | undefined> {
  return files.readJson(STALE_LIST);
}
