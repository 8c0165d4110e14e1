import { isNull, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { auditEntries, auditState } from "../../db/schema/audit.ts";

/** Rows in one statement, and statements in one call: short locks, and still far more than writers can add. */
export const BATCH = 5_000;
export const MAX_BATCHES = 40;

/** Runs the work in a transaction that holds the log's lock. Those who write entries never take it. */
export function withLogLocked<T>(db: Database, work: (tx: Database) => Promise<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await tx
      .insert(auditState)
      .values({})
      .onConflictDoUpdate({ target: auditState.only, set: { only: true } });
    return work(tx);
  });
}

const lastPosition = sql`greatest(
  (select position from ${auditState}),
  (select max(position) from ${auditEntries} where position is not null))`;

const placeBatch = sql`
  with batch as (
    select id, case
      when outcome = 'observed' and feed_type is not null then 'events'
      when outcome <> 'refused' then 'changes'
      when actor = '' then 'anonymous'
      else 'refusals' end as share
    from ${auditEntries} where position is null order by id limit ${sql.raw(String(BATCH))}
  ), before as materialized (
    select share, (select coalesce(max(ordinal), 0) from ${auditEntries} e where e.share = shares.share) as ordinal
    from (select distinct share from batch) shares
  ), numbered as (
    select id, share,
      ${lastPosition} + row_number() over (order by id) as position,
      before.ordinal + row_number() over (partition by share order by id) as ordinal
    from batch join before using (share)
  ), placed as (
    update ${auditEntries} e set position = n.position, share = n.share, ordinal = n.ordinal
    from numbered n where e.id = n.id and e.id = any(array(select id from batch))
    returning e.position
  )
  update ${auditState} set position = greatest(position, (select max(position) from placed))`;

async function countUnplaced(db: Database, atMost: number): Promise<number> {
  const { id, position } = auditEntries;
  return db.$count(
    db.select({ id }).from(auditEntries).where(isNull(position)).orderBy(id).limit(atMost).as("waiting"),
  );
}

/**
 * Gives positions to the entries that have been committed so far, and returns the last position. Sequencers take
 * turns, and each commits before the next begins, so no entry ever appears at or below a position that was read.
 */
export async function sequenceEntries(db: Database): Promise<number> {
  const waiting = await countUnplaced(db, BATCH * MAX_BATCHES);
  for (let placed = 0; placed < waiting; placed += BATCH) await withLogLocked(db, (tx) => tx.execute(placeBatch));
  const [state] = await db.select().from(auditState);
  return state?.position ?? 0;
}

/** The highest position of an event that has been pruned. A reader whose cursor is below it has missed some. */
export async function prunedThrough(db: Database): Promise<number> {
  const [state] = await db.select().from(auditState);
  return state?.prunedThrough ?? 0;
}
