import { and, exists, inArray, isNotNull, isNull, lte, sql } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import { deliveryQueues, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import { attempt } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { LEASE_MS } from "./drain.ts";
import { queueEvents } from "./enqueue.ts";
import { isDueQueue, takeTurn } from "./turn.ts";

async function claimDue(services: Services): Promise<WebhookRow[]> {
  const { db } = services;
  const isDue = and(
    isNull(webhooks.stopped),
    isNotNull(webhooks.secrets),
    lte(webhooks.busyUntil, fromNow(0)),
    exists(db.select({ one: sql`1` }).from(deliveryQueues).where(isDueQueue(webhooks.id))),
  );
  if ((await db.$count(webhooks, isDue)) === 0) return [];
  // A database that finds here that it is a copy stops its webhooks.
  await currentDeployment(services);
  const due = db.select({ id: webhooks.id }).from(webhooks).where(isDue).for("no key update", { skipLocked: true });
  return db
    .update(webhooks)
    .set({ holder: services.newId(), busyUntil: fromNow(LEASE_MS) })
    .where(inArray(webhooks.id, due))
    .returning();
}

/**
 * Queues new events, and begins to send for each webhook that no replica is sending for. Any number of replicas may call
 * it at any time. It does not wait for a receiver, and neither it nor the turns that it returns ever reject.
 * @param stopping Ends the turns at once.
 */
export async function pushEvents(services: Services, stopping?: AbortSignal): Promise<Promise<void>[]> {
  const claimed = await attempt(services, "queue events for webhooks", async () => {
    if ((await services.db.$count(webhooks)) === 0) return [];
    await queueEvents(services.db);
    return claimDue(services);
  });
  return (claimed ?? []).map((webhook) =>
    attempt(services, "send events to a webhook", () => takeTurn(services, webhook, stopping)),
  );
}
