import { MAX_READ_BYTES } from "./store.ts";

const KIB = 1024;
const MIB = 1024 * KIB;

export interface FileLimit {
  /** A larger file is never read. */
  readonly most: number;
  /**
   * A larger file is read only when there is room for it. Without this, `most` is so far above any valid file that a
   * larger one is simply damaged.
   */
  readonly usual?: number;
}

/** It holds what a request's body of 32 MiB can, which grows when it is decoded and written again. */
const SNAPSHOT = { usual: 256 * KIB, most: 128 * MIB };

/** Clients write most of the files that the server reads, and none of them may exhaust its memory. */
export const FILE_LIMITS = {
  hint: { most: KIB },
  /** The server's own notes in a table or a warehouse. */
  mark: { most: 16 * KIB },
  consumer: { most: 64 * KIB },
  /** It has a line for each branch. */
  dropMark: { usual: 256 * KIB, most: 16 * MIB },
  snapshot: SNAPSHOT,
  changelog: SNAPSHOT,
  tag: SNAPSHOT,
  /** It can grow with each alteration, so the size of one request does not bound it. */
  schema: { usual: 256 * KIB, most: MAX_READ_BYTES },
  manifestList: { usual: 4 * MIB, most: 64 * MIB },
  /** Paimon aims at 8 MB, but an option sets that, and an index manifest is never split. */
  manifest: { usual: 16 * MIB, most: MAX_READ_BYTES },
  /** Such as an index file, or the metadata for Iceberg's readers. */
  other: { usual: 16 * MIB, most: MAX_READ_BYTES },
} as const satisfies Record<string, FileLimit>;

export type FileKind = keyof typeof FILE_LIMITS;

const PATHS: readonly (readonly [start: RegExp, kind: FileKind])[] = [
  [/^snapshot\/snapshot-/, "snapshot"],
  [/^(?:snapshot|changelog)\/(?:EARLIEST|LATEST)$/, "hint"],
  [/^schema\/schema-/, "schema"],
  [/^tag\//, "tag"],
  [/^consumer\//, "consumer"],
  [/^changelog\/changelog-/, "changelog"],
  [/^manifest\/manifest-list-/, "manifestList"],
  [/^manifest\//, "manifest"],
  [/^\.lakeward-change/, "mark"],
  [/^\.lakeward-dropped-/, "dropMark"],
];

/** @param path Relative to a table's directory. */
export function kindAt(path: string): FileKind {
  const inBranch = path.replace(/^branch\/[^/]+\//, "");
  return PATHS.find(([start]) => start.test(inBranch))?.[1] ?? "other";
}
