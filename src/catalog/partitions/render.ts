import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { lengthOf } from "../../db/large-pages.ts";
import { partitions } from "../../db/schema/tables.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { INT64_MAX, toInt64 } from "../state/statistics/deltas.ts";
import type { PartitionRow } from "./rows.ts";

// A partition as JSON, from Postgres and from here. Both give the same text. Postgres is used where it can be, since
// one value for a page costs a tenth of what a thousand rows do.

export function renderRow(row: PartitionRow): string {
  return (
    `{"spec":${row.spec},"recordCount":${toInt64(row.recordCount)},"fileSizeInBytes":${toInt64(row.fileSizeInBytes)}` +
    `,"fileCount":${toInt64(row.fileCount)},"lastFileCreationTime":${toInt64(row.lastFileCreationTime)}` +
    `,"totalBuckets":${row.totalBuckets},"done":${row.done}` +
    `,"createdAt":${row.createdAt},"createdBy":${JSON.stringify(row.createdBy)}` +
    `,"updatedAt":${row.updatedAt},"updatedBy":${JSON.stringify(row.updatedBy)}` +
    `${row.options === null ? "" : `,"options":${row.options}`}}`
  );
}

const MAX = sql.raw(String(INT64_MAX));
const int64 = (statistic: SQLWrapper): SQL => sql`greatest(least(${statistic}, ${MAX}), -${MAX})`;

const RENDERED = sql`concat(
  '{"spec":', ${partitions.spec}, ',"recordCount":', ${int64(partitions.recordCount)},
  ',"fileSizeInBytes":', ${int64(partitions.fileSizeInBytes)}, ',"fileCount":', ${int64(partitions.fileCount)},
  ',"lastFileCreationTime":', ${int64(partitions.lastFileCreationTime)}, ',"totalBuckets":', ${partitions.totalBuckets},
  case when ${partitions.done} then ',"done":true,"createdAt":' else ',"done":false,"createdAt":' end,
  ${partitions.createdAt}, ',"createdBy":', to_json(${partitions.createdBy}),
  ',"updatedAt":', ${partitions.updatedAt}, ',"updatedBy":', to_json(${partitions.updatedBy}),
  ',"options":' || ${partitions.options}, '}')`;

/** A page of such rows cannot pass its bytes. A running sum would cost half as much again as the rendering. */
const IS_SMALL = sql`${lengthOf(partitions.spec, partitions.options)}
  <= ${sql.raw(String(Math.floor(LIMITS.pageBytes / LIMITS.pageSize)))}`;

export interface Rendered {
  /** The partitions, with commas between them. Null if there are none, or if one is large. */
  readonly json: string | null;
  readonly count: number;
  readonly last: string | null;
}

interface Statement extends PromiseLike<Rendered[]> {
  prepare(name: string): { execute(values: Record<string, unknown>): Promise<Rendered[]> };
}

/** The first `size` rows that `where` finds, descending by name. */
export function selectRendered(db: Database, where: SQL | undefined, size: number | SQLWrapper): Statement {
  // With a limit that it cannot see, the planner walks the index, where it might else sort all the branch's rows.
  const page = sql`select * from ${partitions} where ${where} order by name desc limit (select ${size}::int)`;
  return db
    .select({
      json: sql<string | null>`case when bool_and(is_small) then string_agg(json, ',') filter (where is_small) end`,
      count: sql<number>`count(*)::int`,
      last: sql<string | null>`min(name)`,
    })
    .from(sql`(select name, ${IS_SMALL} as is_small, ${RENDERED} as json from (${page}) as partitions) as rendered`);
}
