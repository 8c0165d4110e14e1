import { LRUCache } from "lru-cache";
import { perProcess } from "../../db/replica.ts";
import { recordsAreRows } from "../../expression/records.ts";
import type { RowCount } from "../../generated/types.ts";
import { countScannedRows } from "../../paimon/exact/row-count.ts";
import { readsOtherRows } from "../../paimon/exact/rules.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { withCurrentHead } from "../changes/head-check.ts";
import { openPaimonTable } from "../changes/open.ts";
import { openCopy } from "../copies/open.ts";
import type { CatalogContext } from "../core/context.ts";
import type { Services } from "../core/services.ts";
import { isMerged } from "../exact/current.ts";
import { History } from "../exact/history.ts";
import { schemasOf } from "../exact/schemas.ts";
import type { TableRef } from "../state/ref.ts";
import { toInt64 } from "../state/statistics/deltas.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { withStatistics } from "../statistics/compute.ts";

/** A count reads every manifest. */
const MOST_FILES = 100_000;

const counts = perProcess((_: Services) => new LRUCache<string, { rows: bigint | undefined }>({ max: 10_000 }));

async function fromManifests(context: CatalogContext, state: TableState): Promise<bigint | undefined> {
  const history = new History(context, state);
  const [head, schemas] = await Promise.all([history.head(), schemasOf(context, state)]);
  if (!head || !isMerged(head, schemas)) return undefined;
  const key = `${state.branch.id} ${schemas.current.id} ${head.key}`;
  const known = counts(context.services);
  const count = known.get(key) ?? { rows: await countScannedRows(head.snapshot, schemas.current, history.manifests) };
  known.set(key, count);
  return count.rows;
}

/** How many rows a read of the latest snapshot returns, where the metadata tells that exactly. */
export async function countRows(context: CatalogContext, ref: TableRef): Promise<RowCount> {
  const opened = (await openCopy(context, ref)) ?? (await openPaimonTable(context, ref, "inspect"));
  const state = await withStatistics(context, await withCurrentHead(context, opened));
  const { head, headId: snapshotId, statistics, recordCount, fileCount } = state.branch;
  const schema = schemaOf(state.branch);
  if (readsOtherRows(schema)) return { snapshotId };
  if (head === null) return { snapshotId, rows: 0 };
  if (statistics !== "known" || recordCount < 0n) return { snapshotId };
  if (recordsAreRows(schema, [parseSnapshotFile(head)])) return { snapshotId, rows: toInt64(recordCount) };
  return { snapshotId, rows: fileCount > MOST_FILES ? undefined : await fromManifests(context, state) };
}
