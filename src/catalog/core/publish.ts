import { eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { type ObjectKind, objects } from "../../db/schema/objects.ts";
import type { EventData, EventType } from "../../generated/types.ts";
import { stringifyJson } from "../../paimon/json.ts";
import type { AuditEntry } from "./audit.ts";
import { isDatabase, parents, readersAt } from "./readers.ts";

// An event of the public feed is an entry of the audit log that the log itself does not list. So it shares the
// transaction of its change, and the log's order. Nothing is published unless it is named: grants and rules never are.

/** What happened, without the object's names, which are read as it is published. Intents store these. */
export interface FeedEvent {
  readonly type: EventType;
  readonly data?: EventData;
}

export type Origin = Pick<AuditEntry, "time" | "actor">;

/** How many partitions or changes an event lists. */
export const LISTED_IN_EVENT = 100;

const NOUNS = { DATABASE: "database", TABLE: "table", VIEW: "view", FUNCTION: "function" } as const;

/** None for a catalog, whose feed it would be in. */
export function objectEvent(kind: ObjectKind, verb: "created" | "altered", data?: EventData): FeedEvent[] {
  return kind === "CATALOG" ? [] : [{ type: `${NOUNS[kind]}.${verb}`, data }];
}

export function renameEvent(kind: "TABLE" | "VIEW" | "FUNCTION", to: EventData["to"]): FeedEvent {
  return { type: `${NOUNS[kind]}.renamed`, data: { to } };
}

interface Rows {
  /** Joined to each of the objects. It has the columns `type`, `data` and `readers`. */
  readonly events: SQL;
  readonly where: SQL | undefined;
  readonly order: SQL;
}

export async function insertEvents(tx: Database, { time, actor }: Origin, rows: Rows): Promise<void> {
  await tx.execute(sql`
    insert into ${auditEntries} (time, actor, operation, outcome, request_id, detail, object_id, catalog,
      resource_type, resource_name, feed_database, feed_name, feed_type, feed_data, feed_readers)
    select ${time}::bigint, ${actor}::text, '', 'observed', '', '{}', ${objects.id},
      (select name from ${objects} as catalog where id = ${objects.catalogId}),
      ${objects.kind}, case when ${isDatabase} then '' else ${parents.name} || '.' end || ${objects.name},
      case when ${isDatabase} then ${objects.name} else ${parents.name} end,
      case when not ${isDatabase} then ${objects.name} end,
      events.type, events.data, events.readers
    from ${objects} join ${objects} as parents on ${eq(parents.id, objects.parentId)}, lateral (${rows.events}) as events
    where ${rows.where} order by ${rows.order}`);
}

/** Call it in the transaction that makes the change and, for a rename, before the name changes. */
export async function publish(tx: Database, by: Origin, objectId: string, events: readonly FeedEvent[]): Promise<void> {
  if (events.length === 0) return;
  const list = JSON.stringify(events.map(({ type, data = {} }) => [type, stringifyJson(data)]));
  await insertEvents(tx, by, {
    events: sql`select event->>0 as type, event->>1 as data, place,
        case when event->>0 ~ '^(table|view|function).renamed$' then ${readersAt(by.time)} end as readers
      from json_array_elements(${list}::text::json) with ordinality as list(event, place)`,
    where: eq(objects.id, objectId),
    order: sql`events.place`,
  });
}
