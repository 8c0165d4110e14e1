// The table options that Paimon 2.1.0 reads as something other than text. Any other key is stored unchecked.

const BOOLEANS = `
  add-column-before-partition aggregation.remove-record-on-delete alter-column-null-to-not-null.disabled
  async-file-write auto-create blob-as-descriptor blob-compaction.enabled blob-view.resolve.enabled
  blob-write-null-on-fetch-failure blob-write-null-on-missing-file blob.split-by-file-size bucket-append-ordered
  chain-table.enabled chain-table.split.key-range-enabled chain-table.streaming.merge-snapshot
  changelog-producer.ignore-delete changelog-producer.ignore-update-before changelog-producer.row-deduplicate
  clustering.incremental clustering.incremental.optimize-write commit.discard-duplicate-files commit.force-compact
  commit.force-create-snapshot commit.strict-mode.enabled compaction.force-rewrite-all-files
  compaction.force-up-level-0 compaction.skip-expired-partitions consumer.changelog-only consumer.ignore-progress
  data-evolution.compaction.rewrite-row-ids data-evolution.compaction.split-large-files data-evolution.enabled
  data-evolution.merge-into.file-pruning data-evolution.merge-into.source-persist data-evolution.nested-field.enabled
  data-evolution.row-sidecar.enabled data-evolution.write-cols-optimization.enabled data-file.thin-mode
  delete.force-produce-changelog deletion-vectors.bitmap64 deletion-vectors.enabled deletion-vectors.merge-on-read
  deletion-vectors.modifiable disable-explicit-type-casting dynamic-partition-overwrite
  end-input.check-partition-expire file-index.read.enabled file.suffix.include.compression force-lookup
  format-table.partition-path-only-value global-index.enabled global-index.filter.refine-from-data
  global-index.query-in-reader.enabled ignore-delete ignore-update-before incremental-between-tag-to-snapshot
  index-file-in-data-file-dir key-value.sequence_number.enabled lookup-wait lookup.blob-as-descriptor
  lookup.cache.bloom.filter.enabled lookup.remote-file.enabled manifest-sort.enabled manifest.delete-file-drop-stats
  manifest.merge-optimize.enabled manifest.merge.skip-on-write-only manifest.sidecar.enabled
  metadata.iceberg.delete-after-commit.enabled metadata.iceberg.glue.skip-archive
  metadata.iceberg.hive-skip-update-stats metadata.iceberg.manifest-legacy-version metadata.stats-dense-store
  metastore.partitioned-table overwrite-upgrade partial-update.remove-record-on-delete partition.end-input-to-done
  partition.legacy-name partition.timestamp-format.strict pk-clustering-override postpone.batch-write-fixed-bucket
  postpone.merge-on-read primary-key.nullable query-auth.enabled row-tracking.enabled
  row-tracking.partition-group-on-commit scan.fallback-branch.read-fail-fast scan.ignore-corrupt-files
  scan.ignore-lost-files scan.plan-sort-partition sequence.snapshot-ordering snapshot.clean-empty-directories
  snapshot.ignore-empty-commit streaming-read-append-overwrite streaming-read-overwrite
  table-read.sequence-number.enabled tag.automatic-completion tag.create-success-file tag.time-expire-enabled
  variant.inferShreddingSchema vector-search.distribute.enabled visibility-callback.enabled write-buffer-for-append
  write-buffer-spillable write-only`;

const INTEGERS = `
  bucket changelog.num-retained.max changelog.num-retained.min clustering.history-partition.limit commit.max-retries
  compaction.file-num-limit compaction.max-size-amplification-percent compaction.min.file-num compaction.offpeak-ratio
  compaction.offpeak.end.hour compaction.offpeak.start.hour compaction.size-ratio
  cross-partition-upsert.bootstrap-parallelism dynamic-bucket.assigner-parallelism dynamic-bucket.initial-buckets
  dynamic-bucket.max-buckets file-operation.thread-num file.compression.zstd-level
  format-table.commit.cleanup-thread-num format-table.commit.publish-thread-num format-table.scan.list-parallelism
  full-compaction.delta-commits global-index.build.max-parallelism global-index.build.max-shard
  global-index.thread-num local-sort.max-num-file-handles lookup-compact.max-interval lookup.merge-records-threshold
  lookup.remote-file.level-threshold manifest.merge-min-count metadata.iceberg.compaction.max.file-num
  metadata.iceberg.compaction.min.file-num metadata.iceberg.format-version metadata.iceberg.previous-versions-max
  metadata.iceberg.unknown-host-retry.max-retries metadata.stats-keep-first-n-columns num-levels
  num-sorted-run.compaction-trigger num-sorted-run.stop-trigger partition.expiration-batch-size
  partition.expiration-max-num postpone.batch-write-fixed-bucket.max-parallelism
  postpone.batch-write-fixed-bucket.rescale-load-factor postpone.default-bucket-num read.batch-size scan.bucket
  scan.manifest.parallelism scan.max-splits-per-task snapshot.expire.limit snapshot.num-retained.max
  snapshot.num-retained.min sort-compaction.local-sample.magnification sort-spill-threshold
  spill-compression.zstd-level tag.num-retained-max variant.shredding.adaptive.maxInferBufferRow
  variant.shredding.maxInferBufferRow variant.shredding.maxSchemaDepth variant.shredding.maxSchemaWidth
  vector-search.lateral-join.batch-size write-max-writers-to-spill write.batch-size zorder.var-length-contribution`;

const LONGS = `
  commit.last-safe-snapshot commit.strict-mode.last-safe-snapshot data-evolution.reassign.skip-contiguous-row-count
  data-evolution.row-sidecar.max-selected-rows dynamic-bucket.target-row-num global-index.row-count-per-shard
  lookup.cache-rows metadata.iceberg.unknown-host-retry.initial-delay-ms postpone.target-row-num-per-bucket
  scan.bounded.watermark scan.creation-time-millis scan.file-creation-time-millis scan.snapshot-id
  scan.timestamp-millis scan.watermark target-file-row-num`;

const FRACTIONS = `
  compaction.delete-ratio-threshold compaction.small-file-ratio data-evolution.compaction.large-file-ratio
  data-evolution.row-sidecar.max-selection-ratio lookup.cache.bloom.filter.fpp lookup.cache.high-priority-pool-ratio
  lookup.hash-load-factor variant.shredding.adaptive.retentionRatio variant.shredding.minFieldCardinalityRatio`;

const DURATIONS = `
  changelog.time-retained clustering.history-partition.idle-to-full-sort commit.max-retry-wait commit.min-retry-wait
  commit.timeout compaction.optimization-interval consumer.expiration-time continuous.discovery-interval
  cross-partition-upsert.index-ttl lookup.cache-file-retention lookup.continuous.discovery-interval
  partition.expiration-check-interval partition.expiration-time partition.idle-time-to-report-statistic
  record-level.expire-time scan.plan-auto-tag-for-read.time-retained snapshot.time-retained
  snapshot.watermark-idle-timeout streaming.read.snapshot.delay tag.creation-delay tag.creation-period-duration
  tag.default-time-retained visibility-callback.check-interval visibility-callback.timeout`;

const SIZES = `
  blob.copy-buffer-size blob.target-file-size cache-page-size compaction.incremental-size-threshold
  compaction.total-size-threshold data-evolution.row-id-conflict-rewrite.max-size
  deletion-vector.index-file.target-size file-index.in-manifest-threshold file-reader-async-threshold file.block-size
  local-kv-db.block-size local-merge-buffer-size lookup.cache-max-disk-size lookup.cache-max-memory-size
  lookup.merge-buffer-size manifest-sort.max-rewrite-size manifest.full-compaction-threshold-size
  manifest.target-file-size page-size postpone.target-size-per-bucket sort-spill-buffer-size
  source.split.open-file-cost source.split.target-size target-file-size vector.target-file-size write-buffer-size
  write-buffer-spill.max-disk-size write.batch-memory`;

const LEVEL_MAPS = `
  file.compression.per.level file.format.per.level metadata.stats-mode.per.level`;

export const TYPED_OPTIONS = {
  boolean: BOOLEANS,
  integer: INTEGERS,
  long: LONGS,
  fraction: FRACTIONS,
  duration: DURATIONS,
  size: SIZES,
  levelMap: LEVEL_MAPS,
} as const;

export const OPTION_CHOICES: Readonly<Record<string, readonly string[]>> = {
  "batch-scan-mode": ["none", "compact"],
  "bucket-function.type": ["default", "mod", "hive"],
  "changelog-producer": ["none", "input", "full-compaction", "lookup"],
  "clustering.incremental.mode": ["global-sort", "local-sort"],
  "consumer.mode": ["exactly-once", "at-least-once"],
  "continuous-compaction.initial-scan-mode": ["earliest", "latest"],
  "data-file.external-paths.strategy": ["none", "specific-fs", "round-robin", "entropy-inject", "weight-robin"],
  "format-table.implementation": ["paimon", "engine"],
  "full-text-index.search-mode": ["fast", "full", "detail"],
  "global-index.column-update-action": ["throw_error", "drop_partition_index", "ignore"],
  "global-index.search-mode": ["fast", "full", "detail"],
  "incremental-between-scan-mode": ["auto", "delta", "changelog", "diff"],
  "lookup-compact": ["radical", "gentle"],
  "materialized-table.interval-freshness.time-unit": ["second", "minute", "hour", "day"],
  "materialized-table.logical-refresh-mode": ["continuous", "full", "automatic"],
  "materialized-table.refresh-mode": ["continuous", "full", "automatic"],
  "materialized-table.refresh-status": ["initializing", "activated", "suspended"],
  "merge-engine": ["deduplicate", "partial-update", "aggregation", "first-row"],
  "metadata.iceberg.storage": ["disabled", "table-location", "hadoop-catalog", "hive-catalog", "rest-catalog"],
  "metadata.iceberg.storage-location": ["table-location", "catalog-location"],
  "metastore.tag-to-partition.preview": ["none", "process-time", "watermark", "batch"],
  "partition.sink-strategy": ["none", "hash", "partition_dynamic"],
  "scalar-index.search-mode": ["fast", "full", "detail"],
  "scan.mode": [
    "default",
    "latest-full",
    "full",
    "latest",
    "latest-delta",
    "compacted-full",
    "from-timestamp",
    "from-creation-timestamp",
    "from-file-creation-time",
    "from-snapshot",
    "from-snapshot-full",
    "incremental",
  ],
  "sequence.field.sort-order": ["ascending", "descending"],
  "snapshot.expire.execution-mode": ["sync", "async"],
  "sort-compaction.range-strategy": ["size", "quantity"],
  "sort-engine": ["min-heap", "loser-tree"],
  "stream-scan-mode": ["none", "compact-bucket-table", "file-monitor"],
  "tag.automatic-creation": ["none", "process-time", "watermark", "batch"],
  "tag.creation-period": ["daily", "hourly", "two-hours"],
  "tag.period-formatter": ["with_dashes", "without_dashes", "without_dashes_and_spaces"],
  "variant.shredding.inferenceMode": ["per-file", "adaptive"],
  "vector-index.search-mode": ["fast", "full", "detail"],
  "write.sequence-number-init-mode": ["scan", "snapshot"],
};

/** Former names, which Java reads when the current one is absent. */
export const FORMER_KEYS: ReadonlyMap<string, readonly string[]> = new Map([
  ["blob-descriptor-field", ["blob.stored-descriptor-fields"]],
  ["clustering.columns", ["sink.clustering.by-columns"]],
  ["file-operation.thread-num", ["delete-file.thread-num"]],
  ["ignore-delete", ["first-row.ignore-delete", "deduplicate.ignore-delete", "partial-update.ignore-delete"]],
  ["lookup-wait", ["changelog-producer.lookup-wait"]],
  ["scan.mode", ["log.scan"]],
  ["scan.timestamp-millis", ["log.scan.timestamp-millis"]],
  ["snapshot.clean-empty-directories", ["snapshot.expire.clean-empty-directories"]],
  ["write-only", ["write.compaction-skip"]],
  ["write.batch-size", ["orc.write.batch-size"]],
]);
