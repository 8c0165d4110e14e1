import { and, eq, gt } from "drizzle-orm";
import { jobs } from "../../db/schema/jobs.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { unreadManifests } from "../../paimon/manifest/formats.ts";
import type { CatalogScope } from "../core/context.ts";
import { filesOf } from "../state/files.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { missingLiveFiles } from "../warehouses/move/live-files.ts";

/**
 * Paimon's expiry deletes data files first and snapshot files last, so one that was interrupted leaves snapshots that
 * look whole. So does the expiry of another branch that a fast-forward has given the same snapshots. Refuses such a
 * snapshot if its files have gone. One that no job has come near costs no call to storage.
 * @param text The snapshot's file.
 */
export async function requireWhole(scope: CatalogScope, held: TableState, id: number, text: string): Promise<void> {
  const { table, branch } = held;
  if (id === branch.headId || unreadManifests(schemaOf(branch).options)) return;
  const [expiry] = await scope.services.db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(eq(jobs.tableId, table.id), gt(jobs.expiresBelow, id)))
    .limit(1);
  if (!expiry) return;
  for await (const { file } of missingLiveFiles(scope.services, filesOf(scope, held), [text])) {
    throw new CatalogError(
      "illegalState",
      `Snapshot ${id} has partly expired: its file ${file} has gone since maintenance job ${expiry.id} began. ` +
        "Choose a later snapshot, or a tag.",
    );
  }
}
