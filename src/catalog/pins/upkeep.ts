import { and, eq, exists, isNull, sql } from "drizzle-orm";
import { warehouses } from "../../db/schema/catalogs.ts";
import { objects } from "../../db/schema/objects.ts";
import { tables } from "../../db/schema/tables.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import { attemptEach } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import type { Services } from "../core/services.ts";
import { lookUpById } from "../state/lookup.ts";
import { hasBranch } from "../state/table.ts";
import { isManagedIn } from "../state/warehouses/registry.ts";
import { pinBranches } from "./pins.ts";

const TABLES_PER_SWEEP = 50;

/** Pins the branches of imported and upgraded tables, before the tags that they began from can run out. */
export async function pinDueTables(services: Services): Promise<void> {
  const { db } = services;
  const ours = db
    .select({ location: warehouses.location })
    .from(warehouses)
    .where(and(eq(warehouses.mark, "ours"), isManagedIn(warehouses.location)));
  const due = await db
    .select({ id: tables.id, catalogId: objects.catalogId })
    .from(tables)
    .innerJoin(objects, eq(objects.id, tables.id))
    .where(and(eq(tables.pinsDue, true), isNull(objects.droppedAt), exists(ours)))
    // At random, so that tables whose files are missing cannot keep the others waiting.
    .orderBy(sql`md5(${tables.id}::text || ${services.now()}::text)`)
    .limit(TABLES_PER_SWEEP);

  await attemptEach(services, "pin a table's branches", due, async ({ id, catalogId }) => {
    const main = await lookUpById(services, id, MAIN);
    if (main && hasBranch(main))
      await pinBranches({ services, catalog: await catalogWithId(services, catalogId) }, main);
  });
}
