import type { StoredSchema } from "../paimon/schema/table-schema.ts";

const CENTURY = "36500d";

/** A commit normally goes on to expire snapshots, partitions, tags and consumers, and to make tags. Not with these. */
const NO_CHORES = [
  "snapshot.expire.limit=0",
  `partition.expiration-check-interval=${CENTURY}`,
  "partition.expiration-max-num=0",
  "end-input.check-partition-expire=false",
  "partition.end-input-to-done=false",
  "tag.automatic-creation=none",
  "tag.time-expire-enabled=false",
];

/** Whether some reader of a primary-key table sees only what a full compaction has written. */
function awaitsFullCompaction({ options }: StoredSchema): boolean {
  return (
    options["changelog-producer"]?.toLowerCase() === "full-compaction" ||
    options["full-compaction.delta-commits"] !== undefined ||
    (options["metadata.iceberg.storage"]?.toLowerCase() ?? "disabled") !== "disabled"
  );
}

/**
 * How `compact` is called. The options last for the call, and are not stored.
 *
 * A full compaction of a primary-key table rewrites every file that a new key overlaps, however large. A minor one that
 * is made to empty level 0 merges all the new files, and the older runs only when they are of like size. On append
 * tables the procedure's own choice spares large files already.
 */
export function compactionArguments(schema: StoredSchema): (readonly [string, string])[] {
  const isMinor = schema.primaryKeys.length > 0 && !awaitsFullCompaction(schema);
  const options = [
    ...NO_CHORES,
    ...(schema.options["consumer.expiration-time"] === undefined ? [] : [`consumer.expiration-time=${CENTURY}`]),
    ...(isMinor ? ["compaction.force-up-level-0=true"] : []),
  ];
  return [...(isMinor ? [["compact_strategy", "minor"] as const] : []), ["options", options.join(",")]];
}
