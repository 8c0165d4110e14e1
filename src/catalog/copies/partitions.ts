import { LRUCache } from "lru-cache";
import { perProcess } from "../../db/replica.ts";
import type { partitions } from "../../db/schema/tables.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { compareText } from "../../paimon/types/java-text.ts";
import { SERVER_ACTOR } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import type { Services } from "../core/services.ts";
import type { TableState } from "../state/table.ts";
import { readBranch } from "../statistics/read.ts";

type Row = typeof partitions.$inferSelect;

const MOST_CACHED = 200_000;
const cacheOf = perProcess(
  (_: Services) => new LRUCache<string, Row[]>({ maxSize: MOST_CACHED, sizeCalculation: (rows) => rows.length + 1 }),
);

/** A copy's partitions, descending by name. They are read from its own manifests, once for each refresh. */
export async function partitionsOfCopy(scope: CatalogScope, state: TableState): Promise<Row[]> {
  const { id: branchId, head } = state.branch;
  if (head === null) return [];
  const { uuid, timeMillis } = parseSnapshotFile(head);
  const key = `${branchId} ${uuid}`;
  const cached = cacheOf(scope.services).get(key);
  if (cached) return cached;
  const { result } = await readBranch(scope, state);
  if (result instanceof Error) throw result;
  const [at, by] = [Number(timeMillis), SERVER_ACTOR];
  const rows = result.map(({ name, spec, records, bytes, files, time, buckets }) => ({
    ...{ branchId, name, spec, totalBuckets: buckets, done: false, options: null },
    ...{ recordCount: BigInt(records), fileSizeInBytes: BigInt(bytes), fileCount: BigInt(files) },
    ...{ lastFileCreationTime: BigInt(time), createdAt: at, createdBy: by, updatedAt: at, updatedBy: by },
  }));
  rows.sort((a, b) => compareText(b.name, a.name));
  cacheOf(scope.services).set(key, rows);
  return rows;
}
