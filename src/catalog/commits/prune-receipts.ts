import { and, eq, lt, ne, or, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { objects } from "../../db/schema/objects.ts";
import { type BranchRow, branches, receipts, tables } from "../../db/schema/tables.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import { attempt, attemptEach } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { BranchFiles, startOfLastRun } from "../state/files.ts";
import { RECEIPT_LIFE_MS } from "../state/receipts.ts";

const RECEIPTS_PER_SWEEP = 2_000;
const DAY_MS = 24 * 3_600_000;

/**
 * The id below which snapshots have expired, or 0 if storage does not show that. Without the head it may be unmounted
 * or half copied back. Files that a fast-forward has left below a gap never expire, so they do not count.
 */
async function expiredBelow(files: BranchFiles, { head, headId }: Pick<BranchRow, "head" | "headId">): Promise<number> {
  if ((await files.read("snapshot", headId)) !== head) return 0;
  const ids = (await files.ids("snapshot")).filter((id) => id <= headId);
  const hinted = Number(await files.readPath(files.hint("snapshot", "EARLIEST"))) || 0;
  return Math.min(startOfLastRun(ids) ?? 0, Math.max(hinted, ids[0] ?? 0));
}

/** Deletes the receipts of snapshots that have expired, once they are too old to be sent again. */
export async function pruneReceipts(services: Services): Promise<void> {
  const { db } = services;
  // As a subquery the clock is read once, which lets the index on the review time serve.
  const now = sql`(select ${databaseNow})`;
  const isDue = lt(receipts.reviewAt, now);
  const oldest = db
    .select({ id: receipts.branchId })
    .from(receipts)
    .where(isDue)
    .orderBy(receipts.reviewAt)
    .limit(RECEIPTS_PER_SWEEP);
  const due = await db
    .select({
      id: branches.id,
      name: branches.name,
      head: branches.head,
      headId: branches.headId,
      location: tables.location,
      catalogId: objects.catalogId,
    })
    .from(branches)
    .innerJoin(tables, eq(tables.id, branches.tableId))
    .innerJoin(objects, eq(objects.id, branches.tableId))
    .where(sql`${branches.id} = any(array${oldest})`)
    .orderBy(branches.id);

  await attemptEach(services, "prune receipts", due, async (branch) => {
    const earliest = await attempt(services, "list snapshots", async () => {
      const scope = { services, catalog: await catalogWithId(services, branch.catalogId) };
      return expiredBelow(new BranchFiles(scope, branch.location, branch.name), branch);
    });
    const reviewed = and(eq(receipts.branchId, branch.id), isDue);
    const expired = and(eq(receipts.state, "landed"), lt(receipts.snapshotId, earliest ?? 0));
    // Nothing on storage says that a snapshot must not land, so refusals are kept for longer.
    const forgotten = and(
      ne(receipts.state, "landed"),
      ne(receipts.state, "pending"),
      lt(receipts.createdAt, sql`${now} - ${DAY_MS}`),
    );
    await db.delete(receipts).where(and(reviewed, or(expired, forgotten)));
    // The longer a snapshot has lasted, the longer until it is looked for again.
    const pause = sql`least(greatest((${now} - ${receipts.createdAt}) / 4, ${RECEIPT_LIFE_MS / 4}), ${DAY_MS})`;
    await db
      .update(receipts)
      .set({ reviewAt: sql`${now} + ${pause}` })
      .where(reviewed);
  });
}
