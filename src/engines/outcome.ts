import type { Work } from "./work.ts";

/** What an engine says that it removed. A compaction reports nothing. */
export interface Outcome {
  /** Snapshots, partitions or tags. */
  readonly count?: number;
  readonly files?: number;
  readonly bytes?: number;
}

const NOTHING_EXPIRED = "No expired partitions.";

export function outcomeOf(work: Work, rows: readonly (readonly string[])[]): Outcome {
  // Flink gives files and bytes as two rows, and Spark as two columns.
  const cells = rows.flat();
  const [first, second] = cells.map((cell) => (/^\d+$/.test(cell) ? Number(cell) : undefined));
  switch (work.task) {
    case "compact":
    case "compactManifests":
      return {};
    case "expireSnapshots":
      return first === undefined ? {} : { count: first };
    case "expirePartitions":
      return { count: cells.filter((cell) => cell !== NOTHING_EXPIRED).length };
    case "expireTags":
      return { count: work.tags.length };
    case "removeOrphans":
      return first === undefined || second === undefined ? {} : { files: first, bytes: second };
  }
}
