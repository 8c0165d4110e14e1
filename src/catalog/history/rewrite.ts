import type { HistoryChange } from "../../generated/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { settleAll } from "../../storage/concurrency.ts";
import { changeTable } from "../changes/change.ts";
import { type Change, deletions, deletionsInAnyOrder, type Step, writeHint } from "../changes/intent.ts";
import { auditList } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import type { Pins } from "../pins/files.ts";
import type { BranchFiles } from "../state/files.ts";
import { digest } from "../state/head.ts";
import { branchResource, schemaOf, type TableState } from "../state/table.ts";
import { eachTag } from "../state/tags.ts";

// What a rollback and a fast-forward have in common.

export interface Rewrite extends Change {
  readonly result: HistoryChange;
  readonly previewId: string;
}

/**
 * Ids of snapshots are reused and tags can be moved, so the snapshots count by their whole text. Consumers count by
 * name alone, since a running one moves all the time.
 * @param destination What the branch is to become.
 */
export function previewIdOf({ table, branch }: TableState, destination: unknown, result: HistoryChange): string {
  const { deletedTags, movedConsumers, skippingConsumers = [] } = result;
  const consumers = [movedConsumers, skippingConsumers].map((some) => some.map(({ consumerId }) => consumerId));
  return digest([table.id, branch.id, branch.head, schemaOf(branch), destination ?? null, deletedTags, consumers]);
}

function checkAsPreviewed(held: TableState, actual: string, expected: string | null | undefined): void {
  if ((expected ?? actual) === actual) return;
  throw new CatalogError(
    "illegalState",
    `The snapshots, schema, tags or consumers of table ${branchResource(held, held.branch.name).name} have changed since the preview, so nothing was changed. Look again at what would be discarded.`,
  );
}

async function tagsAbove(files: BranchFiles, keptId: number): Promise<string[]> {
  const names: string[] = [];
  for await (const [name, { id }] of eachTag(files)) if (id > keptId) names.push(name);
  return names.sort();
}

/**
 * Plans deleting the snapshots, changelogs and tags above an id. Pins stay, since other branches have a say in those.
 * @param deleteSnapshots Gets their ids, ascending.
 */
export async function removeAbove(
  files: BranchFiles,
  keptId: number,
  deleteSnapshots: (files: BranchFiles, ids: readonly number[]) => Step[],
): Promise<{ steps: Step[]; tags: string[] }> {
  const [snapshots, changelogs, tags] = await settleAll([
    files.ids("snapshot"),
    files.ids("changelog"),
    tagsAbove(files, keptId),
  ]);
  const isAbove = (id: number): boolean => id > keptId;
  const steps = deleteSnapshots(files, snapshots.filter(isAbove));
  if (changelogs.some(isAbove)) {
    const newest = changelogs.findLast((id) => id <= keptId) ?? -1;
    const topDown = changelogs
      .filter(isAbove)
      .map((id) => files.path("changelog", id))
      .reverse();
    steps.push(writeHint(files.hint("changelog", "LATEST"), newest), ...deletions(topDown));
  }
  return { steps: [...steps, ...deletionsInAnyOrder(tags.map((name) => files.path("tag", name)))], tags };
}

/** For the audit log. */
export function lossDetail(result: HistoryChange, pins: Pins): object {
  return {
    from: result.fromSnapshot,
    to: result.toSnapshot,
    ...auditList("deletedTags", result.deletedTags),
    ...auditList("deletedPins", pins.deleted()),
    ...auditList("movedConsumers", result.movedConsumers),
    ...auditList("skippingConsumers", result.skippingConsumers ?? []),
  };
}

/** A plan may be made more than once. The result is that of the one that was carried out, which is the last. */
export async function rewriteHistory(
  context: CatalogContext,
  state: TableState,
  expectedPreview: string | null | undefined,
  plan: (held: TableState) => Promise<Rewrite>,
): Promise<HistoryChange> {
  let last: HistoryChange | undefined;
  await changeTable(context, state, { destructive: true }, async (held) => {
    const { result, previewId, ...change } = await plan(held);
    checkAsPreviewed(held, previewId, expectedPreview);
    last = result;
    return change;
  });
  if (!last) throw new Error("A change was finished without being planned.");
  return last;
}
