import { and, eq } from "drizzle-orm";
import { type CopyRow, copies } from "../../db/schema/copies.ts";
import { icebergViews } from "../../db/schema/iceberg.ts";
import { isOpenJob, jobs } from "../../db/schema/jobs.ts";
import { COPY_GONE } from "../copy-refresh/plan.ts";
import { audit, serverEntry } from "../core/audit.ts";
import type { CatalogScope } from "../core/context.ts";
import { type Member, resourceOf } from "../core/objects/guard.ts";
import { storeFor } from "../core/stores.ts";
import { cancelQueued } from "../jobs/end.ts";
import { warehouseOfCopy } from "../state/copies.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";
import type { Claim } from "./claim.ts";

/** Deletes a retired copy's files, and then its row. False while its engine could still bring the directory back. */
export async function removeCopy(scope: CatalogScope, source: Member, copy: CopyRow, claim: Claim): Promise<boolean> {
  const { db } = scope.services;
  const { id, location } = copy;
  const isItsJob = and(eq(jobs.tableId, copy.tableId), eq(jobs.copyId, id));
  await db.transaction((tx) => cancelQueued(scope, tx, isItsJob, COPY_GONE));
  if ((await db.$count(jobs, and(isItsJob, isOpenJob))) > 0) return false;
  await requireOwner(scope, warehouseOfCopy(copy));
  do await claim.hold();
  while (!(await storeFor(scope, location).deleteTree(location)));
  await db.transaction(async (tx) => {
    if ((await tx.delete(copies).where(eq(copies.id, id)).returning({ id: copies.id })).length === 0) return;
    await tx.delete(icebergViews).where(eq(icebergViews.branchId, id));
    const entry = serverEntry(scope, "deleteProtectedCopy", resourceOf(source), { copy: id, location });
    await audit(tx, { ...entry, event: null });
  });
  return true;
}
