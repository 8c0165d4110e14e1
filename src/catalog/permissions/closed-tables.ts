import { needsTrust } from "../../access/rights.ts";
import { isAnyOf } from "../../db/lists.ts";
import { objects } from "../../db/schema/objects.ts";
import type { Context } from "../core/context.ts";

/** The ids of the tables, in any catalog and in the trash, whose contents the caller gets only with a trusted credential. */
export async function closedTables(context: Context): Promise<Set<string>> {
  const { admin, trusted, holdings } = context.caller;
  const narrowed = admin || trusted ? [] : holdings.flatMap(({ narrowedOn }) => [...narrowedOn]);
  if (narrowed.length === 0) return new Set();
  const { id, kind, catalogId, parentId, owner } = objects;
  const tables = await context.services.db
    .select({ id, kind, catalogId, parentId, owner })
    .from(objects)
    .where(isAnyOf(id, narrowed, "uuid"));
  return new Set(tables.filter((table) => needsTrust(context, table)).map((table) => table.id));
}
