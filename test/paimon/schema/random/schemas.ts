import type { Dice } from "./dice.ts";
import { randomOption, withColumns } from "./options.ts";
import { COMMENTS, DEFAULTS, randomType } from "./types.ts";

const KEYED = { columns: { k: "INT" }, primaryKeys: ["k"] };
const INDEXED = { bucket: "2", "deletion-vectors.enabled": "true" };
const EVOLVING = { "row-tracking.enabled": "true", "data-evolution.enabled": "true" };

/** Tables that use a feature correctly. Random columns and options then disturb them, which reaches the narrow rules. */
const STARTING_POINTS = [
  {},
  { options: { "alter-column-null-to-not-null.disabled": "false" } },
  { options: { "disable-explicit-type-casting": "true", "alter-column-null-to-not-null.disabled": "false" } },
  { columns: { p: "STRING", q: "INT" }, partitionKeys: ["q", "p"], options: { "add-column-before-partition": "true" } },
  { columns: { k: "INT" }, options: { bucket: "2", "bucket-key": "k" } },
  { options: { "file.format": "avro" } },
  { options: { "file.format": "orc", "file-index.bloom-filter.columns": "@" } },
  { options: { "metadata.iceberg.storage": "table-location" } },
  { options: { "clustering.incremental": "true", "clustering.columns": "@" } },
  { options: { "scan.mode": "from-snapshot", "scan.snapshot-id": "1" } },
  { columns: { o: "BLOB", w: "BYTES" }, options: { ...EVOLVING, "blob-field": "o" } },
  {
    columns: { v: "VECTOR<FLOAT, 3>", f: "FLOAT ARRAY" },
    options: { ...EVOLVING, "vector-field": "v", "vector.file.format": "json" },
  },
  {
    columns: { m: { type: "MAP", key: "STRING NOT NULL", value: "INT" } },
    options: { "fields.m.map.storage-layout": "shared-shredding" },
  },
  KEYED,
  { ...KEYED, options: { bucket: "3", "bucket-key": "k", "sequence.field": "@", "ignore-delete": "true" } },
  { ...KEYED, options: { "merge-engine": "first-row" } },
  { ...KEYED, options: { "merge-engine": "aggregation", "fields.@.aggregate-function": "max" } },
  { ...KEYED, options: { "changelog-producer": "lookup", "primary-key.nullable": "true" } },
  { ...KEYED, options: { "sequence.snapshot-ordering": "true", "write-only": "true" } },
  { ...KEYED, options: { ...INDEXED, "pk-clustering-override": "true", "clustering.columns": "@" } },
  { ...KEYED, options: { ...INDEXED, "pk-btree.index.columns": "@" } },
  { ...KEYED, columns: { k: "INT", s: "STRING" }, options: { ...INDEXED, "pk-full-text.index.columns": "s" } },
  {
    ...KEYED,
    columns: { k: "INT", v: "VECTOR<FLOAT, 3>" },
    options: { ...INDEXED, "pk-vector.index.columns": "v", "fields.v.pk-vector.index.type": "ivf-flat" },
  },
  {
    ...KEYED,
    columns: { k: "INT", g: "BIGINT", n: "INT" },
    options: { "merge-engine": "partial-update", "fields.g.sequence-group": "n", "fields.n.aggregate-function": "sum" },
  },
  {
    ...KEYED,
    columns: { k: "INT", g: "BIGINT", o: "BLOB" },
    options: { "merge-engine": "partial-update", "fields.g.sequence-group": "o" },
  },
  { columns: { k: "INT", p: "DATE" }, primaryKeys: ["k"], partitionKeys: ["p"] },
  {
    columns: { k: "INT", p: "STRING", g: "BIGINT" },
    primaryKeys: ["k", "p"],
    partitionKeys: ["p"],
    options: {
      "chain-table.enabled": "true",
      bucket: "1",
      "sequence.field": "g",
      "partition.timestamp-pattern": "$p",
      "partition.timestamp-formatter": "yyyyMMdd",
      "scan.fallback-delta-branch": "old",
    },
  },
];

export const COLUMN_NAMES = ["a", "b", "c", "d", "e"];
export const ODD_NAMES = ["A", "a.b", "__proto__", "rowkind", "_KEY_a", "_ROW_ID", " ", "a"];

export function randomSchema(dice: Dice) {
  const start = dice.pick(STARTING_POINTS);
  let ids = dice.chance(10) ? 100 : 0;
  const nextId = () => ids++;
  const own = Object.entries(start.columns ?? {}).map(([name, type]) => ({ id: nextId(), name, type }));
  const extra = dice.some(COLUMN_NAMES, 1, 4).map((name) => ({
    id: dice.chance(1) ? 0 : nextId(),
    name: dice.chance(2) ? dice.pick(ODD_NAMES) : name,
    type: randomType(dice, nextId),
    ...(dice.chance(6) && { description: dice.pick(COMMENTS) }),
    ...(dice.chance(4) && { defaultValue: dice.pick(DEFAULTS.slice(0, 8)) }),
  }));
  const fields = dice.some([...own, ...extra], 99, 99);
  const names = fields.map((field) => field.name);
  const options = [
    ...Object.entries(start.options ?? {}).map((entry) => entry.map((text) => withColumns(dice, text, names))),
    ...Array.from({ length: dice.pick([0, 0, 1, 1, 2, 3]) }, () => randomOption(dice, names)),
  ];
  const keys = (usual: string[] = []) => (dice.chance(8) ? dice.some([...names, "missing"], 0, 2) : usual);
  return {
    fields,
    partitionKeys: keys(start.partitionKeys),
    primaryKeys: keys(start.primaryKeys),
    options: Object.fromEntries(options),
    ...(dice.chance(30) && { comment: "A table" }),
  };
}
