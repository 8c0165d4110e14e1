import { and, eq, gt, inArray, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Database } from "../../../db/database.ts";
import { warehouses } from "../../../db/schema/catalogs.ts";
import { health, UNKNOWN_RANK } from "../../../db/schema/health.ts";
import { objects } from "../../../db/schema/objects.ts";
import { tables } from "../../../db/schema/tables.ts";
import type { HealthFinding } from "../../../generated/types.ts";
import type { CatalogScope } from "../../core/context.ts";
import { attempt, orReason } from "../../core/failures.ts";
import { markBranchesDue } from "../health.ts";
import { inspectWarehouse, type Ownership } from "./ownership.ts";
import { isManagedIn, isWarehouse, type WarehouseRow } from "./registry.ts";

type Outage = WarehouseRow["outage"];

const AWAY = JSON.stringify([
  {
    kind: "notChecked",
    severity: "unknown",
    title: "Not checked",
    detail: "Its warehouse is missing or cannot be reached.",
    advice: "An administrator can see why with `lakeward warehouses list`.",
  } satisfies HealthFinding,
]);

/**
 * A warehouse that only could not be reached gives its tables their health back, so that a moment's failure of a store
 * does not have them all checked. One that was missing may have returned with less.
 */
async function tellHealth(tx: Database, ofWarehouse: SQL | undefined, was: Outage, now: Outage): Promise<void> {
  const ids = tx.select({ id: tables.id }).from(tables).where(ofWarehouse);
  const change = (where: SQL, values: PgUpdateSetSource<typeof health>) =>
    tx
      .update(health)
      .set(values)
      .where(and(inArray(health.tableId, ids), where));
  if (now) {
    const unknown = { status: "unknown", rank: UNKNOWN_RANK, findings: AWAY, kinds: '["notChecked"]' } as const;
    await change(eq(health.status, "healthy"), unknown);
  } else if (was === "unreachable") {
    await change(eq(health.findings, AWAY), { status: "healthy", rank: 0, findings: "[]", kinds: "[]" });
    await change(gt(health.retries, 0), { dueAt: sql`${health.checkedAt}` });
  }
  if (was === "missing" || now === "missing") await markBranchesDue(tx, inArray(objects.id, ids), "backlog");
}

async function noteOutage(scope: CatalogScope, location: string, outage: Outage): Promise<void> {
  const { db } = scope.services;
  const differs = and(isWarehouse(scope, location), sql`${warehouses.outage} is distinct from ${outage}::text`);
  if ((await db.$count(warehouses, differs)) === 0) return;
  await db.transaction(async (tx) => {
    const [row] = await tx.select().from(warehouses).where(differs).for("update");
    if (!row) return;
    await tx.update(warehouses).set({ outage }).where(differs);
    await tellHealth(tx, isManagedIn(location), row.outage, outage);
  });
}

/** `inspectWarehouse`, which also records whether it is there, so that its idle tables do not stay healthy without it. */
export async function watchWarehouse(scope: CatalogScope, location: string): Promise<Ownership> {
  const found = await orReason(() => inspectWarehouse(scope, location));
  const outage = found instanceof Error ? "unreachable" : found.state === "missing" ? "missing" : null;
  await attempt(scope.services, "note a warehouse's state", () => noteOutage(scope, location, outage));
  if (found instanceof Error) throw found;
  return found;
}
