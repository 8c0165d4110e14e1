import { eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { tableVersions } from "../../db/schema/hive.ts";
import { objects } from "../../db/schema/objects.ts";

/** What a Hive-style alter records beside the new schema. Both texts are JSON. */
export interface Redefinition {
  readonly definition: string;
  readonly former: { readonly versionId: number; readonly content: string } | null;
}

export async function storeRedefinition(tx: Database, tableId: string, change: Redefinition): Promise<void> {
  await tx.update(objects).set({ definition: change.definition }).where(eq(objects.id, tableId));
  if (!change.former) return;
  // A rollback of the schema lets its ids be used again.
  await tx
    .insert(tableVersions)
    .values({ tableId, ...change.former })
    .onConflictDoUpdate({ target: [tableVersions.tableId, tableVersions.versionId], set: change.former });
}
