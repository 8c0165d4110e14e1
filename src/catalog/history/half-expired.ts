import { and, eq, gt, ne } from "drizzle-orm";
import { jobs } from "../../db/schema/jobs.ts";
import { CatalogError } from "../../paimon/errors.ts";
import type { CatalogScope } from "../core/context.ts";
import { filesOf } from "../state/files.ts";
import type { TableState } from "../state/table.ts";
import { missingLiveFiles } from "../warehouses/move/live-files.ts";

/**
 * Paimon's expiry deletes data files first and snapshot files last, so one that was interrupted leaves snapshots that
 * look whole. Refuses such a snapshot if its files have gone. Others cost no call to storage.
 * @param text The snapshot's file.
 */
export async function requireWhole(scope: CatalogScope, held: TableState, id: number, text: string): Promise<void> {
  const { table, branch } = held;
  const isOnBranch = and(eq(jobs.tableId, table.id), eq(jobs.branchId, branch.id));
  const [interrupted] = await scope.services.db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(isOnBranch, gt(jobs.expiresBelow, id), ne(jobs.state, "succeeded")))
    .limit(1);
  if (!interrupted || id === branch.headId) return;
  for await (const { file } of missingLiveFiles(scope.services, filesOf(scope, held), [text])) {
    throw new CatalogError(
      "illegalState",
      `Snapshot ${id} has partly expired: maintenance job ${interrupted.id} was interrupted, and ${file} has gone. ` +
        "Choose a later snapshot, or a tag.",
    );
  }
}
