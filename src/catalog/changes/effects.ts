import { and, eq, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import type { Replica } from "../../db/replica.ts";
import { objects } from "../../db/schema/objects.ts";
import { type BranchRow, branches, tables } from "../../db/schema/tables.ts";
import { partitionLayout } from "../../paimon/partition.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { type AuditEntry, audit, SERVER_ACTOR } from "../core/audit.ts";
import { carryColumnLabels } from "../state/column-labels.ts";
import { headColumns } from "../state/head.ts";
import { type ColumnLimit, storeColumnLimits } from "../state/policies/column-limits.ts";
import { copyReceipts, forgetAbove, forgetUndo, markRolledBack } from "../state/receipts.ts";
import { type Redefinition, storeRedefinition } from "../state/redefinition.ts";
import { copyStatistics, replaceStatistics, rewindStatistics } from "../state/statistics/rows.ts";
import { schemaColumns, schemaOf } from "../state/table.ts";
import type { Change, ChangeMark } from "./intent.ts";
import { type Lease, release } from "./lease.ts";

// An effect is applied after the files have changed, so it must not be able to fail for a reason of its own.
// A `head` is the text of a snapshot file.

export type Effect =
  | { readonly do: "setSchema"; readonly branchId: string; readonly schema: StoredSchema }
  /** A head that came without statistics: one that somebody else wrote, or a truncation, which holds no files. */
  | {
      readonly do: "setHead";
      readonly branchId: string;
      readonly head: string | null;
      readonly empty?: boolean;
      /** The snapshots above it have gone without a rollback, so they are welcome if they return. */
      readonly lost?: boolean;
    }
  | { readonly do: "rewind"; readonly branchId: string; readonly head: string | null }
  /** Back to a snapshot that only a tag had kept. After a fast-forward, that need not be one of this branch's past. */
  | { readonly do: "revive"; readonly branchId: string; readonly head: string; readonly fingerprint: string }
  | {
      readonly do: "addBranch";
      readonly branchId: string;
      readonly name: string;
      readonly schema: StoredSchema;
      readonly head: string | null;
      /** The branch in whose history `head` lies, if that is known. */
      readonly sourceId?: string;
    }
  | { readonly do: "relistColumns"; readonly branchId: string; readonly limits: readonly ColumnLimit[] }
  | ({ readonly do: "redefine"; readonly branchId: string } & Redefinition)
  | { readonly do: "renameBranch"; readonly branchId: string; readonly name: string }
  | { readonly do: "dropBranch"; readonly branchId: string }
  | {
      readonly do: "forward";
      readonly branchId: string;
      readonly sourceId: string;
      /** The source's earliest snapshot, from which on its history replaces the target's. */
      readonly first: { readonly id: number; readonly fingerprint: string };
    };

async function branchRow(tx: Database, id: string): Promise<BranchRow> {
  const [row] = await tx.select().from(branches).where(eq(branches.id, id));
  if (!row) throw new Error(`Branch ${id} vanished while its table was held.`);
  return row;
}

/**
 * Notes which ids are about to be reused, so that commits built on their former snapshots can be turned away.
 * The range never narrows: a later rollback can make any of them the head again while such a commit is on its way.
 */
async function noteRewind(tx: Database, branch: BranchRow, to: number): Promise<void> {
  if (to >= branch.headId) return;
  const rewoundTo = branch.rewinds > 0 ? Math.min(to, branch.rewoundTo) : to;
  const rewoundFrom = Math.max(branch.headId, branch.rewoundFrom);
  await tx
    .update(branches)
    .set({ rewoundTo, rewoundFrom, rewinds: branch.rewinds + 1 })
    .where(eq(branches.id, branch.id));
}

/** Partition rows are keyed by their spelling, so later commits would no longer find those of before. */
function respellsPartitions(before: StoredSchema, after: StoredSchema): boolean {
  const spelling = ({ options }: StoredSchema): string => {
    const { defaultName, legacy } = partitionLayout({ ...after, partitionKeys: [], options });
    return `${legacy} ${defaultName}`;
  };
  return after.partitionKeys.length > 0 && spelling(before) !== spelling(after);
}

async function apply(tx: Database, tableId: string, effect: Effect, change: Change): Promise<void> {
  const { branchId } = effect;
  const isBranch = and(eq(branches.id, branchId), eq(branches.tableId, tableId));
  const update = (values: Partial<BranchRow>): PromiseLike<unknown> => tx.update(branches).set(values).where(isBranch);

  switch (effect.do) {
    case "setSchema": {
      const before = await branchRow(tx, branchId);
      await update(schemaColumns(effect.schema));
      await carryColumnLabels(tx, before, effect.schema.fields, change.renumbered ? "name" : "id");
      if (before.head === null || !respellsPartitions(schemaOf(before), effect.schema)) return;
      await forgetUndo(tx, branchId);
      await update({ statistics: "stale" });
      return;
    }
    case "setHead": {
      const head = headColumns(effect.head);
      const before = await branchRow(tx, branchId);
      const kept = Math.min(head.headId, before.headId);
      // Another snapshot under the head's own id: a writer may have been given the former one to build on.
      const isReplaced = head.headId === before.headId && head.head !== before.head;
      await noteRewind(tx, before, isReplaced ? kept - 1 : kept);
      await (effect.lost ? forgetAbove(tx, branchId, kept) : markRolledBack(tx, branchId, kept));
      await forgetUndo(tx, branchId);
      await update({ ...head, statistics: "stale" });
      if (effect.empty || !effect.head) await replaceStatistics(tx, branchId, [], SERVER_ACTOR);
      return;
    }
    case "rewind": {
      const head = headColumns(effect.head);
      const before = await branchRow(tx, branchId);
      await rewindStatistics(tx, before, branchId, head.headId);
      await noteRewind(tx, before, head.headId);
      await markRolledBack(tx, branchId, head.headId);
      await update(head);
      return;
    }
    case "revive": {
      const head = headColumns(effect.head);
      await noteRewind(tx, await branchRow(tx, branchId), head.headId - 1);
      await markRolledBack(tx, branchId, head.headId - 1, effect.fingerprint);
      await forgetUndo(tx, branchId);
      await update({ ...head, statistics: "stale" });
      return;
    }
    case "addBranch": {
      const head = headColumns(effect.head);
      const row = { id: branchId, tableId, name: effect.name, ...schemaColumns(effect.schema), ...head };
      await tx.insert(branches).values({ ...row, statistics: effect.head ? "stale" : "known" });
      if (change.adopted && effect.head) await tx.update(tables).set({ pinsDue: true }).where(eq(tables.id, tableId));
      if (!effect.sourceId || !effect.head) return;
      const source = await branchRow(tx, effect.sourceId);
      await copyStatistics(tx, source, branchId);
      await rewindStatistics(tx, source, branchId, head.headId);
      return;
    }
    case "relistColumns":
      return storeColumnLimits(tx, tableId, effect.limits);
    case "redefine":
      return storeRedefinition(tx, tableId, effect);
    case "renameBranch":
      await update({ name: effect.name });
      return;
    case "dropBranch":
      await tx.delete(branches).where(isBranch);
      return;
    case "forward": {
      const source = await branchRow(tx, effect.sourceId);
      await noteRewind(tx, await branchRow(tx, branchId), effect.first.id - 1);
      await markRolledBack(tx, branchId, effect.first.id - 1, effect.first.fingerprint);
      await copyReceipts(tx, source.id, branchId, effect.first.id);
      await copyStatistics(tx, source, branchId);
      await update(headColumns(source.head));
      return;
    }
  }
}

async function touch(tx: Database, tableId: string, { time, actor }: AuditEntry): Promise<void> {
  const updatedAt = sql`greatest(${objects.updatedAt}, ${time})`;
  await tx.update(objects).set({ updatedAt, updatedBy: actor }).where(eq(objects.id, tableId));
}

/** False, with nothing done, if the lease is no longer the caller's. */
export function finaliseChange(
  { db }: Replica,
  lease: Lease,
  change: Change & { mark?: ChangeMark },
): Promise<boolean> {
  return db.transaction(async (tx) => {
    if (!(await release(tx, lease))) return false;
    const { mark } = change;
    if (mark && !mark.guest) await tx.update(tables).set({ lastChange: mark.id }).where(eq(tables.id, lease.tableId));
    for (const effect of change.effects) await apply(tx, lease.tableId, effect, change);
    if (!change.audit) return true;
    if (change.effects.some((effect) => effect.do === "setSchema")) await touch(tx, lease.tableId, change.audit);
    await audit(tx, change.audit);
    return true;
  });
}
