import { and, eq, inArray, lt, lte, or, sql } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { type DeliveryRow, deliveries, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import { BATCH, MAX_BATCHES } from "../audit/sequence.ts";
import { audit, serverEntry } from "../core/audit.ts";
import type { Services } from "../core/services.ts";
import { WEBHOOK_LIMITS } from "./limits.ts";
import { updateWebhook } from "./rows.ts";

const KEPT: Record<DeliveryRow["state"], number> = {
  pending: WEBHOOK_LIMITS.pending,
  delivered: WEBHOOK_LIMITS.logged,
  skipped: WEBHOOK_LIMITS.logged,
};

async function noteExpired(services: Services, tx: Database, webhook: WebhookRow, times: number[]): Promise<void> {
  const { id, name } = webhook;
  const detail = { deliveries: times.length, since: Math.min(...times) };
  await updateWebhook(tx, id, {
    pending: sql`${webhooks.pending} - ${detail.deliveries}`,
    expired: sql`${webhooks.expired} + ${detail.deliveries}`,
    expiredSince: sql`least(${webhooks.expiredSince}, ${detail.since})`,
  });
  await audit(tx, serverEntry({ services }, "expireDeliveries", { type: "WEBHOOK", name }, detail));
  services.log.warn({ webhook: name, ...detail }, "events were given up before a webhook's receiver took them");
}

async function prune(services: Services, webhook: WebhookRow, state: DeliveryRow["state"]): Promise<void> {
  const { db } = services;
  const { number, queuedAt, webhookId } = deliveries;
  const inState = and(eq(webhookId, webhook.id), eq(deliveries.state, state));
  const isOld = or(lte(number, webhook.queued - KEPT[state]), lt(queuedAt, fromNow(-WEBHOOK_LIMITS.keptMs)));
  const oldAmongFirst = (count: number): ReturnType<typeof and> => {
    const first = db.select({ number }).from(deliveries).where(inState).orderBy(number).limit(count);
    return and(eq(webhookId, webhook.id), inArray(number, first), isOld);
  };
  for (let left = MAX_BATCHES; left > 0 && (await db.$count(deliveries, oldAmongFirst(1))) > 0; left--) {
    await db.transaction(async (tx) => {
      await tx.select({ id: webhooks.id }).from(webhooks).where(eq(webhooks.id, webhook.id)).for("no key update");
      const gone = await tx.delete(deliveries).where(oldAmongFirst(BATCH)).returning({ time: deliveries.eventTime });
      const times = gone.map(({ time }) => time);
      if (state === "pending" && times.length > 0) await noteExpired(services, tx, webhook, times);
    });
  }
}

/** For the sweep: bounds each webhook's queue and log. A delivery that is given up is counted and audited. */
export async function pruneDeliveries(services: Services): Promise<void> {
  for (const webhook of await services.db.select().from(webhooks))
    for (const state of deliveries.state.enumValues) await prune(services, webhook, state);
}
