import { and, isNull, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { isAnyOf } from "../../db/lists.ts";
import { perProcess, type Replica } from "../../db/replica.ts";
import { health } from "../../db/schema/health.ts";

/** A table in use is checked thoroughly about this often. */
const THOROUGH_EVERY_MS = 3_600_000;
/** Between two sweeps. A branch beyond these is noted at a later read. */
const MOST_NOTED = 10_000;

const recentReads = perProcess(() => new Set<string>());

/**
 * Engines open manifests and data files themselves, so the server never hears that one is missing. It looks for them in
 * the tables that are in use, and leaves idle ones alone. This call touches only memory.
 */
export function noteRead(replica: Replica, branchId: string): void {
  const noted = recentReads(replica);
  if (noted.size < MOST_NOTED) noted.add(branchId);
}

/** Gives each branch that this process has served a thorough check, an hour after its last check or else at once. */
export async function followReads(replica: Replica): Promise<void> {
  const noted = recentReads(replica);
  if (noted.size === 0) return;
  const branchIds = [...noted];
  noted.clear();
  const { db } = replica;
  const unplanned = db
    .select({ id: health.branchId })
    .from(health)
    .where(and(isAnyOf(health.branchId, branchIds, "uuid"), isNull(health.thoroughAt)))
    .for("update", { skipLocked: true });
  const at = sql`greatest(${databaseNow}, coalesce(${health.checkedAt}, ${databaseNow}) + ${THOROUGH_EVERY_MS}::int)`;
  await db
    .update(health)
    .set({ thoroughAt: at, dueAt: sql`least(${health.dueAt}, ${at})` })
    .where(sql`${health.branchId} = any(array(${unplanned}))`);
}
