import { eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { branches, partitions } from "../../db/schema/tables.ts";
import type { PartitionSpec } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { Layout } from "./layout.ts";
import type { Subject } from "./subject.ts";

/** Paimon's own writers compact a bucket at five files, which is this many too many. */
export const CROWDED_PER_BUCKET = 4;
export const PARTITIONS_PER_JOB = 100;

/** Some partitions, taken together. An unpartitioned table is one. */
export interface Tally {
  readonly partitions: number;
  readonly files: number;
  readonly bytes: number;
  /** The files that compaction would do away with. */
  readonly surplus: number;
  /** Those with most surplus, as many as one job takes. */
  readonly worst: readonly PartitionSpec[];
}

/** Of the partitions in which a compaction would merge something, those that are crowded, and the others. */
export interface Crowding {
  readonly crowded: Tally;
  readonly untidy: Tally;
  /** How many files are known to be hidden from readers. */
  readonly hidden: number;
  /** Crowded partitions that have another number of buckets than the table, and are in none of the figures above. */
  readonly unscaled?: Tally;
}

const NO_PARTITIONS: Tally = { partitions: 0, files: 0, bytes: 0, surplus: 0, worst: [] };

function statisticsOf({ state, schema }: Subject, layout: Layout): { from: SQLWrapper; spec: SQL; buckets: SQL } {
  if (schema.partitionKeys.length === 0) {
    const from = sql`(select * from ${branches} where ${eq(branches.id, state.branch.id)}) as part`;
    return { from, spec: sql`'{}'::text`, buckets: sql`${layout.buckets}::bigint` };
  }
  const from = sql`(select * from ${partitions} where ${eq(partitions.branchId, state.branch.id)}) as part`;
  const own = sql`case when total_buckets > 0 then total_buckets else ${layout.buckets}::bigint end`;
  return { from, spec: sql`spec`, buckets: layout.mode === "fixed" ? own : sql`1` };
}

/** From the stored statistics of every partition. Where buckets are not fixed, it assumes one, and so may find too much. */
export async function crowdingFromStatistics(subject: Subject, layout: Layout): Promise<Crowding> {
  const { from, spec, buckets } = statisticsOf(subject, layout);
  const { bytesPerFile, rowsPerFile, leastSurplus } = layout;
  const surplus = sql`file_count - ${buckets} - greatest(0,
    div(file_size_in_bytes, ${bytesPerFile}::numeric), div(record_count, ${rowsPerFile}::numeric))`;
  const crowded = sql<boolean>`surplus >= ${CROWDED_PER_BUCKET}::int * buckets`;
  const rows = await subject.scope.services.db
    .select({
      crowded: sql<boolean>`crowded`,
      partitions: sql`count(*)`.mapWith(Number),
      files: sql`sum(file_count)`.mapWith(Number),
      bytes: sql`sum(file_size_in_bytes)`.mapWith(Number),
      surplus: sql`sum(surplus)`.mapWith(Number),
      worst: sql<string>`to_json((array_agg(spec order by surplus desc, name))[1:${PARTITIONS_PER_JOB}::int])::text`,
    })
    .from(sql`(
      select *, ${crowded} as crowded from (
        select name, file_count, file_size_in_bytes, ${spec} as spec, ${buckets} as buckets, ${surplus} as surplus
        from ${from}
      ) as counted
      where file_size_in_bytes >= 0 and surplus >= ${leastSurplus.perBucket}::int * buckets + ${leastSurplus.besides}::numeric
    ) as mergeable`)
    .groupBy(sql`crowded`);
  const tallyOf = (isCrowded: boolean): Tally => {
    const row = rows.find(({ crowded }) => crowded === isCrowded);
    if (!row) return NO_PARTITIONS;
    return { ...row, worst: parseStored<string[]>(row.worst).map((text) => parseStored<PartitionSpec>(text)) };
  };
  return { crowded: tallyOf(true), untidy: tallyOf(false), hidden: 0 };
}
