import { and, eq, exists, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import { type AnyPgColumn, alias, QueryBuilder } from "drizzle-orm/pg-core";
import { findGrant, holds } from "../../access/rights.ts";
import { gives, liveGrants } from "../../access/visibility.ts";
import { grants } from "../../db/schema/grants.ts";
import { objects } from "../../db/schema/objects.ts";
import type { Access } from "../../generated/types.ts";
import type { CatalogContext } from "../core/context.ts";
import { CREATE_ACCESS } from "../core/objects/write.ts";

const databases = alias(objects, "databases");
const query = new QueryBuilder();

/** `holds`, as a condition on an object within the catalog. */
function holding(
  context: CatalogContext,
  object: Record<"id" | "parentId" | "owner", AnyPgColumn>,
  access: Access,
): SQL | undefined {
  if (findGrant(context, context.catalog.id, "below", [access])) return sql`true`;
  const granted = (column: AnyPgColumn, scope: "self" | "below"): SQL =>
    inArray(
      column,
      query
        .select({ id: grants.objectId })
        .from(grants)
        .where(and(liveGrants(context), gives(scope, [access]))),
    );
  return or(
    inArray(object.owner, [...context.caller.principals]),
    granted(object.id, "self"),
    granted(object.parentId, "below"),
  );
}

/** The caller may create it in its own database, or may move it and has another database to create it in. */
function hasDestination(context: CatalogContext, create: Access): SQL | undefined {
  const open = query
    .select({ id: databases.id })
    .from(databases)
    .where(
      and(eq(databases.parentId, context.catalog.id), isNull(databases.droppedAt), holding(context, databases, create)),
    );
  return or(inArray(objects.parentId, open), and(holding(context, objects, "GRANT"), exists(open)));
}

/** A condition on dropped `objects`: `restore` would let the caller bring it back, somewhere and under some name. */
export function restorable(context: CatalogContext): SQL | undefined {
  if (context.caller.admin) return undefined;
  const members = (["TABLE", "VIEW", "FUNCTION"] as const).map((kind) =>
    and(eq(objects.kind, kind), hasDestination(context, CREATE_ACCESS[kind])),
  );
  const database = holds(context, context.catalog, CREATE_ACCESS.DATABASE) ? eq(objects.kind, "DATABASE") : undefined;
  return and(holding(context, objects, "DROP"), or(database, ...members));
}
