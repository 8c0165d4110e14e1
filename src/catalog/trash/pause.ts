import { and, eq, isNotNull, ne, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { catalogs } from "../../db/schema/catalogs.ts";
import { objects } from "../../db/schema/objects.ts";
import { serverState } from "../../db/schema/server.ts";

// A restored database may show a table in the trash that was brought back, and written to, after the backup.
// So nothing is purged from such a database until it has been compared with storage.

/** Postgres numbers the database and its tables anew when a dump is loaded, and keeps the numbers in a failover. */
export const THIS_DATABASE = sql<string>`(
  select oid || '/' || 'server_state'::regclass::oid || '/' || 'objects'::regclass::oid
  from pg_database where datname = current_database())`;

const isRestored = ne(serverState.checkedIn, THIS_DATABASE);

export async function isPurgePaused(db: Database): Promise<boolean> {
  return (await db.$count(serverState, isRestored)) > 0;
}

export async function pausePurging(tx: Database): Promise<void> {
  await tx.update(serverState).set({ checkedIn: "" });
}

/** Everything in the trash gets its full time again, for someone to act on what was found. False if it was not paused. */
export async function resumePurging(tx: Database, now: number): Promise<boolean> {
  const resumed = await tx.update(serverState).set({ checkedIn: THIS_DATABASE }).where(isRestored).returning();
  if (resumed.length === 0) return false;
  await tx
    .update(objects)
    .set({ purgeAt: sql`${now} + ${catalogs.trashRetentionSeconds}::bigint * 1000` })
    .from(catalogs)
    .where(and(eq(catalogs.id, objects.catalogId), isNotNull(objects.droppedAt), eq(objects.purging, false)));
  return true;
}
