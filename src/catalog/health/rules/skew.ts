import { and, desc, eq, gt, sql } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { type BranchRow, partitions } from "../../../db/schema/tables.ts";
import { partitionsArgument } from "../../../engines/partitions.ts";
import { procedureCall } from "../../../engines/sql.ts";
import type { TableName } from "../../../engines/work.ts";
import { partitionTitle } from "../../../expression/partition-names.ts";
import { count, counted } from "../../../expression/quantities.ts";
import { recordWords } from "../../../expression/records.ts";
import type { EngineKind, PartitionSpec } from "../../../generated/types.ts";
import { parseStored } from "../../../paimon/json.ts";
import type { StoredSchema } from "../../../paimon/schema/table-schema.ts";
import { schemaOf } from "../../state/table.ts";
import type { Finding } from "../finding.ts";

const SKEW_FACTOR = 10;
const LEAST_ROWS = 100_000;
const LEAST_PARTITIONS = 3;
const MOST_BUCKETS = 1_024;

/** The partition with the most rows in each bucket, and that load's median over all partitions. */
async function heaviestPartition(db: Database, branchId: string) {
  const { name, spec, recordCount, totalBuckets } = partitions;
  const load = sql`${recordCount}::float8 / ${totalBuckets}`.mapWith(Number);
  const hasRows = and(eq(partitions.branchId, branchId), gt(recordCount, 0n), gt(totalBuckets, 0));
  const median = sql`(
    select case when count(*) >= ${LEAST_PARTITIONS}::int then percentile_disc(0.5) within group (order by ${load}) end
    from ${partitions} where ${hasRows})`.mapWith(Number);
  const [heaviest] = await db
    .select({ spec, recordCount, totalBuckets, load, median })
    .from(partitions)
    .where(and(hasRows, sql`${recordCount} >= ${LEAST_ROWS}::numeric * ${totalBuckets}`))
    .orderBy(desc(load), name)
    .limit(1);
  return heaviest;
}

/** Where an engine's argument would select other partitions too, a comment says so. */
export function rescaleCall(
  name: TableName,
  schema: StoredSchema,
  spec: PartitionSpec,
  buckets: number,
): Record<EngineKind, string> {
  const write = (kind: EngineKind): string => {
    const partition = partitionsArgument(kind, schema, [spec]);
    if (partition?.split(",").length !== schema.partitionKeys.length)
      return "-- The procedure cannot name this partition.";
    return procedureCall(
      "rescale",
      name,
      ["bucket_num", "bucket_num", buckets],
      ["`partition`", "partitions", partition],
    )[kind];
  };
  return { flink: write("flink"), spark: write("spark") };
}

/** Only a fixed number of buckets can be too few: otherwise Paimon splits a large partition by itself. */
export async function skewedPartition(db: Database, name: TableName, branch: BranchRow): Promise<Finding[]> {
  const schema = schemaOf(branch);
  const { options, partitionKeys } = schema;
  if ((options.bucket ?? "-1") === "-1" || partitionKeys.length === 0) return [];
  const heaviest = await heaviestPartition(db, branch.id);
  if (!heaviest?.median || heaviest.load < SKEW_FACTOR * heaviest.median) return [];

  const { load, median, totalBuckets, recordCount } = heaviest;
  const spec = parseStored<PartitionSpec>(heaviest.spec);
  const factor = load / median;
  // Enough to end the skew, without making buckets so small that they are not worth a task.
  const growth = Math.min(factor, (2 * load) / LEAST_ROWS);
  const buckets = Math.max(2 * totalBuckets, Math.min(MOST_BUCKETS, totalBuckets * 2 ** Math.ceil(Math.log2(growth))));
  return [
    {
      kind: "skewedPartition",
      severity: "warning",
      title: "Skewed partition",
      detail: `${partitionTitle(schema)(spec)} has ${counted(recordCount, recordWords(schema).noun)}, ${count(Math.round(factor))} times the median for each bucket.`,
      advice: `One task reads each bucket. Stop writing to this partition and spread it over ${buckets}; a writer must have that bucket count to write there again.`,
      amount: factor,
      sql: rescaleCall(name, schema, spec, buckets),
    },
  ];
}
