import { and, eq, gt, isNull, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { ACCESSES } from "../../access/rights.ts";
import { gives } from "../../access/visibility.ts";
import { grants } from "../../db/schema/grants.ts";
import { objects } from "../../db/schema/objects.ts";

export const parents = alias(objects, "parents");

export const isDatabase: SQL = eq(objects.kind, "DATABASE");

/** An expression on `objects` and their `parents`: the principals that may read the object. */
export function readersAt(time: number): SQL {
  const isAbove = or(eq(grants.objectId, objects.parentId), eq(grants.objectId, objects.catalogId));
  const reachesMember = or(
    gives("below", ACCESSES.VIEW),
    and(eq(objects.kind, "TABLE"), gives("below", ACCESSES.TABLE)),
    and(eq(grants.objectId, objects.catalogId), gives("below", ["LIST"])),
    and(eq(grants.objectId, objects.parentId), gives("self", ["LIST"])),
  );
  const reaches = sql`case when ${isDatabase} then ${eq(grants.scope, "below")} else ${reachesMember} end`;
  const isLive = or(isNull(grants.expiresAt), gt(grants.expiresAt, time));
  return sql`array(
    select ${grants.principal} from ${grants} where ${and(isLive, or(eq(grants.objectId, objects.id), and(isAbove, reaches)))}
    union select ${objects.owner} union select ${parents.owner} where not ${isDatabase})`;
}
