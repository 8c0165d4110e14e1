import type { Dice } from "./dice.ts";

/** In a key or a value, each `@` stands for a random column. */
const OPTIONS: Record<string, string[]> = {
  bucket: ["-3", "-2", "-1", "0", "1", "4", "+2", "abc"],
  "bucket-key": ["@", "@,@", "@, @", "", "@,"],
  "primary-key": ["@", "@, @", ""],
  partition: ["@", " @ ,@", ""],
  type: ["table", "TABLE", "materialized-table", "nope"],
  "merge-engine": ["deduplicate", "partial-update", "Aggregation", "first-row", "nope"],
  "changelog-producer": ["none", "input", "lookup", "FULL-COMPACTION"],
  "full-compaction.delta-commits": ["3"],
  "sequence.field": ["@", "@, @", "", "@,"],
  "rowkind.field": ["@"],
  "record-level.time-field": ["@"],
  "record-level.expire-time": ["1 d"],
  "fields.@.aggregate-function": [
    "sum",
    "last_value",
    "last_non_null_value",
    "first_not_null_value",
    "listagg",
    "collect",
    "nope",
  ],
  "fields.@.pk-btree.index.options": ['{"block-size": "32 kb"}', "[1]", "nope"],
  "fields.v.pk-vector.index.options": ['{"nlist": 4}', "nope"],
  "changelog-producer.row-deduplicate-ignore-fields": ["@"],
  "fields.default-aggregate-function": ["max", "last_non_null_value", "SUM"],
  "fields.@.ignore-retract": ["true"],
  "fields.@.sequence-group": ["@", "@,@"],
  "fields.@,@.sequence-group": ["@"],
  "fields.@.nested-key": ["x"],
  "fields.@.x.stats-mode": ["none"],
  "fields.@.map.storage-layout": ["default", "shared-shredding", "nope"],
  "fields.m.map.shared-shredding.max-columns": ["0", "8"],
  "fields.m.map.shared-shredding.column-placement-policy": ["PLAIN", "nope"],
  "fields.v.pk-vector.distance.metric": ["Inner-Product", "nope"],
  fieldset: ["1"],
  "partial-update.remove-record-on-sequence-group": ["@"],
  "file.format": ["parquet", "ORC", "avro", "csv", "json", "text", "row", "nope"],
  "file.format.per.level": ["0:avro", "0:parquet, 5:ORC", "x:orc", "avro", ""],
  "file.format.per.level.0": ["avro", "parquet"],
  "changelog-file.format": ["avro", "parquet"],
  "file.compression": ["snappy", "LZ4"],
  "file.compression.per.level": ["0:lz4", "0:gzip"],
  "vector.file.format": ["json", "orc", "nope"],
  "vector-field": ["@", ""],
  "blob-field": ["@", "@, @"],
  "blob-descriptor-field": ["@"],
  "blob.stored-descriptor-fields": ["@"],
  "blob-view-field": ["@"],
  "video-frame-field": ["@"],
  "data-file.external-paths": ["file:///elsewhere"],
  "snapshot.num-retained.min": ["0", "1", "20"],
  "snapshot.num-retained.max": ["5", "50"],
  "changelog.num-retained.min": ["0", "30"],
  "changelog.num-retained.max": ["5", "100"],
  "snapshot.time-retained": ["1 h", "90min", "1 week", "-1 s"],
  "target-file-size": ["128 MB", "1.5 gb"],
  "target-file-row-num": ["0", "1000"],
  "scan.mode": [
    "default",
    "full",
    "latest",
    "latest-delta",
    "from-timestamp",
    "from-snapshot",
    "from-snapshot-full",
    "from-file-creation-time",
    "incremental",
  ],
  "log.scan": ["from-timestamp"],
  "scan.timestamp-millis": ["1"],
  "scan.timestamp": ["2024-01-01 00:00:00"],
  "scan.snapshot-id": ["1"],
  "scan.tag-name": ["t"],
  "scan.watermark": ["1"],
  "scan.version": ["1"],
  "scan.file-creation-time-millis": ["1"],
  "scan.creation-time-millis": ["1"],
  "incremental-between": ["1,2"],
  "incremental-to-auto-tag": ["2024-01-01"],
  "scan.fallback-branch": ["old", "main", "gone", " "],
  "scan.primary-branch": ["old", "gone"],
  "scan.fallback-snapshot-branch": ["old", "gone"],
  "chain-table.chain-partition-keys": ["@", "p", " "],
  "partition.expiration-time": ["7 d"],
  "partition.expiration-strategy": ["update-time"],
  "file-index.bloom-filter.columns": ["@", "@, @", "@[k]", ""],
  "file-index.bitmap.columns": ["@", "@[k]"],
  "file-index.bsi.columns": ["@"],
  "file-index.range-bitmap.columns": ["@"],
  "file-index.nope.columns": ["@"],
  "file-index.bloom-filter.@.fpp": ["0.1"],
  "pk-btree.index.columns": ["@", "@, @", ""],
  "pk-bitmap.index.columns": ["@"],
  "pk-multivalue.index.columns": ["@"],
  "pk-fm.index.columns": ["@"],
  "pk-full-text.index.columns": ["@", "@,@"],
  "pk-vector.index.columns": ["@"],
  "clustering.columns": ["@", ""],
  "sink.clustering.by-columns": ["@"],
  "manifest-sort.partition-field": ["@"],
  "metadata.iceberg.storage": ["disabled", "table-location", "rest-catalog"],
  "metadata.iceberg.format-version": ["2", "3"],
  "variant.shredding.inferenceMode": ["adaptive"],
  "variant.shredding.minFieldCardinalityRatio": ["0.01", "1.5", "0.5"],
  "variant.shredding.maxInferBufferRow": ["0"],
  "parquet.enable.dictionary": ["false"],
  "schema.watermark.0.rowtime": ["@"],
  "sink.parallelism": ["2"],
  constructor: ["text"],
};

const SWITCHES =
  `add-column-before-partition alter-column-null-to-not-null.disabled auto-create bucket-append-ordered chain-table.enabled
  changelog-producer.row-deduplicate
  clustering.incremental data-evolution.enabled data-evolution.nested-field.enabled deletion-vectors.enabled deletion-vectors.merge-on-read
  deletion-vectors.modifiable disable-explicit-type-casting force-lookup ignore-delete ignore-update-before manifest-sort.enabled
  partial-update.ignore-delete partial-update.remove-record-on-delete pk-clustering-override primary-key.nullable query-auth.enabled
  row-tracking.enabled sequence.snapshot-ordering streaming-read-overwrite table-read.sequence-number.enabled write-only`.split(
    /\s+/,
  );

export function withColumns(dice: Dice, text: string, columns: readonly string[]): string {
  return text.replaceAll("@", () => (dice.chance(4) ? "missing" : dice.pick(columns)));
}

export function randomOption(dice: Dice, columns: readonly string[]): [string, string] {
  if (dice.chance(30))
    return [dice.pick(SWITCHES), dice.pick(["true", "true", "TRUE", "false", dice.chance(20) ? "yes" : "true"])];
  const [key, values] = dice.pick(Object.entries(OPTIONS));
  return [withColumns(dice, key, columns), withColumns(dice, dice.pick(values), columns)];
}

/** Another value for an option that the table has. */
export function otherValue(dice: Dice, key: string, columns: readonly string[]): string {
  return withColumns(dice, dice.pick(Object.hasOwn(OPTIONS, key) ? OPTIONS[key] : ["true", "false"]), columns);
}
