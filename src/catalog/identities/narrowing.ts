import { and, eq, inArray, or } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "../../db/database.ts";
import { grants, policies } from "../../db/schema/grants.ts";
import { objects } from "../../db/schema/objects.ts";

const databases = alias(objects, "databases");
const catalogs = alias(objects, "catalog_objects");

/** A table on which a policy or a column grant narrows the principal, in words. The trash counts: it can come back. */
export async function tableNarrowing(db: Database, principal: string): Promise<string | undefined> {
  const byPolicy = db.select({ id: policies.tableId }).from(policies).where(eq(policies.principal, principal));
  const byColumns = db
    .select({ id: grants.objectId })
    .from(grants)
    .where(and(eq(grants.principal, principal), eq(grants.scope, "columns")));
  const [found] = await db
    .select({ table: objects, database: databases, catalog: catalogs.name })
    .from(objects)
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .innerJoin(catalogs, eq(catalogs.id, objects.catalogId))
    .where(or(inArray(objects.id, byPolicy), inArray(objects.id, byColumns)))
    .limit(1);
  if (!found) return undefined;
  const { table, database, catalog } = found;
  const trashed = table.droppedAt !== null || database.droppedAt !== null;
  return `table ${database.name}.${table.name} in ${trashed ? "the trash of " : ""}catalog ${catalog}`;
}
