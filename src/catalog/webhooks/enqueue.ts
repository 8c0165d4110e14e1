import { and, eq, gt, lt, lte, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { type DeliveryRow, deliveries, deliveryQueues, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { sequenceEntries } from "../audit/sequence.ts";
import { EVENT_COLUMNS, isFeedEvent, renderEvent, type StoredEvent } from "../events/cloud-event.ts";
import { filterTest } from "./filter.ts";
import { updateWebhook } from "./rows.ts";

// Queueing never waits for a receiver, so a webhook's events are safe from the log's pruning within moments.

/** Entries of the log in one transaction, and transactions for one webhook in one call. */
const BATCH = 1_000;
const BATCHES = 20;

type NewDelivery = Pick<DeliveryRow, "objectId" | "eventId" | "eventTime" | "body">;

/** Call it with the webhook's row locked. They get the numbers that follow `webhook.queued`. */
export async function enqueue(tx: Database, webhook: WebhookRow, added: readonly NewDelivery[]): Promise<void> {
  if (added.length === 0) return;
  const { id, queued } = webhook;
  const list = JSON.stringify(
    added.map(({ objectId, eventId, eventTime, body }) => [objectId, eventId, eventTime, body]),
  );
  await tx.execute(sql`
    with added as (
      insert into ${deliveries} (webhook_id, number, object_id, event_id, event_time, body, queued_at)
      select ${id}::uuid, ${queued}::bigint + place, (v->>0)::uuid, v->>1, (v->>2)::bigint, v->>3, ${databaseNow}
      from json_array_elements(${list}::text::json) with ordinality as list(v, place)
      returning object_id
    )
    insert into ${deliveryQueues} (webhook_id, object_id, next_at)
    select ${id}::uuid, object_id, ${databaseNow} from added group by object_id
    on conflict do nothing`);
  await updateWebhook(tx, id, { queued: queued + added.length, pending: sql`${webhooks.pending} + ${added.length}` });
}

function toDelivery(stored: StoredEvent): NewDelivery {
  const event = renderEvent(stored);
  return { objectId: stored.objectId, eventId: event.id, eventTime: stored.time, body: stringifyJson(event) };
}

/** False if the webhook has nothing more to queue. Its deliveries commit with its position, so each is queued once. */
async function queueBatch(tx: Database, id: string, last: number): Promise<boolean> {
  const [webhook] = await tx.select().from(webhooks).where(eq(webhooks.id, id)).for("no key update");
  if (!webhook || webhook.position >= last) return false;
  const reached = Math.min(last, webhook.position + BATCH);
  const { position } = auditEntries;
  const events = await tx
    .select(EVENT_COLUMNS)
    .from(auditEntries)
    .where(and(isFeedEvent, gt(position, webhook.position), lte(position, reached)))
    .orderBy(position);
  await enqueue(tx, webhook, events.filter(filterTest(parseStored(webhook.filter))).map(toDelivery));
  await updateWebhook(tx, id, { position: reached });
  return reached < last;
}

/** Copies the events that have been committed so far into the queues of the webhooks that want them. */
export async function queueEvents(db: Database): Promise<void> {
  const last = await sequenceEntries(db);
  const behind = await db.select({ id: webhooks.id }).from(webhooks).where(lt(webhooks.position, last));
  for (const { id } of behind) {
    for (let left = BATCHES; left > 0; left--) if (!(await db.transaction((tx) => queueBatch(tx, id, last)))) break;
  }
}
