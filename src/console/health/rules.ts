import { partitionName } from "../../client/names.ts";
import { bytes, count, counted, type Int64, isKnown, span } from "../../expression/quantities.ts";
import type { Options, Partition, Snapshot } from "../../generated/types.ts";
import { call, type Fix, type TableName } from "./calls.ts";

type Commit = Pick<Snapshot, "id" | "timeMillis">;

interface Reader {
  readonly consumerId: string;
  readonly nextSnapshot: Int64;
  /** Null if that snapshot has expired, or is yet to come. */
  readonly unread: Commit | null;
}

export interface Evidence {
  readonly name: TableName;
  readonly options: Options;
  readonly now: number;
  readonly latest: Commit;
  readonly earliest: Commit | null;
  /** An unpartitioned table has one, with an empty spec. */
  readonly partitions: readonly Pick<
    Partition,
    "spec" | "recordCount" | "fileSizeInBytes" | "fileCount" | "totalBuckets"
  >[];
  readonly consumers: readonly Reader[];
}

export interface Hint {
  readonly title: string;
  /** The statistics that raised it. */
  readonly finding: string;
  readonly advice: string;
  readonly fix: Fix;
}

const HOUR = 3_600_000;
const SMALL_FILE_BYTES = 16 * 2 ** 20;
/** Twice the sorted runs at which writers compact by default. */
const FILES_PER_BUCKET = 10;
const SKEW_FACTOR = 10;
const SKEW_LEAST_ROWS = 100_000;
const MOST_BUCKETS = 1_024;
const STALLED_AFTER = HOUR;
/** How many expired snapshots make a pile. */
const PILE = 50;

/** By the start of a unit's name. The first match counts. */
const DURATION_UNITS = [
  ["ms", 1],
  ["milli", 1],
  ["m", 60_000],
  ["s", 1_000],
  ["h", HOUR],
  ["d", 24 * HOUR],
] as const;

/** NaN if it is not of Paimon's form, which raises no hint. */
function duration(text: string): number {
  const [, amount, unit] = /^\s*(\d+)\s*([a-z]*)\s*$/.exec(text.toLowerCase()) ?? [];
  return Number(amount) * (DURATION_UNITS.find(([start]) => unit?.startsWith(start))?.[1] ?? 1);
}

function smallFiles({ name, partitions }: Evidence): Hint[] {
  const crowded = partitions.filter(
    ({ fileCount, fileSizeInBytes, totalBuckets }) =>
      isKnown(fileSizeInBytes) &&
      fileCount >= FILES_PER_BUCKET * Math.max(1, totalBuckets) &&
      Number(fileSizeInBytes) / Number(fileCount) < SMALL_FILE_BYTES,
  );
  const [first] = crowded;
  if (!first) return [];
  const files = crowded.reduce((sum, { fileCount }) => sum + BigInt(fileCount), 0n);
  const size = crowded.reduce((sum, { fileSizeInBytes }) => sum + BigInt(fileSizeInBytes), 0n);
  const where = Object.keys(first.spec).length > 0 ? ` in ${counted(crowded.length, "partition")}` : "";
  return [
    {
      title: "Small files",
      finding: `${counted(files, "file")}${where} average ${bytes(size / files)}.`,
      advice: "Every read opens each of them. Compaction merges them; in Flink, run it in batch mode.",
      fix: call("compact", name),
    },
  ];
}

/** Only a fixed number of buckets can be too few: otherwise Paimon splits a large partition by itself. */
function skew({ name, partitions, options }: Evidence): Hint[] {
  if ((options.bucket ?? "-1") === "-1") return [];
  const loads = partitions
    .filter(({ recordCount, totalBuckets }) => recordCount > 0 && totalBuckets > 0)
    .map((partition) => ({ partition, load: Number(partition.recordCount) / partition.totalBuckets }))
    .sort((a, b) => b.load - a.load);
  const [heaviest] = loads;
  const median = loads[Math.floor(loads.length / 2)];
  if (!heaviest || !median || loads.length < 3) return [];
  const factor = heaviest.load / median.load;
  if (factor < SKEW_FACTOR || heaviest.load < SKEW_LEAST_ROWS) return [];
  const { spec, totalBuckets, recordCount } = heaviest.partition;
  // Enough to end the skew, without making buckets so small that they are not worth a task.
  const growth = Math.min(factor, (2 * heaviest.load) / SKEW_LEAST_ROWS);
  const buckets = Math.max(2 * totalBuckets, Math.min(MOST_BUCKETS, totalBuckets * 2 ** Math.ceil(Math.log2(growth))));
  const partition = Object.entries(spec)
    .map(([key, value]) => `${key}=${value}`)
    .join(",");
  return [
    {
      title: "Skewed partition",
      finding: `${partitionName(spec)} has ${counted(recordCount, "row")}, ${count(Math.round(factor))} times the median for each bucket.`,
      advice: `One task reads each bucket. Stop writing to this partition and spread it over ${buckets}; a writer must have that bucket count to write there again.`,
      fix: call("rescale", name, ["bucket_num", "bucket_num", buckets], ["`partition`", "partitions", partition]),
    },
  ];
}

export function snapshotsBehind({ nextSnapshot }: Reader, latest: Int64): bigint {
  return nextSnapshot > latest ? 0n : BigInt(latest) + 1n - BigInt(nextSnapshot);
}

export function isStalled(reader: Reader, latest: Int64, now: number): boolean {
  return (
    snapshotsBehind(reader, latest) > 0n && (!reader.unread || now - Number(reader.unread.timeMillis) > STALLED_AFTER)
  );
}

function stalledConsumers({ name, consumers, latest, now }: Evidence): Hint[] {
  return consumers
    .filter((reader) => isStalled(reader, latest.id, now))
    .map((reader) => {
      const wait = reader.unread
        ? `the oldest for ${span(now - Number(reader.unread.timeMillis))}`
        : "and the oldest has expired";
      return {
        title: "Stalled consumer",
        finding: `${reader.consumerId} has left ${counted(snapshotsBehind(reader, latest.id), "snapshot")} unread, ${wait}.`,
        advice:
          "A consumer keeps the snapshots ahead of it from expiring. Restart its job. If the job is gone for good, this deletes the consumer.",
        fix: call("reset_consumer", name, ["consumer_id", "consumerId", reader.consumerId]),
      };
    });
}

function pilingSnapshots({ name, options, latest, earliest, now }: Evidence): Hint[] {
  if (!earliest) return [];
  const kept = Number(BigInt(latest.id) - BigInt(earliest.id) + 1n);
  const age = now - Number(earliest.timeMillis);
  const retained = duration(options["snapshot.time-retained"] ?? "1 h");
  const beyond = (option: string, otherwise: number): boolean => kept - Number(options[option] ?? otherwise) >= PILE;
  const overdue = age > 2 * retained && beyond("snapshot.num-retained.min", 10);
  if (!overdue && !beyond("snapshot.num-retained.max", Number.POSITIVE_INFINITY)) return [];
  const limit = overdue ? `for ${span(retained)}` : `at most ${options["snapshot.num-retained.max"]}`;
  return [
    {
      title: "Snapshots piling up",
      finding: `${counted(kept, "snapshot")} go back ${span(age)}, though the table keeps ${overdue ? "them " : ""}${limit}.`,
      advice:
        "They keep replaced files on storage. Write-only jobs and pypaimon do not expire them, and a consumer holds back those that it has not read.",
      fix: call("expire_snapshots", name, ["max_deletes", "max_deletes", Math.min(kept, 2 ** 31 - 1)]),
    },
  ];
}

const RULES = [stalledConsumers, smallFiles, skew, pilingSnapshots];

/** A statistic that is not known raises no hint. */
export function hints(evidence: Evidence): Hint[] {
  return RULES.flatMap((rule) => rule(evidence));
}
