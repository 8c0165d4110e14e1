import { eq } from "drizzle-orm";
import { branches } from "../../../db/schema/tables.ts";
import type { Task } from "../../../generated/types.ts";
import type { CatalogScope } from "../../core/context.ts";
import { requireNoGap } from "../../history/gaps.ts";
import { pinIfDue } from "../../pins/pins.ts";
import { requireFiles } from "../../state/missing-files.ts";
import type { TableState } from "../../state/table.ts";

/** Branches share files, and Paimon deletes those that it finds no snapshot or tag for. */
export async function protectBranches(scope: CatalogScope, state: TableState, task: Task): Promise<void> {
  await pinIfDue(scope, state);
  if (task !== "removeOrphans") return;
  for (const branch of await scope.services.db.select().from(branches).where(eq(branches.tableId, state.table.id))) {
    await requireFiles(scope, { ...state, branch });
    await requireNoGap(scope, { ...state, branch });
  }
}
