import { eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import type { BranchRow } from "../../db/schema/tables.ts";
import { branches, tables } from "../../db/schema/tables.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { SERVER_ACTOR } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { headColumns } from "./head.ts";
import { copyReceipts, forgetAbove, forgetUndo, markRolledBack } from "./receipts.ts";
import { copyStatistics, replaceStatistics, rewindStatistics } from "./statistics/rows.ts";
import type { TableState } from "./table.ts";
import { schemaColumns } from "./table.ts";

/** With `main`. */
export async function branchIds({ services }: CatalogScope, { table }: TableState): Promise<Map<string, string>> {
  const { name, id } = branches;
  const rows = await services.db
    .select({ name, id })
    .from(branches)
    .where(eq(branches.tableId, table.id))
    .orderBy(name);
  return new Map(rows.map((row) => [row.name, row.id]));
}

/** For use while the table is held, when its branches cannot go. */
export async function branchRow(tx: Database, id: string): Promise<BranchRow> {
  const [row] = await tx.select().from(branches).where(eq(branches.id, id));
  if (!row) throw new Error(`Branch ${id} vanished while its table was held.`);
  return row;
}

export async function updateBranch(tx: Database, id: string, values: Partial<BranchRow>): Promise<void> {
  await tx.update(branches).set(values).where(eq(branches.id, id));
}

export async function deleteBranch(tx: Database, id: string): Promise<void> {
  await tx.delete(branches).where(eq(branches.id, id));
}

export interface NewBranch {
  readonly branchId: string;
  readonly name: string;
  readonly schema: StoredSchema;
  readonly head: string | null;
  /** The branch in whose history `head` lies, if that is known. */
  readonly sourceId?: string;
}

/** @param pins `unpinned` for a branch that an engine made. The sweep then pins the snapshot that it stands on. */
export async function insertBranch(
  tx: Database,
  tableId: string,
  branch: NewBranch,
  pins: "pinned" | "unpinned",
): Promise<void> {
  const { branchId: id, name, schema, head, sourceId } = branch;
  const row = { id, tableId, name, ...schemaColumns(schema), ...headColumns(head) };
  await tx.insert(branches).values({ ...row, statistics: head ? "stale" : "known" });
  if (!head) return;
  if (pins === "unpinned") await tx.update(tables).set({ pinsDue: true }).where(eq(tables.id, tableId));
  if (!sourceId) return;
  const source = await branchRow(tx, sourceId);
  await copyStatistics(tx, source, id);
  await rewindStatistics(tx, source, id, row.headId);
}

// The ways in which a head moves, other than by a commit. Each keeps the branch's receipts and statistics in step.

/**
 * Notes which snapshot ids are about to be reused, so that commits built on their former snapshots can be refused.
 * The range never narrows: a later rollback can make any of them the head again while such a commit is on its way.
 */
async function noteRewind(tx: Database, branch: BranchRow, to: number): Promise<void> {
  if (to >= branch.headId) return;
  const rewoundTo = branch.rewinds > 0 ? Math.min(to, branch.rewoundTo) : to;
  const rewoundFrom = Math.max(branch.headId, branch.rewoundFrom);
  await updateBranch(tx, branch.id, { rewoundTo, rewoundFrom, rewinds: branch.rewinds + 1 });
}

/** A head that came without statistics: one that somebody else wrote, or a truncation. */
export interface NewHead {
  readonly head: string | null;
  /** It holds no files. */
  readonly empty?: boolean;
  /** The snapshots above it went without a rollback, so they are accepted if their files return. */
  readonly lost?: boolean;
  /** It is newer than the present head, but descends from another snapshot that has that one's id. */
  readonly replaced?: boolean;
}

export async function setHead(tx: Database, branchId: string, { head, empty, lost, replaced }: NewHead): Promise<void> {
  const columns = headColumns(head);
  const before = await branchRow(tx, branchId);
  const kept = Math.min(columns.headId, before.headId);
  // Another snapshot under the head's own id: a writer may have been given the former one to build on.
  const isReplaced = replaced || (columns.headId === before.headId && columns.head !== before.head);
  await noteRewind(tx, before, isReplaced ? kept - 1 : kept);
  await (lost ? forgetAbove(tx, branchId, kept) : markRolledBack(tx, branchId, kept));
  await forgetUndo(tx, branchId);
  await updateBranch(tx, branchId, { ...columns, statistics: "stale" });
  if (empty || !head) await replaceStatistics(tx, branchId, [], SERVER_ACTOR);
}

/** Back to one of the branch's own snapshots. */
export async function rewindHead(tx: Database, branchId: string, head: string | null): Promise<void> {
  const columns = headColumns(head);
  const before = await branchRow(tx, branchId);
  await rewindStatistics(tx, before, branchId, columns.headId);
  await noteRewind(tx, before, columns.headId);
  await markRolledBack(tx, branchId, columns.headId);
  await updateBranch(tx, branchId, columns);
}

/** Back to a snapshot that only a tag had kept. After a fast-forward, it need not be an ancestor of the head. */
export async function reviveHead(tx: Database, branchId: string, head: string, fingerprint: string): Promise<void> {
  const columns = headColumns(head);
  await noteRewind(tx, await branchRow(tx, branchId), columns.headId - 1);
  await markRolledBack(tx, branchId, columns.headId - 1, fingerprint);
  await forgetUndo(tx, branchId);
  await updateBranch(tx, branchId, { ...columns, statistics: "stale" });
}

export interface FastForward {
  readonly sourceId: string;
  /** The source's earliest snapshot. From that one on, the source's history replaces the target's. */
  readonly first: { readonly id: number; readonly fingerprint: string };
}

export async function forwardHead(tx: Database, branchId: string, { sourceId, first }: FastForward): Promise<void> {
  const source = await branchRow(tx, sourceId);
  await noteRewind(tx, await branchRow(tx, branchId), first.id - 1);
  await markRolledBack(tx, branchId, first.id - 1, first.fingerprint);
  await copyReceipts(tx, source.id, branchId, first.id);
  await copyStatistics(tx, source, branchId);
  await updateBranch(tx, branchId, headColumns(source.head));
}
