import { CatalogError, MissingFiles, unsupported } from "../../paimon/errors.ts";
import { unreadManifests } from "../../paimon/manifest/formats.ts";
import { readStatistics } from "../../paimon/manifest/index.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { isPlainFileName, parseSnapshotFile } from "../../paimon/snapshot.ts";
import { readTableFile } from "../../storage/read-file.ts";
import type { CatalogScope } from "../core/context.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { type Delta, toDelta } from "../state/statistics/deltas.ts";
import { schemaOf, type TableState } from "../state/table.ts";

/** The statistics at a head, or why they cannot be had. */
export interface Reading {
  readonly head: string | null;
  readonly result: Delta[] | CatalogError;
}

function missingManifest(path: string): MissingFiles {
  return new MissingFiles(`The file ${path} is missing. Is its storage mounted, or still being copied?`);
}

export function manifestReader({
  store,
  root,
}: Pick<BranchFiles, "store" | "root">): (name: string) => Promise<Uint8Array> {
  return async (name) => {
    const bytes = await readTableFile({ store, root }, `manifest/${name}`);
    if (!bytes) throw missingManifest(`${root}/manifest/${name}`);
    return bytes;
  };
}

/** Manifests in a format that this server does not read are no damage. */
export function isDamage(result: Reading["result"]): boolean {
  return result instanceof CatalogError && result.kind !== "unsupported";
}

/** A fault of the manifests is returned; a fault of storage is thrown. */
export async function readManifests(
  { services }: CatalogScope,
  { store, root }: BranchFiles,
  head: string | null,
  schema: StoredSchema,
): Promise<Reading> {
  if (head === null) return { head, result: [] };
  const snapshot = parseSnapshotFile(head);
  try {
    const found = await readStatistics(snapshot, schema, manifestReader({ store, root }), services.readAvro);
    return { head, result: found.map((partition) => toDelta(partition, partition)) };
  } catch (error) {
    if (!(error instanceof CatalogError)) throw error;
    const unread = error instanceof MissingFiles ? undefined : unreadManifests(schema.options);
    if (!unread) return { head, result: error };
    // The first list has been found. Without the second, no client could read the table either.
    const delta = `${root}/manifest/${snapshot.deltaManifestList}`;
    if (isPlainFileName(snapshot.deltaManifestList ?? "") && !(await store.exists(delta)))
      return { head, result: missingManifest(delta) };
    return { head, result: unsupported(`Statistics cannot be computed from manifests that are ${unread}.`) };
  }
}

export function readBranch(scope: CatalogScope, state: TableState): Promise<Reading> {
  return readManifests(scope, filesOf(scope, state), state.branch.head, schemaOf(state.branch));
}
