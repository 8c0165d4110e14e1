import type { Instant, RollbackTableRequest } from "../../generated/types.ts";
import { CatalogError, invalid, notFound } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { auditEntry } from "../audit/entry.ts";
import type { CatalogContext } from "../context.ts";
import { changeTable } from "../intents/change.ts";
import { deletions, type Step, writeHint } from "../intents/intent.ts";
import { type BranchFiles, filesOf, startOfLastRun } from "../tables/files.ts";
import { fingerprintOf } from "../tables/head.ts";
import { checkTableId, openPaimonTable } from "../tables/open.ts";
import type { TableRef } from "../tables/ref.ts";
import { branchResource } from "../tables/state.ts";
import { allTags, requireTag } from "./tags.ts";

interface Target {
  readonly id: number;
  readonly text: string;
  /** Its file has gone, and is written back from a tag. */
  readonly expired: boolean;
}

async function findTarget(files: BranchFiles, instant: Instant): Promise<Target> {
  const tag = instant.type === "tag" ? await requireTag(files, instant.tagName) : undefined;
  const wanted = String(instant.type === "tag" ? tag?.snapshot.id : instant.snapshotId);
  const id = Number(wanted);
  const text = await files.read("snapshot", wanted);
  if (text !== undefined) {
    const fingerprint = fingerprintOf(parseSnapshotFile(text));
    if (!tag || fingerprintOf(tag.snapshot) === fingerprint) return { id, text, expired: false };
    throw invalid(`The tag is of a snapshot ${id} that has since been replaced by another. Roll back by id instead.`);
  }
  const kept = tag ?? [...(await allTags(files)).values()].find(({ snapshot }) => snapshot.id === id);
  if (!kept) throw notFound("SNAPSHOT", wanted);
  return { id, text: stringifyJson(kept.snapshot), expired: true };
}

/** Deletes the snapshots, changelogs and tags above an id. Snapshots go from the top down, leaving no gap. */
export async function removeAbove(files: BranchFiles, keptId: number): Promise<Step[]> {
  const [snapshots, changelogs, tags] = await Promise.all([
    files.ids("snapshot"),
    files.ids("changelog"),
    allTags(files),
  ]);
  const topDown = (folder: "snapshot" | "changelog", ids: number[]): string[] =>
    ids.flatMap((id) => (id > keptId ? [files.path(folder, id)] : [])).reverse();

  const steps = deletions(topDown("snapshot", snapshots));
  if (changelogs.some((id) => id > keptId)) {
    const newest = changelogs.findLast((id) => id <= keptId) ?? -1;
    steps.push(writeHint(files.hint("changelog", "LATEST"), newest), ...deletions(topDown("changelog", changelogs)));
  }
  const lateTags = [...tags].filter(([, { snapshot }]) => snapshot.id > keptId);
  return [...steps, ...deletions(lateTags.map(([name]) => files.path("tag", name)))];
}

/** A fast-forward can leave snapshots below a gap, and EARLIEST above it. */
async function lowerEarliest(files: BranchFiles, keptId: number): Promise<Step[]> {
  const hint = files.hint("snapshot", "EARLIEST");
  if (!(Number(await files.readPath(hint)) > keptId)) return [];
  const kept = (await files.ids("snapshot")).filter((id) => id <= keptId);
  return [writeHint(hint, startOfLastRun(kept) ?? keptId)];
}

/** Writers do this routinely, to get past a compaction that they conflict with. No commit comes between its steps. */
export async function rollback(context: CatalogContext, ref: TableRef, request: RollbackTableRequest): Promise<void> {
  const state = await openPaimonTable(context, ref, "update");
  checkTableId(state, request.tableId);

  await changeTable(context, state, { destructive: true }, async (held) => {
    const { id: branchId, headId } = held.branch;
    const files = filesOf(context, held);
    const { id, text, expired } = await findTarget(files, request.instant);
    const from = request.fromSnapshot ?? headId;
    if (from !== headId) throw new CatalogError("illegalState", `Latest snapshot ${headId} is not ${from}.`);
    if (id > headId) throw invalid(`Snapshot ${id} is newer than the latest one, ${headId}.`);

    const restore: Step[] = expired
      ? [{ do: "create", path: files.path("snapshot", id), text }, writeHint(files.hint("snapshot", "EARLIEST"), id)]
      : await lowerEarliest(files, id);
    return {
      steps: [...restore, writeHint(files.hint("snapshot", "LATEST"), id), ...(await removeAbove(files, id))],
      effects: [
        expired
          ? { do: "revive", branchId, head: text, fingerprint: fingerprintOf(parseSnapshotFile(text)) }
          : { do: "rewind", branchId, head: text },
      ],
      audit: auditEntry(context, branchResource(held, ref.branch), { from: headId, to: id }),
    };
  });
}
