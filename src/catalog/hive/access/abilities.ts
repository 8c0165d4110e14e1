import { holds } from "../../../access/rights.ts";
import type { ObjectRow } from "../../../db/schema/objects.ts";
import type { CatalogContext, Context } from "../../core/context.ts";
import { resolveDatabase } from "../../core/objects/find.ts";
import { CREATE_ACCESS } from "../../core/objects/write.ts";

// What the caller may do, for replies that tell a user interface which actions to offer.

export function abilitiesOn(context: Context, object: ObjectRow): { alter: boolean; drop: boolean } {
  return { alter: holds(context, object, "ALTER"), drop: holds(context, object, "DROP") };
}

export function mayCreateDatabase(context: CatalogContext): boolean {
  return holds(context, context.catalog, CREATE_ACCESS.DATABASE);
}

export async function mayCreateFunction(context: CatalogContext, database: string): Promise<boolean> {
  return holds(context, await resolveDatabase(context, database, "DESCRIBE"), CREATE_ACCESS.FUNCTION);
}
