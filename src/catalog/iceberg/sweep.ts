import { and, eq, exists, inArray, lte, not, type SQL, sql } from "drizzle-orm";
import { readClock } from "../../db/clock.ts";
import { databaseNow } from "../../db/columns.ts";
import { copies } from "../../db/schema/copies.ts";
import { type IcebergViewRow, icebergViews } from "../../db/schema/iceberg.ts";
import { branches } from "../../db/schema/tables.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import { attemptEach } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import type { Services } from "../core/services.ts";
import { HOUR } from "../needs/need.ts";
import { lookUpById } from "../state/lookup.ts";
import { isDropped } from "../state/table.ts";
import { inspectWarehouse } from "../state/warehouses/ownership.ts";
import { COPY_GRACE_MS, readCheckpoint } from "./checkpoint.ts";
import { sweepCopyView } from "./copy-sweep.ts";
import { DerivedFiles } from "./derived-files.ts";
import { deleteStale, namesInUse, staleAmong } from "./stale-files.ts";

// A file is deleted once two sweeps, an hour apart, have found that the checkpoint does not lead to it. That hour is for
// the queries that are still reading it, and for a run that has written it and is yet to save its checkpoint.

const VIEWS_PER_SWEEP = 8;
const COPIES_PER_SWEEP = 32;
/** After this long without a reader, all of a branch's derived files go. */
const IDLE_MS = 30 * 24 * HOUR;

async function sweepView(services: Services, row: IcebergViewRow): Promise<void> {
  const { db } = services;
  const table = await lookUpById(services, row.tableId, MAIN);
  if (!table || isDropped(table)) return;
  const scope = { services, catalog: await catalogWithId(services, table.object.catalogId) };
  if ((await inspectWarehouse(scope, scope.catalog.warehouse)).state !== "owned") return;

  const files = new DerivedFiles(scope, table.table.location, row.branchId);
  const isUnchanged = and(
    eq(icebergViews.branchId, row.branchId),
    eq(icebergViews.readAt, row.readAt),
    sql`${icebergViews.checkpoint} is not distinct from ${row.checkpoint}`,
  );
  const isWanted =
    (await db.$count(branches, eq(branches.id, row.branchId))) > 0 && (await readClock(db)) - row.readAt < IDLE_MS;
  const used = isWanted ? await namesInUse(files, await readCheckpoint(files, row.checkpoint)) : undefined;
  if (!used && row.checkpoint !== null) {
    await db.update(icebergViews).set({ checkpoint: null }).where(isUnchanged);
    return;
  }

  const stale = staleAmong((await files.store.list(files.directory)).files, used, row.checkpoint);
  if ((await deleteStale(scope, table, files, stale, HOUR)) > 0) return;
  if (isWanted)
    await db
      .update(icebergViews)
      .set({ sweepAt: row.readAt + IDLE_MS })
      .where(isUnchanged);
  else await db.delete(icebergViews).where(isUnchanged);
}

/** They are due again after that long, unless their sweep says otherwise. */
async function claimDue({ db }: Services, which: SQL, limit: number, againMs: number): Promise<IcebergViewRow[]> {
  const { branchId, sweepAt } = icebergViews;
  const isDue = lte(sweepAt, sql`(select ${databaseNow})`);
  const due = await db.select({ branchId }).from(icebergViews).where(and(isDue, which)).orderBy(sweepAt).limit(limit);
  if (due.length === 0) return [];
  const ids = due.map((row) => row.branchId);
  return db
    .update(icebergViews)
    .set({ sweepAt: sql`${databaseNow} + ${againMs}` })
    .where(and(isDue, inArray(branchId, ids)))
    .returning();
}

/** Deletes the derived files that no reader is given any more. A table that nobody reads this way has no row here. */
export async function sweepDerivedFiles(services: Services): Promise<void> {
  const isCopy = exists(services.db.select().from(copies).where(eq(copies.id, icebergViews.branchId)));
  const ofCopies = await claimDue(services, isCopy, COPIES_PER_SWEEP, COPY_GRACE_MS + 5_000);
  await attemptEach(services, "sweep a protected copy's Iceberg files", ofCopies, (row) =>
    sweepCopyView(services, row),
  );
  const ofTables = await claimDue(services, not(isCopy), VIEWS_PER_SWEEP, HOUR + 60_000);
  await attemptEach(services, "sweep a table's Iceberg files", ofTables, (row) => sweepView(services, row));
}
