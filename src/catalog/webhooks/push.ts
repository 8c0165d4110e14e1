import { and, eq, exists, inArray, isNotNull, isNull, lte, type SQL, sql } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { deliveryQueues, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import { audit, serverEntry } from "../core/audit.ts";
import { attempt } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { backOff, drainQueue, heldBy, LEASE_MS, mayGoOn, type Turn } from "./drain.ts";
import { queueEvents } from "./enqueue.ts";
import { openSecrets, wakeQueues } from "./rows.ts";
import type { Sent } from "./send.ts";

/** Queues of one webhook that are drained side by side. A Worker's run has few subrequests. */
const AT_ONCE = 8;
const ATTEMPTS_PER_TURN = { server: 10_000, worker: 200 };
const LONGEST_REST_MS = 60_000;

function isDueQueue(webhookId: string | typeof webhooks.id): SQL | undefined {
  return and(eq(deliveryQueues.webhookId, webhookId), lte(deliveryQueues.nextAt, fromNow(0)));
}

function dueQueues(db: Database, webhookId: string): Promise<{ objectId: string }[]> {
  const { objectId, nextAt } = deliveryQueues;
  return db.select({ objectId }).from(deliveryQueues).where(isDueQueue(webhookId)).orderBy(nextAt).limit(AT_ONCE);
}

/** By Standard Webhooks, a receiver that answers 410 wants no more. */
function stopAsGone({ services, webhook }: Turn): Promise<void> {
  return services.db.transaction(async (tx) => {
    const isAsClaimed = and(heldBy(webhook), isNull(webhooks.stopped), eq(webhooks.url, webhook.url));
    const stopped = await tx.update(webhooks).set({ stopped: "gone" }).where(isAsClaimed).returning();
    if (stopped.length > 0)
      await audit(tx, serverEntry({ services }, "stopWebhook", { type: "WEBHOOK", name: webhook.name }));
  });
}

/**
 * How long to leave the receiver alone. Each queue backs off by itself, so that one table's refused event delays no
 * other. Only when a whole round of them fails is the receiver taken to be down, and spared an attempt for every table.
 */
function restAfter(round: readonly Sent[], rests: number): number {
  const isDown = round.length >= AT_ONCE && round.every(({ attempt }) => attempt.problem);
  return Math.max(isDown ? backOff(rests + 1, LONGEST_REST_MS) : 0, ...round.map((sent) => sent.retryAfterMs ?? 0));
}

async function sendRounds(turn: Turn): Promise<{ rests: number; restMs: number }> {
  const { services, webhook } = turn;
  let { rests } = webhook;
  while (mayGoOn(turn)) {
    const queues = await dueQueues(services.db, webhook.id);
    if (queues.length === 0) break;
    const round = (await Promise.all(queues.map(({ objectId }) => drainQueue(turn, objectId)))).flat();
    const failed = round.filter(({ attempt }) => attempt.problem);
    const problem = failed[0]?.attempt.problem;
    if (problem) services.log.info({ webhook: webhook.name, problem }, "a delivery will be tried again");
    if (failed.some(({ attempt }) => attempt.status === 410)) await stopAsGone(turn);
    const restMs = restAfter(round, rests);
    if (restMs > 0) return { rests: rests + 1, restMs };
    if (rests > 0 && failed.length < round.length) {
      await wakeQueues(services.db, webhook.id);
      rests = 0;
    }
  }
  return { rests, restMs: 0 };
}

async function takeTurn(services: Services, webhook: WebhookRow, stopping: AbortSignal | undefined): Promise<void> {
  const secrets = await openSecrets(services, webhook);
  if (!secrets) return;
  const attemptsLeft = ATTEMPTS_PER_TURN[services.isolate ? "worker" : "server"];
  const receiver = { url: webhook.url, ...secrets };
  const turn = { services, webhook, receiver, stopping, attemptsLeft, isOver: false };
  const { rests, restMs } = await sendRounds(turn);
  // A new address has earned no rest.
  const rest = turn.isOver ? { rests: 0, busyUntil: 0 } : { rests, busyUntil: fromNow(restMs) };
  await services.db
    .update(webhooks)
    .set({ holder: null, ...rest })
    .where(heldBy(webhook));
}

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
