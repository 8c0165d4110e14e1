import { eq } from "drizzle-orm";
import { tables } from "../../db/schema/tables.ts";
import { invalid } from "../../paimon/errors.ts";
import { mayNeedMerge } from "../../paimon/exact/merging.ts";
import { changeTable } from "../changes/change.ts";
import { openTable } from "../changes/open.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandManage, resourceOf } from "../core/objects/guard.ts";
import type { TableRef } from "../state/ref.ts";
import { isPaimonTable, schemaOf, type TableState } from "../state/table.ts";

export function demandMayLag(state: TableState): void {
  const resource = resourceOf(state);
  const refuse = (why: string): Error => invalid(`Table ${resource.name} takes no maximum age: ${why}.`, resource);
  if (!isPaimonTable(state)) throw refuse(`it is of type ${state.object.subtype}, which is not served through Iceberg`);
  if (!mayNeedMerge(schemaOf(state.branch))) throw refuse("its readers get the current snapshot anyway");
}

/** It holds the table like any change, so no commit's compare-and-set sees the row change under it. */
async function storeMaxAge(context: CatalogContext, ref: TableRef, seconds: number | null): Promise<void> {
  const state = await openTable(context, ref, "manage");
  await changeTable(context, state, { offline: true }, async (held) => {
    demandManage(context, held);
    if (seconds !== null) demandMayLag(held);
    const before = held.table.icebergMaxAge;
    if (before === seconds) return undefined;
    return async (tx) => {
      await tx.update(tables).set({ icebergMaxAge: seconds }).where(eq(tables.id, held.table.id));
      const detail = { seconds: seconds ?? undefined, formerSeconds: before ?? undefined };
      await audit(tx, auditEntry(context, resourceOf(held), detail));
    };
  });
}

export function setMaxAge(context: CatalogContext, ref: TableRef, seconds: number): Promise<void> {
  return storeMaxAge(context, ref, seconds);
}

export function deleteMaxAge(context: CatalogContext, ref: TableRef): Promise<void> {
  return storeMaxAge(context, ref, null);
}
