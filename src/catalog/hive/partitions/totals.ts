import { eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { partitions } from "../../../db/schema/tables.ts";
import type { CatalogContext } from "../../core/context.ts";
import { UNKNOWN_STATISTIC } from "../../state/head.ts";
import { isPaimonTable, type TableState } from "../../state/table.ts";
import { tableStatistics } from "../../statistics/compute.ts";

export interface Totals {
  readonly partitions: number;
  /** Negative if unknown, as is `bytes`. */
  readonly files: bigint;
  readonly bytes: bigint;
}

/** A Paimon table's statistics come from its commits. Any other's are the sum of its partitions', if all have them. */
export async function totalsOf({ services }: CatalogContext, state: TableState): Promise<Totals> {
  const sum = (column: SQLWrapper): SQL<bigint> =>
    sql`case when min(${column}) >= 0 then sum(${column}) else -1 end`.mapWith(BigInt);
  const [row] = await services.db
    .select({
      count: sql`count(*)`.mapWith(Number),
      files: sum(partitions.fileCount),
      bytes: sum(partitions.fileSizeInBytes),
    })
    .from(partitions)
    .where(eq(partitions.branchId, state.branch.id));
  const { count = 0, files = UNKNOWN_STATISTIC, bytes = UNKNOWN_STATISTIC } = row ?? {};
  if (!isPaimonTable(state)) return { partitions: count, files, bytes };
  const { fileCount, fileSizeInBytes } = tableStatistics(state.branch);
  return { partitions: count, files: BigInt(fileCount), bytes: BigInt(fileSizeInBytes) };
}

/** When the definition or the data last changed. */
export function lastUpdate({ time }: CatalogContext, state: TableState): number {
  const written = isPaimonTable(state) ? Number(state.branch.lastFileCreationTime) : 0;
  // A writer reports that time, and its clock may be ahead.
  return Math.max(state.object.updatedAt, Math.min(written, time));
}
