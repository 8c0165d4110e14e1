import { bytes, counted } from "../../expression/quantities.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { readBuckets } from "../../paimon/manifest/index.ts";
import { isTrue, type Options } from "../../paimon/schema/options.ts";
import { type Crowding, crowdingFromBuckets, crowdingFromStatistics, type Tally } from "./crowding.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { type Need, type Outlook, soonest } from "./need.ts";
import type { Subject } from "./subject.ts";
import { otherCompactor } from "./writers.ts";

/** Crowded partitions are worth a job once they have this many files too many between them. */
const DUE_SURPLUS = 9;

/** Options under which the procedure does something else than merge small files. */
const OTHER_COMPACTIONS = {
  "data-evolution.enabled": "With data evolution, columns have files of their own, so their number shows no need.",
  "clustering.incremental": "Its compaction clusters the rows, by thresholds of its own.",
};

function otherCompaction(options: Options): string | undefined {
  return Object.entries(OTHER_COMPACTIONS).find(([option]) => isTrue(options, option))?.[1];
}

function describe(tally: Tally, hidden: number, partitioned: boolean): string {
  const where = partitioned ? ` in ${counted(tally.partitions, "partition")}` : "";
  if (hidden > 0) return `Readers do not see the rows of ${counted(hidden, "file")}${where} until a compaction.`;
  return `${counted(tally.files, "file")}${where} average ${bytes(Math.round(tally.bytes / tally.files))}.`;
}

async function fromManifests(subject: Subject, layout: Layout): Promise<(Crowding & { hidden: number }) | undefined> {
  const all = await subject.fromManifests((head, read, avro) => readBuckets(head, subject.schema, read, avro));
  return all instanceof CatalogError ? undefined : crowdingFromBuckets(all, layout);
}

/**
 * The stored statistics decide. Manifests are read only for what those cannot tell: which files are hidden, and how many
 * dynamic buckets a partition that seems crowded has.
 */
export async function compaction(subject: Subject, isForJob: boolean): Promise<Outlook> {
  const { schema, state, now } = subject;
  if (state.branch.statistics !== "known" || state.branch.fileCount <= 0n) return {};
  const layout = layoutOf(schema);
  const mayHide = layout.hides.levelZero || layout.mode === "postponed";
  if (!mayHide && state.branch.fileCount === 1n) return {};
  const estimate = await crowdingFromStatistics(subject, layout);
  const isCandidate = isForJob || mayHide || estimate.crowded.surplus >= DUE_SURPLUS;
  const other = isCandidate ? await otherCompactor(subject) : undefined;
  const isDynamic = layout.mode === "dynamic" || layout.mode === "crossPartition";
  // A writer that compacts shows its rows within a commit or two, and commits too often for its manifests to be read.
  const readsManifests = isCandidate && (isDynamic || mayHide) && (isForJob || !other?.hasCompacted);
  const exact = readsManifests ? await fromManifests(subject, layout) : undefined;

  const { crowded, untidy } = exact ?? estimate;
  const hidden = exact?.hidden ?? 0;
  const changesAt = soonest(now, [other?.until]);
  const chosen = crowded.partitions > 0 ? crowded : untidy;
  if (chosen.partitions === 0) return { changesAt: mayHide ? changesAt : undefined };

  const partitioned = schema.partitionKeys.length > 0;
  const leftAlone = otherCompaction(schema.options) ?? other?.reason;
  const isUnsure = (isDynamic || layout.mode === "postponed") && other?.hasCompacted === true && !exact;
  const need: Need = {
    task: "compact",
    detail: describe(chosen, hidden, partitioned),
    amount: crowded.surplus + untidy.surplus,
    due:
      hidden > 0 || (crowded.surplus >= DUE_SURPLUS && !isUnsure && !isTrue(schema.options, "data-evolution.enabled")),
    ...(leftAlone && { leftAlone }),
    ...(hidden > 0 && { hiddenRows: true }),
    ...(layout.mode === "crossPartition" && { onlyOn: "flink" }),
  };
  // Flink takes no partitions for postponed buckets, and finds those with new files by itself.
  const partitions = partitioned && layout.mode !== "postponed" ? chosen.worst : undefined;
  return { plan: { need, work: { task: "compact", ...(partitions && { partitions }) } }, changesAt };
}
