import { counted } from "../expression/quantities.ts";
import { visible } from "../expression/visible.ts";
import type { HistoryChange, HistoryPreview } from "../generated/types.ts";

// How the command line and the console describe a rollback or a fast-forward.

const NAMES_SHOWN = 5;

export function listed(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).map(visible).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function sideEffects({ deletedTags, movedConsumers }: HistoryChange, deletes: string, moves: string): string[] {
  const [first] = movedConsumers;
  const ids = movedConsumers.map(({ consumerId }) => consumerId);
  return [
    ...(deletedTags.length > 0 ? [`${deletes} ${counted(deletedTags.length, "tag")}: ${listed(deletedTags)}.`] : []),
    ...(first ? [`${moves} ${counted(ids.length, "consumer")} back to snapshot ${first.to}: ${listed(ids)}.`] : []),
  ];
}

/** Each needs a decision, so all are named. */
function skipWarning({ skippingConsumers = [] }: HistoryChange): string[] {
  const [first] = skippingConsumers;
  if (!first) return [];
  const ids = skippingConsumers.map(({ consumerId }) => consumerId);
  return [
    `${counted(ids.length, "consumer")} will miss new snapshots unless reset to snapshot ${first.resetTo} after the fast-forward: ${ids.map(visible).join(", ")}.`,
  ];
}

/** What would be lost, to show before asking. */
export function previewText(preview: HistoryPreview): string {
  const { discardedSnapshots, discardedRows, fromSnapshot } = preview;
  const loss =
    discardedSnapshots > 0
      ? `This discards ${counted(discardedSnapshots, "snapshot")} up to snapshot ${fromSnapshot}, which added ${counted(discardedRows, "record")}.`
      : "This discards no snapshot.";
  return [loss, ...sideEffects(preview, "It deletes", "It moves"), ...skipWarning(preview)].join(" ");
}

/** Ends the sentence that says where a rollback went. */
export function columnsOutcome({ schemaChanges }: HistoryPreview, restored: boolean | undefined): string {
  if (schemaChanges.length === 0) return "";
  return restored ? ", and restored its columns" : ", and kept the newer columns";
}

/** @param headline A sentence that says what was done. */
export function outcomeText(headline: string, change: HistoryChange): string {
  return [headline, ...sideEffects(change, "Deleted", "Moved"), ...skipWarning(change)].join(" ");
}
