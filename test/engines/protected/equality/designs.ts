import { backticked } from "../../../../src/expression/quoting.ts";
import type { Random } from "../../../simulation/random.ts";
import { ENGINES } from "../scene.ts";
import { namesFor, PARTITION_TYPES, typesFor } from "./columns.ts";
import { filter, MASKS, NOT_RESTRICTED, PLANTED } from "./rules.ts";

const VECTORS = { "deletion-vectors.enabled": "true" };

const KINDS = [
  { kind: "append", keyed: false, deletes: true, options: { "compaction.min.file-num": "2" } },
  { kind: "append with deletion vectors", keyed: false, deletes: true, options: VECTORS },
  { kind: "deduplicate", keyed: true, deletes: true, options: {} },
  { kind: "deduplicate with deletion vectors", keyed: true, deletes: true, options: VECTORS },
  {
    kind: "partial-update",
    keyed: true,
    deletes: true,
    options: { "merge-engine": "partial-update", "partial-update.remove-record-on-delete": "true" },
  },
  {
    kind: "aggregation",
    keyed: true,
    deletes: false,
    options: { "merge-engine": "aggregation", "fields.score.aggregate-function": "sum" },
  },
  { kind: "first-row", keyed: true, deletes: false, options: { "merge-engine": "first-row" } },
];

/** This many seeds have each kind on both engines, with partitions on one of them. The next as many swap the engines. */
export const CYCLE = KINDS.length * ENGINES.length;

export function outlineOf(seed: number) {
  const [kind, engine] = [KINDS[seed % KINDS.length], ENGINES[seed % ENGINES.length]];
  return { ...kind, seed, engine, isPartitioned: [0, 3].includes(Math.floor((seed - 1) / KINDS.length) % 4) };
}

export function shuffled(random: Random, items) {
  return items
    .map((item) => [random.next(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

export function randomDesign(random: Random, outline) {
  const { keyed, isPartitioned } = outline;
  // Spark deletes from append tables, and compacts them.
  const writer = keyed ? outline.engine : "spark";
  const [types, names] = [typesFor(writer), shuffled(random, namesFor(writer))];
  // A writer that looks keys up puts the partition's values in the name of a local file, where a slash fails.
  const looksUp = keyed && (outline.kind === "first-row" || outline.options === VECTORS);
  const writable = (value) => (looksUp && typeof value === "string" ? value.replace("/", "-") : value);
  const partitions = Array.from({ length: isPartitioned ? random.pick([1, 1, 2]) : 0 }, () => {
    const { type, values } = random.chance(0.3) ? PARTITION_TYPES[0] : random.pick(PARTITION_TYPES);
    // A partition key is part of the primary key, which cannot be null.
    return {
      name: names.pop(),
      type,
      values: [...shuffled(random, values).slice(0, 4).map(writable), ...(keyed ? [] : [null])],
    };
  });
  const extras = Array.from({ length: 2 }, () => ({ name: names.pop(), ...random.pick(types) }));
  const plain = Object.entries({
    id: "INT",
    region: "STRING",
    score: "INT",
    secret: "STRING",
    note: "STRING",
    n: "INT",
  });
  const partitionKeys = partitions.map(({ name }) => name);
  return {
    fields: shuffled(random, [...plain.map(([name, type]) => ({ name, type })), ...partitions, ...extras]),
    partitionKeys,
    primaryKeys: keyed ? ["id", ...partitionKeys] : [],
    options: { ...outline.options, ...(keyed && { bucket: random.pick(["1", "2", "-1"]) }) },
    partitions,
    extras,
    types,
  };
}

/** An id always has the same partition, so that later rows replace or merge with earlier ones. */
export function randomRow(random: Random, { partitions, extras }, id: number) {
  const region = random.pick(["eu", "eu", "eu", "us", "us", "restricted", null]);
  const orNull = (value) => (random.chance(0.2) ? null : value);
  return {
    id,
    region,
    score: orNull(random.between(0, 99)),
    secret: `${PLANTED} ${id}`,
    note: region === "restricted" ? `${PLANTED} note` : `note ${random.between(0, 999)}`,
    n: orNull(random.between(0, 9)),
    ...Object.fromEntries(partitions.map(({ name, values }, at) => [name, values[(id >> (2 * at)) % values.length]])),
    ...Object.fromEntries(extras.map(({ name, values }) => [name, orNull(random.pick(values))])),
  };
}

/** Whatever else they do, they keep the planted values from the reader. */
export function randomUserRules(random: Random, { partitions, primaryKeys }) {
  const filters = [
    NOT_RESTRICTED,
    filter("region = 'eu' OR region IS NULL", ({ region }) => region === "eu" || region === null),
    filter("region IN ('eu', 'us') AND id > 2", ({ region, id }) => ["eu", "us"].includes(region) && id > 2),
    ...partitions.map(({ name }) =>
      filter(
        `${NOT_RESTRICTED.sql} AND ${backticked(name)} IS NOT NULL`,
        (row) => NOT_RESTRICTED.passes(row) && row[name] !== null,
      ),
    ),
  ];
  const waysFor = (type: string) => [
    ...(type === "STRING" ? ["plain", "substring", "substring", "constant"] : ["plain", "plain", "plain", "plain"]),
    ...(primaryKeys.length > 0 ? ["hidden"] : ["hidden", "null"]),
  ];
  const treatments = [
    ["secret", random.pick(["hidden", ...Object.keys(MASKS)])],
    ["region", random.pick(["plain", "plain", "hidden", "substring"])],
    ...partitions.map(({ name, type }) => [name, random.pick(waysFor(type))]),
  ];
  return {
    filter: random.pick(filters),
    masks: treatments.filter(([, how]) => how in MASKS).map(([name, how]) => MASKS[how](name)),
    hidden: treatments.filter(([, how]) => how === "hidden").map(([name]) => name),
  };
}

export function randomRoleRules(random: Random) {
  const least = random.between(5, 40);
  return {
    filter: filter(`score >= ${least}`, ({ score }) => score !== null && score >= least),
    masks: random.chance(0.5) ? [MASKS.substring("note")] : [],
    hidden: random.chance(0.5) ? ["score"] : [],
  };
}
