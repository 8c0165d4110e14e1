import { and, isNotNull, type SQL, sql } from "drizzle-orm";
import { auditEntries } from "../../db/schema/audit.ts";
import type { CatalogEvent, EventData, EventType } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";

export interface StoredEvent {
  readonly position: number;
  readonly time: number;
  readonly actor: string;
  readonly catalog: string;
  readonly objectId: string;
  readonly type: EventType;
  readonly database: string;
  readonly name: string | null;
  /** JSON object. */
  readonly data: string;
}

/** A condition on the audit log's entries, under which they have all of `EVENT_COLUMNS`. */
export const isFeedEvent: SQL | undefined = and(isNotNull(auditEntries.feedType), isNotNull(auditEntries.position));

export const EVENT_COLUMNS = {
  position: sql`${auditEntries.position}`.mapWith(Number),
  time: auditEntries.time,
  actor: auditEntries.actor,
  catalog: sql<string>`${auditEntries.catalog}`,
  objectId: sql<string>`${auditEntries.objectId}`,
  type: sql<EventType>`${auditEntries.feedType}`,
  database: sql<string>`${auditEntries.feedDatabase}`,
  name: auditEntries.feedName,
  data: sql<string>`${auditEntries.feedData}`,
};

export function cloudEvent(
  { id, source, type, subject }: Pick<CatalogEvent, "id" | "source" | "type" | "subject">,
  time: number,
  data: EventData,
): CatalogEvent {
  const at = new Date(time).toISOString();
  return { specversion: "1.0", id, source, type, subject, time: at, datacontenttype: "application/json", data };
}

export function renderEvent(stored: StoredEvent, details = parseStored<EventData>(stored.data)): CatalogEvent {
  const { position, time, actor, catalog, objectId, type, database, name } = stored;
  // A restored database gives positions out again, and a receiver would take their events for duplicates.
  const id = `${position}-${time.toString(36)}`;
  const subject = name === null ? database : `${database}.${name}`;
  const data = { catalog, database, name: name ?? undefined, objectId, actor, ...details };
  return cloudEvent({ id, source: `/catalogs/${catalog}`, type, subject }, time, data);
}
