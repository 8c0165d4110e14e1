import { and, desc, eq, gt } from "drizzle-orm";
import { readClock } from "../../db/clock.ts";
import type { Database } from "../../db/database.ts";
import { bytesOf, readLargePage } from "../../db/large-pages.ts";
import type { Page, PageRequest } from "../../db/paging.ts";
import { deliveries, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import { secretFingerprint } from "../../expression/webhook-secrets.ts";
import type { DeliveryAttempt, Webhook } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import type { Services } from "../core/services.ts";
import { isFailing, isPending, openSecrets, openWebhook } from "./rows.ts";

type Status = Pick<Webhook, "state" | "problem">;

export const SECRET_LOST = "Its secret was lost with the key that encrypted it. Give it a new one.";

const STOPPED: Record<NonNullable<WebhookRow["stopped"]>, Status> = {
  paused: { state: "paused" },
  gone: {
    state: "stopped",
    problem: "The receiver answered 410, which asks for no more events. Resume it to try again.",
  },
  copied: {
    state: "stopped",
    problem:
      "This database is a restored or copied one, and must not send in its original's name. If it replaces the " +
      "original, take the warehouse over or resume the webhook.",
  },
};

async function statusOf(db: Database, { id, stopped, secrets }: WebhookRow): Promise<Status> {
  if (secrets === null) return { state: "stopped", problem: SECRET_LOST };
  if (stopped) return STOPPED[stopped];
  const [failing] = await db
    .select({ log: deliveries.log })
    .from(deliveries)
    .where(and(eq(deliveries.webhookId, id), isFailing))
    .orderBy(desc(deliveries.number))
    .limit(1);
  return failing
    ? { state: "failing", problem: parseStored<DeliveryAttempt[]>(failing.log)[0]?.problem }
    : { state: "active" };
}

async function oldestPendingAt(db: Database, webhookId: string): Promise<number | undefined> {
  const [oldest] = await db
    .select({ queuedAt: deliveries.queuedAt })
    .from(deliveries)
    .where(and(eq(deliveries.webhookId, webhookId), isPending))
    .orderBy(deliveries.number)
    .limit(1);
  return oldest?.queuedAt;
}

export async function describeWebhook(services: Services, row: WebhookRow): Promise<Webhook> {
  const { id, name, url, pending, expired, expiredSince, updatedAt, updatedBy } = row;
  const secrets = await openSecrets(services, row);
  return {
    name,
    url,
    filter: parseStored(row.filter),
    secretFingerprint: secrets && secretFingerprint(secrets.secret),
    hasToken: secrets?.token !== undefined,
    ...(await statusOf(services.db, row)),
    pending,
    oldestPendingAt: await oldestPendingAt(services.db, id),
    expired,
    expiredSince: expiredSince ?? undefined,
    updatedAt,
    updatedBy,
  };
}

export async function getWebhook(context: Context, name: string): Promise<Webhook> {
  return describeWebhook(context.services, await openWebhook(context, name));
}

export async function listWebhooks(context: Context, request: PageRequest): Promise<Page<Webhook>> {
  demandAdmin(context);
  const { services } = context;
  const rows = services.db
    .select({ key: webhooks.name, row: webhooks, bytes: bytesOf(webhooks.filter) })
    .from(webhooks)
    .where(gt(webhooks.name, request.pageToken ?? ""));
  const page = await readLargePage(rows, webhooks.name, request, ({ row }) => describeWebhook(services, row));
  return { ...page, items: await Promise.all(page.items) };
}

/** Of all webhooks together. */
export interface WebhookBacklog {
  readonly pending: number;
  readonly expired: number;
  /** Those that an administrator must look at. */
  readonly stopped: number;
  readonly longestWaitMs: number;
}

export async function measureWebhooks(db: Database): Promise<WebhookBacklog> {
  const rows = await db.select().from(webhooks);
  const times = await Promise.all(rows.flatMap(({ id, pending }) => (pending > 0 ? oldestPendingAt(db, id) : [])));
  const waiting = times.filter((time) => time !== undefined);
  const total = (amountOf: (row: WebhookRow) => number): number => rows.reduce((sum, row) => sum + amountOf(row), 0);
  return {
    pending: total(({ pending }) => pending),
    expired: total(({ expired }) => expired),
    stopped: total(({ stopped, secrets }) => Number(secrets === null || (stopped !== null && stopped !== "paused"))),
    longestWaitMs: waiting.length > 0 ? (await readClock(db)) - Math.min(...waiting) : 0,
  };
}
