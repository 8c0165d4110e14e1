import { and, eq, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { databaseNow } from "../../db/columns.ts";
import type { Database } from "../../db/database.ts";
import { deliveries, deliveryQueues, type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import { notFound } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { isValidName } from "../core/names.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import type { Services } from "../core/services.ts";
import type { WebhookSecrets } from "./send.ts";

/** With constants, so that the planner can use the partial indexes. */
export const isPending: SQL = sql`${deliveries.state} = 'pending'`;
export const isFailing: SQL = sql`${isPending} and ${deliveries.attempts} > 0`;

export function isDelivery(webhookId: string, number: number): SQL | undefined {
  return and(eq(deliveries.webhookId, webhookId), eq(deliveries.number, number));
}

export function isQueue(webhookId: string, objectId: string): SQL | undefined {
  return and(eq(deliveryQueues.webhookId, webhookId), eq(deliveryQueues.objectId, objectId));
}

export async function updateWebhook(
  tx: Database,
  id: string,
  values: PgUpdateSetSource<typeof webhooks>,
): Promise<void> {
  await tx.update(webhooks).set(values).where(eq(webhooks.id, id));
}

/** Ends the back-off of one of its queues, or of all. */
export async function wakeQueues(tx: Database, webhookId: string, objectId?: string): Promise<void> {
  const queues = objectId ? isQueue(webhookId, objectId) : eq(deliveryQueues.webhookId, webhookId);
  await tx
    .update(deliveryQueues)
    .set({ nextAt: databaseNow })
    .where(and(queues, sql`${deliveryQueues.nextAt} > ${databaseNow}`));
}

/** Ends the receiver's rest, and the back-off of one queue or of all. */
export async function wake(tx: Database, { id, holder }: WebhookRow, objectId?: string): Promise<void> {
  if (holder === null) await updateWebhook(tx, id, { busyUntil: 0, rests: 0 });
  await wakeQueues(tx, id, objectId);
}

export async function openSecrets(services: Services, { secrets }: WebhookRow): Promise<WebhookSecrets | undefined> {
  return secrets === null ? undefined : parseStored(await services.secrets.open(secrets));
}

/** For administrators. In a transaction, it keeps the webhook and its deliveries as they are. */
export async function openWebhook(context: Context, name: string, tx?: Database): Promise<WebhookRow> {
  demandAdmin(context);
  const query = (tx ?? context.services.db).select().from(webhooks).where(eq(webhooks.name, name));
  const [row] = isValidName("webhook", name) ? await (tx ? query.for("no key update") : query) : [];
  if (!row) throw notFound("WEBHOOK", name);
  return row;
}

export function auditWebhook(tx: Database, context: Context, name: string, detail?: object): Promise<void> {
  return audit(tx, auditEntry(context, { type: "WEBHOOK", name }, detail));
}
