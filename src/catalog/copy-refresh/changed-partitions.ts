import { CatalogError } from "../../paimon/errors.ts";
import { readChanges } from "../../paimon/manifest/data-files.ts";
import { type VectorFile, vectorFiles } from "../../paimon/manifest/deletion-vectors.ts";
import { listManifests } from "../../paimon/manifest/entries.ts";
import type { Snapshot } from "../../paimon/snapshot.ts";
import { markOf } from "../copies/age.ts";
import type { CatalogScope } from "../core/context.ts";
import { follows, History } from "../exact/history.ts";
import type { SourceMark } from "../state/copies.ts";
import type { TableState } from "../state/table.ts";

/** Past either of these, everything counts as changed. */
const MOST_COMMITS = 2_000;
const MOST_PARTITIONS = 1_000;

async function vectorsOf({ manifests }: History, snapshot: Snapshot): Promise<Map<string, VectorFile>> {
  const files = new Map<string, VectorFile>();
  for await (const file of vectorFiles(snapshot, manifests)) files.set(file.name, file);
  return files;
}

/** A deletion vector changes rows without an entry in any manifest. */
async function withOtherVectors(history: History, before: Snapshot, after: Snapshot): Promise<Uint8Array[]> {
  if (before.indexManifest === after.indexManifest) return [];
  const [was, now] = await Promise.all([vectorsOf(history, before), vectorsOf(history, after)]);
  return [...was.values(), ...now.values()].flatMap(({ name, partition }) =>
    was.has(name) && now.has(name) ? [] : [partition],
  );
}

/** A compaction counts too. It can show rows, as with deletion vectors, or drop them, as with record-level expiry. */
async function walkBack(history: History, since: SourceMark): Promise<Uint8Array[] | undefined> {
  const { manifests } = history;
  const changed = new Map<string, Uint8Array>();
  const head = await history.head();
  let commit = head;
  while (commit && commit.snapshot.id > since.headId) {
    const delta = await listManifests(commit.snapshot, manifests.read, manifests.avro, ["delta"]);
    for await (const { file } of readChanges(delta, manifests)) changed.set(file.partition.join(), file.partition);
    const parent = await history.parentOf(commit);
    if (!parent || !follows(commit, parent) || changed.size > MOST_PARTITIONS) return undefined;
    commit = parent;
  }
  if (!head || commit?.key !== since.head) return undefined;
  for (const row of await withOtherVectors(history, commit.snapshot, head.snapshot)) changed.set(row.join(), row);
  return changed.size > MOST_PARTITIONS ? undefined : [...changed.values()];
}

/**
 * The binary rows of the partitions that have changed since that state. Undefined unless an unbroken run of commits
 * leads from there to the head, under one schema, and their manifests can still be read.
 */
export async function changedPartitions(
  scope: CatalogScope,
  source: TableState,
  since: SourceMark,
): Promise<Uint8Array[] | undefined> {
  const { rewinds, schema, headId, head } = markOf(source.branch);
  if (rewinds !== since.rewinds || schema !== since.schema || headId - since.headId > MOST_COMMITS) return undefined;
  if (head === since.head) return [];
  return walkBack(new History(scope, source), since).catch((error: unknown) => {
    if (error instanceof CatalogError) return undefined;
    throw error;
  });
}
