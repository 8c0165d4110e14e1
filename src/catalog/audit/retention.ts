import { and, asc, eq, inArray, lt, lte, max, or, type SQL, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { auditEntries, auditState } from "../../db/schema/audit.ts";
import { webhooks } from "../../db/schema/webhooks.ts";
import { countRefusals } from "../core/refusals.ts";
import type { AuditBounds, Services } from "../core/services.ts";
import { DEFAULT_AUDIT_DAYS, DEFAULT_AUDIT_ROWS } from "./defaults.ts";
import { BATCH, MAX_BATCHES, sequenceEntries, withLogLocked } from "./sequence.ts";

type Share = NonNullable<typeof auditEntries.$inferSelect.share>;

/**
 * Each has its own tenths of the rows, so refusals never push out a change, and anonymous refusals never push out a
 * user's. The feed's unlisted events have room beside those, since one request can publish many thousands.
 */
const SHARES: readonly (readonly [Share, tenths: number])[] = [
  ["changes", 8],
  ["refusals", 1],
  ["anonymous", 1],
  ["events", 8],
];

async function prune(db: Database, share: Share, rows: number, since: SQL): Promise<void> {
  const { id, ordinal, time, position } = auditEntries;
  const inShare = eq(auditEntries.share, share);
  const [newest] = await db
    .select({ ordinal: max(ordinal) })
    .from(auditEntries)
    .where(inShare);
  const isQueued = sql`${position} <= coalesce((select min(position) from ${webhooks}), ${position})`;
  const due = and(or(lte(ordinal, (newest?.ordinal ?? 0) - rows), lt(time, since)), isQueued);
  const dueAmongOldest = (count: number): ReturnType<typeof and> =>
    and(inArray(id, db.select({ id }).from(auditEntries).where(inShare).orderBy(asc(ordinal)).limit(count)), due);

  for (let round = 0; round < MAX_BATCHES && (await db.$count(auditEntries, dueAmongOldest(1))) > 0; round++) {
    await withLogLocked(db, (tx) =>
      tx.execute(sql`
        with pruned as (delete from ${auditEntries} where ${dueAmongOldest(BATCH)} returning position, event, feed_type)
        update ${auditState}
        set pruned_through = greatest(pruned_through,
          (select max(position) from pruned where coalesce(event, feed_type) is not null))`),
    );
  }
}

/** For the sweep: counts refusals, gives entries their positions, and prunes old ones. */
export async function maintainAuditLog(services: Services & AuditBounds): Promise<void> {
  const { db, auditDays = DEFAULT_AUDIT_DAYS, auditRows = DEFAULT_AUDIT_ROWS } = services;
  await countRefusals(services);
  await sequenceEntries(db);
  // By the database's clock, so that one replica's wrong date cannot empty the log.
  const since = sql`${databaseNow} - ${auditDays}::bigint * 86400000`;
  for (const [share, tenths] of SHARES) await prune(db, share, Math.ceil((auditRows * tenths) / 10), since);
}
