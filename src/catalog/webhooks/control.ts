import { and, gte, isNotNull, type SQL } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import type { Database } from "../../db/database.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import type { DeliveryAttempt, ReplayWebhookResponse } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { prunedThrough, sequenceEntries, withLogLocked } from "../audit/sequence.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { cloudEvent, EVENT_COLUMNS, isFeedEvent, type StoredEvent } from "../events/cloud-event.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { SECRET_LOST } from "./read.ts";
import { auditWebhook, openSecrets, openWebhook, updateWebhook, wake } from "./rows.ts";
import { send } from "./send.ts";

/** It passes the queue, and is sent even while the webhook is paused. */
export async function testWebhook(context: Context, name: string): Promise<DeliveryAttempt> {
  const { services } = context;
  const webhook = await openWebhook(context, name);
  const secrets = await openSecrets(services, webhook);
  if (!secrets) throw invalid(`Webhook ${name} cannot be tested. ${SECRET_LOST}`);
  const head = { id: services.newId(), source: `/webhooks/${name}`, type: "webhook.test" } as const;
  const body = stringifyJson(cloudEvent(head, services.now(), { actor: displayName(context.caller.user) }));
  return (await send(services, { url: webhook.url, ...secrets }, { eventId: head.id, body })).attempt;
}

export function pauseWebhook(context: Context, name: string): Promise<void> {
  return context.services.db.transaction(async (tx) => {
    const { id } = await openWebhook(context, name, tx);
    await updateWebhook(tx, id, { stopped: "paused" });
    await auditWebhook(tx, context, name);
  });
}

export async function resumeWebhook(context: Context, name: string): Promise<void> {
  demandAdmin(context);
  // A copied database that had yet to notice would stop the webhook again.
  await currentDeployment(context.services);
  await context.services.db.transaction(async (tx) => {
    const webhook = await openWebhook(context, name, tx);
    if (webhook.secrets === null) throw invalid(`Webhook ${name} cannot be resumed. ${SECRET_LOST}`);
    await updateWebhook(tx, webhook.id, { stopped: null });
    await wake(tx, webhook);
    await auditWebhook(tx, context, name);
  });
}

async function firstEntry(
  db: Database,
  where: SQL | undefined,
): Promise<Pick<StoredEvent, "position" | "time"> | undefined> {
  const { position, time } = EVENT_COLUMNS;
  const [first] = await db
    .select({ position, time })
    .from(auditEntries)
    .where(where)
    .orderBy(auditEntries.position)
    .limit(1);
  return first;
}

/** Sets the webhook back in the log. Its present filter applies, and the events go behind those that are waiting. */
export async function replayWebhook(context: Context, name: string, since: number): Promise<ReplayWebhookResponse> {
  const { db } = context.services;
  await openWebhook(context, name);
  await sequenceEntries(db);
  const { position, time } = auditEntries;
  const first = await firstEntry(db, and(isFeedEvent, gte(time, since)));
  // No pruning comes between reading how far it has gone and setting the webhook back.
  return withLogLocked(db, async (tx) => {
    const webhook = await openWebhook(context, name, tx);
    const pruned = await prunedThrough(tx);
    const oldest = pruned > 0 ? await firstEntry(tx, and(isNotNull(position), gte(position, pruned))) : undefined;
    const complete = pruned === 0 || (oldest !== undefined && oldest.time < since);
    await updateWebhook(tx, webhook.id, {
      position: first ? Math.min(webhook.position, first.position - 1) : webhook.position,
      ...(since <= (webhook.expiredSince ?? since) && { expired: 0, expiredSince: null }),
    });
    await auditWebhook(tx, context, name, { since, complete });
    return { from: first?.time, complete };
  });
}
