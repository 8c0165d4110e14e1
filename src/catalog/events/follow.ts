import { and, eq, gt, isNotNull, lte, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { auditEntries, auditState } from "../../db/schema/audit.ts";
import { type ChangeType, eventCursors } from "../../db/schema/events.ts";
import { BATCH, sequenceEntries } from "../audit/sequence.ts";

export interface ChangeEvent {
  readonly position: number;
  readonly type: ChangeType;
  /** A catalog, database, table, view or function. It may be gone by now. */
  readonly objectId: string;
  /** Null if the change may concern any branch. */
  readonly branchId: string | null;
}

/** Its work commits together with its cursor, so it sees each event once, in order, however many replicas run it. */
export interface EventReader {
  readonly name: string;
  apply(tx: Database, events: readonly ChangeEvent[]): Promise<void>;
  /**
   * Makes up for events that were written before its cursor was, or pruned before it read them, by one bounded step of
   * a scan. Returns the key to go on after, or null at the end. Newer events are applied between the steps.
   * @param after Empty at first.
   */
  resync(tx: Database, after: string): Promise<string | null>;
}

type Cursor = typeof eventCursors.$inferSelect;

function eventsBetween(tx: Database, after: number, last: number): Promise<ChangeEvent[]> {
  const { position, event, objectId, branchId } = auditEntries;
  return tx
    .select({
      position: sql`${position}`.mapWith(Number),
      type: sql<ChangeType>`${event}`,
      objectId: sql<string>`${objectId}`,
      branchId,
    })
    .from(auditEntries)
    .where(and(gt(position, after), lte(position, last), isNotNull(event), isNotNull(objectId)))
    .orderBy(position);
}

async function advance(tx: Database, reader: EventReader, last: number): Promise<Cursor | undefined> {
  // The upsert locks the cursor, so replicas take turns.
  const [cursor] = await tx
    .insert(eventCursors)
    .values({ reader: reader.name, position: last, resyncAfter: "" })
    .onConflictDoUpdate({ target: eventCursors.reader, set: { reader: reader.name } })
    .returning();
  if (!cursor) return undefined;
  const reached = Math.max(cursor.position, Math.min(last, cursor.position + BATCH));
  const events = await eventsBetween(tx, cursor.position, reached);
  // Read after the events, so that it shows any pruning that they could have suffered.
  const [log] = await tx.select().from(auditState);
  const hasMissedSome = log && log.prunedThrough > cursor.position;
  if (!hasMissedSome && events.length > 0) await reader.apply(tx, events);

  const after = hasMissedSome ? "" : cursor.resyncAfter;
  const [moved] = await tx
    .update(eventCursors)
    .set({
      position: hasMissedSome ? log.position : reached,
      resyncAfter: after === null ? null : await reader.resync(tx, after),
    })
    .where(eq(eventCursors.reader, reader.name))
    .returning();
  return moved;
}

/** Gives the reader the events that have been committed so far, in at most `batches` transactions. */
export async function followEvents(db: Database, reader: EventReader, batches: number): Promise<void> {
  const last = await sequenceEntries(db);
  let [cursor] = await db.select().from(eventCursors).where(eq(eventCursors.reader, reader.name));
  for (let left = batches; left > 0; left--) {
    if (cursor && cursor.position >= last && cursor.resyncAfter === null) return;
    cursor = await db.transaction((tx) => advance(tx, reader, last));
  }
}
