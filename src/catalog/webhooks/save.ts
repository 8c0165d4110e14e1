import { eq } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import type { Database } from "../../db/database.ts";
import { type WebhookRow, webhooks } from "../../db/schema/webhooks.ts";
import { newSigningSecret } from "../../expression/webhook-secrets.ts";
import type { SaveWebhookRequest, SaveWebhookResponse } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { stringifyJson } from "../../paimon/json.ts";
import { sequenceEntries, withLogLocked } from "../audit/sequence.ts";
import type { Context } from "../core/context.ts";
import { checkName } from "../core/names.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { queueEvents } from "./enqueue.ts";
import { checkFilter } from "./filter.ts";
import { WEBHOOK_LIMITS } from "./limits.ts";
import { describeWebhook } from "./read.ts";
import { auditWebhook, openSecrets, openWebhook, wake } from "./rows.ts";
import { checkSecret } from "./signing.ts";

/** An address may hold a secret, so an error never repeats it, and the audit log gets only its origin. */
function receiverUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.hash)
    throw invalid("A webhook's url must have the form http(s)://HOST/PATH, with a port and a query if need be.");
  if (url.username || url.password)
    throw invalid("A webhook's url must not hold a user name or a password. Give the webhook a token instead.");
  return url;
}

function checkToken(token: string): void {
  if (!/^[!-~]*$/.test(token)) throw invalid("A webhook's token may hold only printable ASCII, with no spaces.");
}

async function checkRoom(tx: Database): Promise<void> {
  if ((await tx.$count(webhooks)) < WEBHOOK_LIMITS.webhooks) return;
  throw invalid(`The server has ${WEBHOOK_LIMITS.webhooks} webhooks, which is the limit. Remove one first.`);
}

/** Whatever the request leaves out stays, but a token never follows the webhook to another origin. */
async function secretsToSave(
  { services }: Context,
  request: SaveWebhookRequest,
  url: URL,
  current: WebhookRow | undefined,
): Promise<{ sealed: string; made: string | undefined; detail: object }> {
  const stored = current && (await openSecrets(services, current));
  const keptToken = current && new URL(current.url).origin === url.origin ? stored?.token : undefined;
  const token = (request.token ?? keptToken) || undefined;
  const known = request.secret ?? stored?.secret;
  const secret = known ?? newSigningSecret();
  return {
    sealed: await services.secrets.seal(stringifyJson({ secret, token })),
    made: known === undefined ? secret : undefined,
    detail: { hasToken: token !== undefined, newSecret: secret !== stored?.secret },
  };
}

/** Gives the receiver's address, once nothing in the request is wrong. */
export async function checkWebhook(context: Context, request: SaveWebhookRequest): Promise<URL> {
  const { filter = {}, secret, token = "" } = request;
  const url = receiverUrl(request.url);
  if (secret !== undefined) checkSecret(secret);
  checkToken(token);
  await checkFilter(context, filter);
  return url;
}

export async function saveWebhook(
  context: Context,
  name: string,
  request: SaveWebhookRequest,
): Promise<SaveWebhookResponse> {
  demandAdmin(context);
  checkName("webhook", name);
  const { services } = context;
  const { filter = {} } = request;
  const url = await checkWebhook(context, request);

  // What a copied database has inherited is stopped first, and what has happened so far goes by the former filter.
  await currentDeployment(services);
  await queueEvents(services.db);
  const position = await sequenceEntries(services.db);
  // The log's lock makes saves take turns, so that neither the limit nor a first secret can be raced.
  const made = await withLogLocked(services.db, async (tx) => {
    const [current] = await tx.select().from(webhooks).where(eq(webhooks.name, name)).for("no key update");
    if (!current) await checkRoom(tx);
    const { sealed, made, detail } = await secretsToSave(context, request, url, current);
    const values = {
      url: url.href,
      filter: stringifyJson(filter),
      secrets: sealed,
      stopped: current?.stopped === "gone" && current.url !== url.href ? null : current?.stopped,
      updatedAt: services.now(),
      updatedBy: displayName(context.caller.user),
    };
    await tx
      .insert(webhooks)
      .values({ ...values, id: services.newId(), name, position })
      .onConflictDoUpdate({ target: webhooks.name, set: values });
    if (current) await wake(tx, current);
    await auditWebhook(tx, context, name, { origin: url.origin, catalog: filter.catalog, ...detail });
    return made;
  });
  return { webhook: await describeWebhook(services, await openWebhook(context, name)), secret: made };
}

export function deleteWebhook(context: Context, name: string): Promise<void> {
  return context.services.db.transaction(async (tx) => {
    const { id, url, pending } = await openWebhook(context, name, tx);
    await tx.delete(webhooks).where(eq(webhooks.id, id));
    await auditWebhook(tx, context, name, { origin: new URL(url).origin, pending });
  });
}
