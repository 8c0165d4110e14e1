import { and, eq, type SQL, sql } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { type DeliveryRow, deliveries, deliveryQueues, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import type { DeliveryAttempt } from "../../generated/types.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import type { Services } from "../core/services.ts";
import { WEBHOOK_LIMITS } from "./limits.ts";
import { isDelivery, isPending, isQueue, updateWebhook } from "./rows.ts";
import { type Receiver, type Sent, send } from "./send.ts";

/** Longer than an attempt, which begins straight after a renewal. */
export const LEASE_MS = WEBHOOK_LIMITS.timeoutMs + 5_000;
const LONGEST_BACK_OFF_MS = 5 * 60_000;
/** After this long a busy queue lets the others have a go. */
const DRAIN_MS = 1_000;

/** One replica's time with a webhook. */
export interface Turn {
  readonly services: Services;
  /** As it was claimed. */
  readonly webhook: WebhookRow;
  readonly receiver: Receiver;
  readonly stopping: AbortSignal | undefined;
  /** How many more attempts it may make. */
  attemptsLeft: number;
  /** Set once the lease is lost, or the webhook has been changed or stopped. */
  isOver: boolean;
}

export function heldBy({ id, holder }: WebhookRow): SQL | undefined {
  return and(eq(webhooks.id, id), eq(webhooks.holder, holder ?? sql`null`));
}

/** Doubles from one second. */
export function backOff(failures: number, longestMs: number): number {
  return Math.min(longestMs, 1_000 * 2 ** (failures - 1));
}

/** Renews the lease, and locks the webhook's row until the work has committed. Undefined if the lease is lost. */
function whileHeld<T>(turn: Turn, work: (tx: Database) => Promise<T>): Promise<T | undefined> {
  const { services, webhook } = turn;
  return services.db.transaction(async (tx) => {
    const [row] = await tx
      .update(webhooks)
      .set({ busyUntil: fromNow(LEASE_MS) })
      .where(heldBy(webhook))
      .returning({ stopped: webhooks.stopped, url: webhooks.url, secrets: webhooks.secrets });
    turn.isOver ||= row?.stopped !== null || row.url !== webhook.url || row.secrets !== webhook.secrets;
    return row && work(tx);
  });
}

/** The queue's oldest delivery. The queue goes to the back of those that are due, or ends if it has none. */
async function nextInQueue(tx: Database, webhookId: string, objectId: string): Promise<DeliveryRow | undefined> {
  const [next] = await tx
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.webhookId, webhookId), eq(deliveries.objectId, objectId), isPending))
    .orderBy(deliveries.number)
    .limit(1);
  const queue = isQueue(webhookId, objectId);
  if (next)
    await tx
      .update(deliveryQueues)
      .set({ nextAt: fromNow(0) })
      .where(queue);
  else await tx.delete(deliveryQueues).where(queue);
  return next;
}

/** Returns what to send next, unless the queue must back off. */
async function record(tx: Database, sent: DeliveryRow, attempt: DeliveryAttempt): Promise<DeliveryRow | undefined> {
  const { webhookId, number, objectId } = sent;
  const attempts = sent.attempts + 1;
  const log = [attempt, ...parseStored<DeliveryAttempt[]>(sent.log)].slice(0, WEBHOOK_LIMITS.attemptsLogged);
  // It may have been skipped, or have expired, while it was being sent.
  const [stored] = await tx
    .update(deliveries)
    .set({ attempts, log: stringifyJson(log), state: attempt.problem ? "pending" : "delivered" })
    .where(and(isDelivery(webhookId, number), isPending))
    .returning({ state: deliveries.state });
  if (stored?.state === "pending") {
    const nextAt = fromNow(backOff(attempts, LONGEST_BACK_OFF_MS));
    await tx.update(deliveryQueues).set({ nextAt }).where(isQueue(webhookId, objectId));
    return undefined;
  }
  if (stored) await updateWebhook(tx, webhookId, { pending: sql`${webhooks.pending} - 1` });
  return nextInQueue(tx, webhookId, objectId);
}

export function mayGoOn({ isOver, stopping, attemptsLeft }: Turn): boolean {
  return !isOver && !stopping?.aborted && attemptsLeft > 0;
}

/**
 * Sends one object's deliveries, each only once the receiver has taken the one before. An attempt is recorded after it
 * is made, so a replica that dies in between leaves the delivery to be sent again.
 */
export async function drainQueue(turn: Turn, objectId: string): Promise<Sent[]> {
  const { services, webhook, receiver, stopping } = turn;
  const until = services.now() + DRAIN_MS;
  const all: Sent[] = [];
  let next = await whileHeld(turn, (tx) => nextInQueue(tx, webhook.id, objectId));
  while (next && mayGoOn(turn) && (all.length === 0 || services.now() < until)) {
    const delivery = next;
    turn.attemptsLeft--;
    const sent = await send(services, receiver, delivery, stopping);
    if (stopping?.aborted && sent.attempt.status === undefined) break;
    all.push(sent);
    next = await whileHeld(turn, (tx) => record(tx, delivery, sent.attempt));
  }
  return all;
}
