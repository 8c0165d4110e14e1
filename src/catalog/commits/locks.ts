import { eq } from "drizzle-orm";
import { type BranchRow, branches } from "../../db/schema/tables.ts";
import type { CommitLock, CommitLockHolder } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { RawJson, type Renderable } from "../../paimon/json.ts";
import { isTrue } from "../../paimon/schema/options.ts";
import { changeTable } from "../changes/change.ts";
import { checkTableId, openPaimonTable } from "../changes/open.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, schemaOf } from "../state/table.ts";

// A commit lock lets a writer that keeps losing races commit. It is for fairness only: commits are safe without it.

const LOCK_OPTION = "rest.commit.lock-enabled";
const LOCK_MS = 30_000;
const BUSY: CommitLock = { acquired: false, expiresAtMillis: 0, leaseMillis: 0 };

function liveOwner(branch: BranchRow, now: number): string | null {
  return (branch.lockUntil ?? 0) > now ? branch.lockUser : null;
}

export function isLockedAgainst(branch: BranchRow, commitUser: string | null, now: number): boolean {
  const owner = liveOwner(branch, now);
  return owner !== null && owner !== JSON.stringify(commitUser);
}

export async function changeLock(
  context: CatalogContext,
  ref: TableRef,
  action: "acquire" | "renew" | "release",
  { tableId, commitUser }: CommitLockHolder,
): Promise<Renderable<CommitLock>> {
  const state = await openPaimonTable(context, ref, "update");
  checkTableId(state, tableId);
  const lockUser = JSON.stringify(commitUser);
  let reply: Renderable<CommitLock> = BUSY;

  await changeTable(context, state, { offline: true }, async ({ branch }) => {
    reply = BUSY;
    if (action !== "release" && !isTrue(schemaOf(branch).options, LOCK_OPTION)) {
      throw invalid(`Commit locks are off for this table. Set its option ${LOCK_OPTION} to true.`);
    }
    const now = context.services.now();
    const owner = liveOwner(branch, now);
    if (owner !== lockUser && (owner !== null || action !== "acquire")) return undefined;

    const lockUntil = action === "release" ? 0 : now + LOCK_MS;
    const snapshot = branch.head === null ? null : new RawJson<never>(branch.head);
    reply = { acquired: true, commitUser, expiresAtMillis: lockUntil, leaseMillis: LOCK_MS, snapshot };
    return async (tx) => {
      await tx.update(branches).set({ lockUser, lockUntil }).where(eq(branches.id, branch.id));
      await audit(tx, { ...auditEntry(context, branchResource(state, branch.name), { commitUser }), event: null });
    };
  });
  return reply;
}
