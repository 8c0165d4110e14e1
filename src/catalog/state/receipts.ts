import { and, eq, gt, gte, isNotNull, ne, or, type SQL, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { changingOnly } from "../../db/only-client.ts";
import { memoizePer, type Replica } from "../../db/replica.ts";
import { branches, receipts } from "../../db/schema/tables.ts";

// A receipt records the answer to one commit, so that a client that sends it again gets the same answer.

/** For this long a receipt is kept, even once its snapshot has expired. */
export const RECEIPT_LIFE_MS = 65 * 60_000;

/**
 * A new receipt's `created_at` and `review_at`. They come from the database's clock: a replica whose clock is behind
 * would have the receipt pruned early.
 */
export const RECEIPT_TIMES: SQL = sql`${databaseNow}, ${databaseNow} + ${sql.raw(String(RECEIPT_LIFE_MS))}`;

export type Receipt = typeof receipts.$inferSelect;
export type ReceiptKey = Pick<Receipt, "branchId" | "snapshotId" | "fingerprint" | "base">;

const { placeholder } = sql;

const PLACEHOLDERS = {
  branchId: placeholder("branchId"),
  snapshotId: placeholder("snapshotId"),
  fingerprint: placeholder("fingerprint"),
  base: placeholder("base"),
};

const isReceipt: SQL | undefined = and(
  eq(receipts.branchId, PLACEHOLDERS.branchId),
  eq(receipts.snapshotId, PLACEHOLDERS.snapshotId),
  eq(receipts.fingerprint, PLACEHOLDERS.fingerprint),
  eq(receipts.base, PLACEHOLDERS.base),
);

const receiptKey = [receipts.branchId, receipts.snapshotId, receipts.fingerprint, receipts.base];

const statements = memoizePer(({ db }: Replica) => ({
  atId: db
    .select({ fingerprint: receipts.fingerprint, state: receipts.state })
    .from(receipts)
    .where(
      and(
        eq(receipts.branchId, placeholder("branchId")),
        eq(receipts.snapshotId, placeholder("snapshotId")),
        ne(receipts.state, "refused"),
      ),
    )
    .prepare("receipts_at_id"),
  refuse: refusing(db).prepare("refuse_commit"),
}));

/** The snapshots that have had this id, or are about to. */
export function acceptedAt(replica: Replica, key: ReceiptKey): Promise<Pick<Receipt, "fingerprint" | "state">[]> {
  return statements(replica).atId.execute({ branchId: key.branchId, snapshotId: key.snapshotId });
}

/** Where this very request stands, if it has been answered or recorded before. */
export async function stateOf(db: Database, key: ReceiptKey): Promise<Receipt["state"] | undefined> {
  const [row] = await db
    .select({ state: receipts.state })
    .from(receipts)
    .where(isReceipt)
    .execute({ ...key });
  return row?.state;
}

/** Inserts nothing if the branch has gone meanwhile. */
export function insertRefusal(
  db: Database,
  { branchId, snapshotId, fingerprint, base }: ReceiptKey | typeof PLACEHOLDERS,
) {
  return db.insert(receipts).select(sql`
    select id, ${snapshotId}::bigint, ${fingerprint}::text, ${base}::text, 'refused', null::jsonb, ${RECEIPT_TIMES}
    from ${branches} where id = ${branchId} for key share`);
}

/** Where a commit stands. That is not known once its branch has been dropped, with all its receipts. */
export type Standing = Receipt["state"] | "branchGone";

function refusing(db: Database) {
  return insertRefusal(db, PLACEHOLDERS)
    .onConflictDoUpdate({ target: receiptKey, set: { state: sql`${receipts.state}` } })
    .returning({ state: receipts.state });
}

/**
 * Makes sure that the commit never lands, unless another copy of it has been accepted.
 * @param tx The transaction that it is part of, if any.
 */
export async function refuse(replica: Replica, key: ReceiptKey, tx?: Database): Promise<Standing> {
  const { branchId, snapshotId, fingerprint, base } = key;
  const values = { branchId, snapshotId, fingerprint, base };
  const [row] = tx
    ? await refusing(tx).execute(values)
    : await changingOnly(replica, [], () => statements(replica).refuse.execute(values));
  return row?.state ?? "branchGone";
}

export async function forgetPending(tx: Database, { branchId, snapshotId }: ReceiptKey): Promise<void> {
  await tx
    .delete(receipts)
    .where(and(eq(receipts.branchId, branchId), eq(receipts.snapshotId, snapshotId), eq(receipts.state, "pending")));
}

function above(branchId: string, snapshotId: number, state: Receipt["state"]): SQL | undefined {
  return and(eq(receipts.branchId, branchId), gt(receipts.snapshotId, snapshotId), eq(receipts.state, state));
}

/** @param except The fingerprint of a snapshot that stays. */
export async function markRolledBack(tx: Database, branchId: string, keptId: number, except = ""): Promise<void> {
  await tx
    .update(receipts)
    .set({ state: "rolledBack", undo: null })
    .where(and(above(branchId, keptId, "landed"), ne(receipts.fingerprint, except)));
}

/** Forgets snapshots that were lost, so that their files are accepted if they return. Refusals are kept. */
export async function forgetAbove(tx: Database, branchId: string, keptId: number): Promise<void> {
  await tx.delete(receipts).where(or(above(branchId, keptId, "landed"), above(branchId, keptId, "rolledBack")));
}

export async function rolledBackAbove(
  db: Database,
  branchId: string,
  headId: number,
): Promise<Map<number, Set<string>>> {
  const { snapshotId, fingerprint } = receipts;
  const byId = new Map<number, Set<string>>();
  for (const row of await db
    .select({ snapshotId, fingerprint })
    .from(receipts)
    .where(above(branchId, headId, "rolledBack"))) {
    byId.set(row.snapshotId, (byId.get(row.snapshotId) ?? new Set<string>()).add(row.fingerprint));
  }
  return byId;
}

/** Call it when the statistics are set other than by a commit. A rollback must then compute them from the manifests. */
export async function forgetUndo(tx: Database, branchId: string): Promise<void> {
  await tx
    .update(receipts)
    .set({ undo: null })
    .where(and(eq(receipts.branchId, branchId), isNotNull(receipts.undo)));
}

/**
 * Gives the target the source's history from `firstId` on. The receipt of `firstId` loses its `undo`: those are the
 * statistics of a snapshot that the target does not get.
 */
export async function copyReceipts(tx: Database, sourceId: string, targetId: string, firstId: number): Promise<void> {
  const { snapshotId, fingerprint, base, state, createdAt, reviewAt } = receipts;
  const branchId = sql<string>`${targetId}::uuid`.as("branch_id");
  const undo = sql`case when ${snapshotId} > ${firstId} then ${receipts.undo} end`.as("undo");
  const landed = and(eq(receipts.branchId, sourceId), gte(snapshotId, firstId), eq(state, "landed"));
  await tx
    .insert(receipts)
    .select(
      tx
        .select({ branchId, snapshotId, fingerprint, base, state, undo, createdAt, reviewAt })
        .from(receipts)
        .where(landed),
    )
    .onConflictDoUpdate({ target: receiptKey, set: { state: "landed", undo: sql`excluded.undo` } });
}
