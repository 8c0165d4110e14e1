import { and, eq, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { type IcebergViewRow, icebergViews } from "../../db/schema/iceberg.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import type { Services } from "../core/services.ts";
import { keyOf } from "../exact/history.ts";
import { DAY } from "../needs/need.ts";
import { findCopy, warehouseOfCopy } from "../state/copies.ts";
import { BranchFiles } from "../state/files.ts";
import { lookUpById } from "../state/lookup.ts";
import { inspectWarehouse } from "../state/warehouses/ownership.ts";
import {
  CHECKPOINT_VERSION,
  type Checkpoint,
  COPY_GRACE_MS,
  readCheckpoint,
  replaceCheckpoint,
  Superseded,
} from "./checkpoint.ts";
import { DerivedFiles } from "./derived-files.ts";
import { deleteStale, namesInUse, notedStale, staleAmong } from "./stale-files.ts";

// The derived files of a protected copy go a minute after their snapshot, whether or not anyone loads it again. A load may
// take longer than that to save what it has written. So before a file is noted as stale, the checkpoint is replaced, and
// any load that is under way has to begin again from the new one.

/** Only a load or the sweep of the copy's snapshots gives this work, and both bring it forward. */
const AT_REST_MS = 30 * DAY;
const EMPTY: Checkpoint = { version: CHECKPOINT_VERSION, layout: "", derived: {}, commits: [] };

/** The same checkpoint if the copy still has all its snapshots. */
async function withoutExpired(scope: CatalogScope, location: string, checkpoint: Checkpoint): Promise<Checkpoint> {
  const files = new BranchFiles(scope, location);
  const kept = new Set<string>();
  for await (const [, text] of files.readEach("snapshot", await files.ids("snapshot")))
    kept.add(keyOf(parseSnapshotFile(text)));
  const derived = Object.entries(checkpoint.derived).filter(([key]) => kept.has(key));
  const commits = checkpoint.commits.filter(({ key }) => kept.has(key));
  if (derived.length === Object.keys(checkpoint.derived).length && commits.length === checkpoint.commits.length)
    return checkpoint;
  return { ...checkpoint, derived: Object.fromEntries(derived), commits, unfinished: undefined };
}

/** Returns whether it has to come back. */
async function sweepOnce(services: Services, row: IcebergViewRow): Promise<boolean> {
  const [copy, table] = [await findCopy(services.db, row.branchId), await lookUpById(services, row.tableId, MAIN)];
  if (!copy || copy.isRetired || !table) return false;
  const scope = { services, catalog: await catalogWithId(services, table.object.catalogId) };
  if ((await inspectWarehouse(scope, warehouseOfCopy(copy))).state !== "owned") return true;

  const files = new DerivedFiles(scope, copy.location, copy.id);
  const { files: names } = await files.store.list(files.directory);
  const saved = (await readCheckpoint(files, row.checkpoint)) ?? EMPTY;
  const trimmed = await withoutExpired(scope, copy.location, saved);
  const used = await namesInUse(files, trimmed);
  const noted = new Set((await notedStale(files))?.names);
  const isSettled =
    used && trimmed === saved && staleAmong(names, used, row.checkpoint).every((name) => noted.has(name));
  const checkpoint = isSettled
    ? row.checkpoint
    : await replaceCheckpoint(scope, files, row.checkpoint, used ? trimmed : EMPTY);
  return (await deleteStale(scope, table, files, staleAmong(names, used, checkpoint), COPY_GRACE_MS)) > 0;
}

/** @param row As it was claimed. */
export async function sweepCopyView(services: Services, row: IcebergViewRow): Promise<void> {
  const isUnfinished = await sweepOnce(services, row).catch((error: unknown) => {
    if (error instanceof Superseded) return true;
    throw error;
  });
  if (isUnfinished) return;
  const { branchId, readAt, sweepAt } = icebergViews;
  await services.db
    .update(icebergViews)
    .set({ sweepAt: sql`${databaseNow} + ${AT_REST_MS}::bigint` })
    .where(and(eq(branchId, row.branchId), eq(readAt, row.readAt), eq(sweepAt, row.sweepAt)));
}
