import { eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { tableVersions } from "../../db/schema/hive.ts";
import { objects } from "../../db/schema/objects.ts";
import { partitionLayout } from "../../paimon/partition.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { branchRow, updateBranch } from "./branches.ts";
import { carryColumnLabels } from "./column-labels.ts";
import { forgetUndo } from "./receipts.ts";
import { schemaColumns, schemaOf } from "./table.ts";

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

/** Partition rows are keyed by name, so after such a change commits would no longer find the rows that there are. */
function renamesPartitions(before: StoredSchema, after: StoredSchema): boolean {
  const naming = ({ options }: StoredSchema): string => {
    const { defaultName, legacy } = partitionLayout({ ...after, partitionKeys: [], options });
    return `${legacy} ${defaultName}`;
  };
  return after.partitionKeys.length > 0 && naming(before) !== naming(after);
}

/** @param sameColumnBy What makes a column of the new schema the same as one of the old, whose labels it keeps. */
export async function setSchema(
  tx: Database,
  branchId: string,
  schema: StoredSchema,
  sameColumnBy: "id" | "name",
): Promise<void> {
  const before = await branchRow(tx, branchId);
  await updateBranch(tx, branchId, schemaColumns(schema));
  await carryColumnLabels(tx, before, schema.fields, sameColumnBy);
  if (before.head === null || !renamesPartitions(schemaOf(before), schema)) return;
  await forgetUndo(tx, branchId);
  await updateBranch(tx, branchId, { statistics: "stale" });
}
