import { eq, type SQL } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { copies } from "../../db/schema/copies.ts";
import { objects } from "../../db/schema/objects.ts";
import { Claim } from "../copy-upkeep/claim.ts";
import { removeCopy } from "../copy-upkeep/remove.ts";
import type { CatalogScope } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { findCopy, liveCopiesOf, retireCopies, warehouseOfCopy } from "../state/copies.ts";
import { lookUpById } from "../state/lookup.ts";

/** Where the protected copies of these tables lie, which need not be where the tables do. */
export async function warehousesOfCopies(db: Database, tables: SQL | undefined): Promise<string[]> {
  const found = await db
    .select({ location: copies.location })
    .from(copies)
    .innerJoin(objects, eq(objects.id, copies.tableId))
    .where(tables);
  return found.map(warehouseOfCopy);
}

/**
 * Call it before a dropped table's row is deleted, which would take with it all that names its copies' files. False if
 * one is left, because its refresh is yet to be stopped or another replica is at work on it.
 */
export async function removeCopiesOf(scope: CatalogScope, tableId: string): Promise<boolean> {
  const { services } = scope;
  const { db } = services;
  const isOfTable = eq(copies.tableId, tableId);
  const count = await db.$count(copies, isOfTable);
  const source = count > 0 && (await lookUpById(services, tableId, MAIN));
  if (!source) return true;
  await retireCopies(db, liveCopiesOf(tableId));
  for (let tried = 0; tried < count; tried++) {
    const [claim] = await Claim.take(services, isOfTable, 1);
    if (!claim) break;
    try {
      const copy = await findCopy(db, claim.copyId);
      if (copy && !(await removeCopy(scope, source, copy, claim))) return false;
    } finally {
      await claim.release(0);
    }
  }
  return (await db.$count(copies, isOfTable)) === 0;
}
