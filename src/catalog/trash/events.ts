import { and, eq, gt, isNull, or, type SQL, sql } from "drizzle-orm";
import { ACCESSES } from "../../access/rights.ts";
import { gives } from "../../access/visibility.ts";
import type { Database } from "../../db/database.ts";
import { grants } from "../../db/schema/grants.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { insertEvents, type Origin, parents } from "../core/publish.ts";
import { droppedWith } from "./drops.ts";

// A database's members get events of their own, since whoever follows one table must learn that it has gone.

const isDatabase = eq(objects.kind, "DATABASE");

/** The principals that may read the object. A purge, which can follow at once, takes its grants with it. */
function readers(time: number): SQL {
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

export function publishDrop(tx: Database, by: Origin, object: ObjectRow): Promise<void> {
  return insertEvents(tx, by, {
    events: sql`select lower(${objects.kind}) || '.dropped' as type, '{}' as data, ${readers(by.time)} as readers`,
    where: droppedWith(object),
    order: sql`${isDatabase}, ${objects.name}`,
  });
}

export function publishRestore(tx: Database, by: Origin, object: ObjectRow): Promise<void> {
  return insertEvents(tx, by, {
    events: sql`select lower(${objects.kind}) || '.restored' as type, '{}' as data, null::text[] as readers`,
    where: droppedWith(object),
    order: sql`${isDatabase} desc, ${objects.name}`,
  });
}
