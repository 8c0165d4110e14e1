import type { PartitionBuckets } from "../../paimon/manifest/index.ts";
import { CROWDED_PER_BUCKET, type Crowding, PARTITIONS_PER_JOB, type Tally } from "./crowding.ts";
import type { Layout } from "./layout.ts";

/** A partition with hidden files is crowded, however few they are. */
function crowdingOf(all: readonly PartitionBuckets[], layout: Layout): Crowding {
  const counted = all
    .map(({ spec, buckets, postponed, levelZero, bytes, records }) => {
      const used = [...buckets.values()].filter((files) => files > 0);
      const files = used.reduce((sum, some) => sum + some, postponed);
      const hidden = (layout.hides.levelZero ? levelZero : 0) + (layout.hides.postponed ? postponed : 0);
      const large = Math.floor(Math.max(bytes / layout.bytesPerFile, records / layout.rowsPerFile));
      // A job merges the new files, and may leave the older runs as they are.
      const extra =
        layout.mode === "postponed" ? postponed + levelZero : Math.min(levelZero, files - used.length - large);
      const crowded = hidden > 0 || extra >= CROWDED_PER_BUCKET * Math.max(1, used.length);
      return { spec, files, bytes, hidden, crowded, surplus: Math.max(hidden, extra) };
    })
    .filter(({ surplus }) => surplus > 0)
    .sort((a, b) => b.hidden - a.hidden || b.surplus - a.surplus);
  const total = (some: typeof counted, of: "files" | "bytes" | "surplus" | "hidden"): number =>
    some.reduce((sum, partition) => sum + partition[of], 0);
  const tallyOf = (isCrowded: boolean): Tally => {
    const some = counted.filter(({ crowded }) => crowded === isCrowded);
    return {
      partitions: some.length,
      files: total(some, "files"),
      bytes: total(some, "bytes"),
      surplus: total(some, "surplus"),
      worst: some.slice(0, PARTITIONS_PER_JOB).map(({ spec }) => spec),
    };
  };
  return { crowded: tallyOf(true), untidy: tallyOf(false), hidden: total(counted, "hidden") };
}

/** From the manifests of a table with a primary key. One partition that awaits a rescale would fail a whole job. */
export function crowdingFromBuckets(all: readonly PartitionBuckets[], layout: Layout): Crowding {
  const scaled = all.filter(({ unscaled }) => unscaled === 0);
  const others = all.filter(({ unscaled }) => unscaled !== 0);
  return { ...crowdingOf(scaled, layout), unscaled: crowdingOf(others, layout).crowded };
}
