import { sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { type ObjectRow, objects } from "../../db/schema/objects.ts";
import { insertEvents, type Origin } from "../core/publish.ts";
import { isDatabase, readersAt } from "../core/readers.ts";
import { droppedWith } from "./drops.ts";

// A database's members get events of their own, since whoever follows one table must learn that it has gone.

export function publishDrop(tx: Database, by: Origin, object: ObjectRow): Promise<void> {
  return insertEvents(tx, by, {
    events: sql`select lower(${objects.kind}) || '.dropped' as type, '{}' as data, ${readersAt(by.time)} as readers`,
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
