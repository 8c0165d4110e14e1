import { and, desc, eq, lt, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { bytesOf, readLargePage, type Sized, type Unordered } from "../../db/large-pages.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { type DeliveryRow, deliveries, deliveryQueues, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import type { Delivery } from "../../generated/types.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { RawJson, type Renderable } from "../../paimon/json.ts";
import type { Context } from "../core/context.ts";
import { enqueue } from "./enqueue.ts";
import { auditWebhook, isDelivery, isFailing, openWebhook, updateWebhook, wake } from "./rows.ts";

interface Found extends Sized {
  readonly key: string;
  readonly row: DeliveryRow;
  readonly nextAt: number | null;
}

function selectDeliveries(db: Database, where: SQL | undefined): Unordered<Found> {
  const { webhookId, objectId, nextAt } = deliveryQueues;
  return db
    .select({
      key: sql<string>`${deliveries.number}::text`,
      row: deliveries,
      nextAt,
      bytes: bytesOf(deliveries.body, deliveries.log),
    })
    .from(deliveries)
    .leftJoin(deliveryQueues, and(eq(webhookId, deliveries.webhookId), eq(objectId, deliveries.objectId)))
    .where(where);
}

function describe({ stopped, holder, busyUntil }: WebhookRow, { row, nextAt }: Found): Renderable<Delivery> {
  const { number, state, queuedAt, attempts } = row;
  const isRetried = state === "pending" && attempts > 0 && !stopped;
  const retryAt = isRetried ? Math.max(nextAt ?? 0, holder ? 0 : busyUntil) : undefined;
  return { number, event: new RawJson(row.body), state, queuedAt, attempts, log: new RawJson(row.log), retryAt };
}

function before(marker: string): SQL | undefined {
  if (!/^\d{0,15}$/.test(marker)) throw invalid("The page marker is not one that this list gave out.");
  return marker ? lt(deliveries.number, Number(marker)) : undefined;
}

export async function listDeliveries(
  context: Context,
  name: string,
  query: PageRequest & { readonly state?: DeliveryRow["state"] | "failing" | undefined },
): Promise<Page<Renderable<Delivery>>> {
  const webhook = await openWebhook(context, name);
  const { state } = query;
  const wanted = and(
    eq(deliveries.webhookId, webhook.id),
    state === "failing" ? isFailing : state && eq(deliveries.state, state),
  );
  const rows = selectDeliveries(context.services.db, and(wanted, before(query.pageToken ?? "")));
  return readLargePage(rows, desc(deliveries.number), query, (found) => describe(webhook, found));
}

async function findDelivery(tx: Database, { id, name }: WebhookRow, number: number): Promise<Found> {
  const [found] = await selectDeliveries(tx, isDelivery(id, number));
  if (found) return found;
  throw notFound("DELIVERY", String(number), `Webhook ${name} has no delivery ${number} in its log.`);
}

/** One that has ended is queued anew, behind its object's others. A pending one keeps its place. */
export function resendDelivery(context: Context, name: string, number: number): Promise<Renderable<Delivery>> {
  return context.services.db.transaction(async (tx) => {
    const webhook = await openWebhook(context, name, tx);
    const { row } = await findDelivery(tx, webhook, number);
    const isQueued = row.state === "pending";
    if (!isQueued) await enqueue(tx, webhook, [row]);
    await wake(tx, webhook, row.objectId);
    await auditWebhook(tx, context, name, { delivery: number, event: row.eventId });
    return describe(
      { ...webhook, busyUntil: 0 },
      await findDelivery(tx, webhook, isQueued ? number : webhook.queued + 1),
    );
  });
}

export function skipDelivery(context: Context, name: string, number: number): Promise<void> {
  return context.services.db.transaction(async (tx) => {
    const webhook = await openWebhook(context, name, tx);
    const { row } = await findDelivery(tx, webhook, number);
    if (row.state === "skipped") return;
    if (row.state === "delivered") throw invalid(`Delivery ${number} of webhook ${name} has been delivered already.`);
    await tx.update(deliveries).set({ state: "skipped" }).where(isDelivery(webhook.id, number));
    await updateWebhook(tx, webhook.id, { pending: sql`${webhooks.pending} - 1` });
    await wake(tx, webhook, row.objectId);
    await auditWebhook(tx, context, name, { delivery: number, event: row.eventId });
  });
}
