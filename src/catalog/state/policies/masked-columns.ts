import { and, eq, isNull } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "../../../db/database.ts";
import { maskBindings } from "../../../db/schema/hive.ts";
import { objects } from "../../../db/schema/objects.ts";
import { parseStored } from "../../../paimon/json.ts";

/** The table's columns that are bound to a masking function. */
export async function maskedColumns(db: Database, tableId: string): Promise<string[]> {
  const rows = await db.select().from(maskBindings).where(eq(maskBindings.tableId, tableId));
  return rows.map(({ onColumn }) => parseStored<string>(onColumn));
}

const databases = alias(objects, "databases");

/** Tables in the trash do not count. */
export async function masksSomeColumn(db: Database, functionId: string): Promise<boolean> {
  const bindings = await db
    .select({ id: maskBindings.id })
    .from(maskBindings)
    .innerJoin(objects, eq(objects.id, maskBindings.tableId))
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .where(and(eq(maskBindings.functionId, functionId), isNull(objects.droppedAt), isNull(databases.droppedAt)))
    .limit(1);
  return bindings.length > 0;
}
