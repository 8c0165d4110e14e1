import { and, eq, isNull, lte, notInArray, type SQL } from "drizzle-orm";
import { fromNow } from "../../db/clock.ts";
import { deliveryQueues, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import { audit, serverEntry } from "../core/audit.ts";
import { attempt } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { backOff, drainQueue, heldBy, mayGoOn, type Turn } from "./drain.ts";
import { openSecrets, wakeQueues } from "./rows.ts";

// Each queue backs off by itself, so that one table's refused event delays no other. Only when as many queues fail in a
// row as are drained at once is the receiver taken to be down, and spared an attempt for every table.

const AT_ONCE = 8;
/** A Worker's run has few subrequests. */
const ATTEMPTS_PER_TURN = { server: 10_000, worker: 200 };
const LONGEST_REST_MS = 60_000;
/** How soon a queue that has become due is started, while others wait for their answers. */
const LOOK_AGAIN_MS = 1_000;

/** What a turn has seen of the receiver. */
interface Standing {
  /** The queues that have failed since the last success. */
  readonly failed: Set<string>;
  rests: number;
  /** Once it is above 0, no further queue is started. */
  restMs: number;
}

export function isDueQueue(webhookId: string | typeof webhooks.id): SQL | undefined {
  return and(eq(deliveryQueues.webhookId, webhookId), lte(deliveryQueues.nextAt, fromNow(0)));
}

async function dueQueues({ services, webhook }: Turn, except: string[], limit: number): Promise<string[]> {
  const { objectId, nextAt } = deliveryQueues;
  const due = await services.db
    .select({ objectId })
    .from(deliveryQueues)
    .where(and(isDueQueue(webhook.id), notInArray(objectId, except)))
    .orderBy(nextAt)
    .limit(limit);
  return due.map((queue) => queue.objectId);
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

async function drainAndJudge(turn: Turn, standing: Standing, objectId: string): Promise<void> {
  const { services, webhook } = turn;
  for (const { attempt: sent, retryAfterMs = 0 } of await drainQueue(turn, objectId)) {
    if (sent.problem) {
      services.log.info({ webhook: webhook.name, problem: sent.problem }, "a delivery will be tried again");
      const isDown = standing.failed.add(objectId).size >= AT_ONCE;
      const ownRestMs = isDown ? backOff(standing.rests + 1, LONGEST_REST_MS) : 0;
      standing.restMs = Math.max(standing.restMs, ownRestMs, retryAfterMs);
      if (sent.status === 410) await stopAsGone(turn);
      continue;
    }
    standing.failed.clear();
    if (standing.rests === 0) continue;
    standing.rests = 0;
    await wakeQueues(services.db, webhook.id);
  }
}

async function drainDueQueues(turn: Turn, standing: Standing): Promise<void> {
  const { services } = turn;
  const draining = new Map<string, Promise<unknown>>();
  async function drain(objectId: string): Promise<void> {
    const ended = await attempt(services, "send to a webhook", () =>
      drainAndJudge(turn, standing, objectId).then(() => true),
    );
    turn.isOver ||= !ended;
    draining.delete(objectId);
  }
  try {
    for (;;) {
      const busy = [...draining.keys()];
      const room = AT_ONCE - new Set([...busy, ...standing.failed]).size;
      const mayStart = room > 0 && standing.restMs === 0 && mayGoOn(turn);
      for (const objectId of mayStart ? await dueQueues(turn, busy, room) : []) draining.set(objectId, drain(objectId));
      if (draining.size > 0) await Promise.race([...draining.values(), services.sleep(LOOK_AGAIN_MS)]);
      else if (busy.length === 0) return;
    }
  } finally {
    await Promise.all(draining.values());
  }
}

/** Sends what is due for a webhook that this replica has claimed, and then gives it up. */
export async function takeTurn(services: Services, webhook: WebhookRow, stopping?: AbortSignal): Promise<void> {
  const secrets = await openSecrets(services, webhook);
  if (!secrets) return;
  const attemptsLeft = ATTEMPTS_PER_TURN[services.isolate ? "worker" : "server"];
  const receiver = { url: webhook.url, ...secrets };
  const turn = { services, webhook, receiver, stopping, attemptsLeft, isOver: false };
  const standing = { failed: new Set<string>(), rests: webhook.rests, restMs: 0 };
  await drainDueQueues(turn, standing);
  // A new address has earned no rest.
  const { rests, restMs } = turn.isOver ? { rests: 0, restMs: 0 } : standing;
  await services.db
    .update(webhooks)
    .set({ holder: null, rests: restMs > 0 ? rests + 1 : rests, busyUntil: fromNow(restMs) })
    .where(heldBy(webhook));
}
