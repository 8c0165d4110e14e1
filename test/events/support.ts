import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { onTestFinished } from "vitest";
import { pushEvents } from "../../src/catalog/webhooks/push.ts";
import { deliveryQueues, webhooks } from "../../src/db/schema/webhooks.ts";
import { uniqueName } from "../support/tables.ts";

/** Follows from now on. Each call of the result gives the events since the last. */
export async function follow(api, scope = {}) {
  let { cursor } = await api.call("listEvents", { query: { ...scope, start: "now" } });
  return async () => {
    const page = await api.call("listEvents", { query: { ...scope, cursor } });
    cursor = page.cursor;
    return page.events;
  };
}

export const scopeOf = ({ path: { database, table } }) => ({ database, table });
export const typesOf = (events) => events.map(({ type }) => type);
export const briefly = (events) => events.map(({ type, subject }) => `${type} ${subject}`);

/** A receiver on loopback. `answer` gives a status, or a status and headers, and may take its time. */
export async function newReceiver(answer = (_event) => 204) {
  const receiver = { answer, requests: [], taken: [], url: "" };
  const server = createServer(async (request, response) => {
    // A sender that is killed may leave a request unfinished.
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const event = JSON.parse(body);
    const isOpen = () => !response.closed;
    receiver.requests.push({ headers: request.headers, path: request.url, body, event, isOpen });
    const [status, headers] = [await receiver.answer(event)].flat();
    if (status < 300) receiver.taken.push(event);
    response.writeHead(status, headers).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  receiver.url = `http://127.0.0.1:${server.address().port}/hook`;
  return receiver;
}

/** The signature as the Standard Webhooks specification describes it. */
export function signatureOf(secret, { headers, body }) {
  const key = Buffer.from(secret.slice("whsec_".length), "base64");
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  return `v1,${createHmac("sha256", key).update(signed).digest("base64")}`;
}

export const isSigned = (request, secret) =>
  request.headers["webhook-signature"] === signatureOf(secret.trim(), request);

/** The API with a new webhook in its path. The webhook goes when the test ends. */
export async function newWebhook({ admin }, { url }, more = {}) {
  const api = admin.at({ name: uniqueName("hook") });
  const { secret } = await api.call("saveWebhook", { body: { url, ...more } });
  onTestFinished(() => api.call("deleteWebhook").catch(() => {}));
  return {
    ...api,
    secret,
    read: () => api.call("getWebhook"),
    deliveries: async (state = undefined) => (await api.call("listDeliveries", { query: { state } })).deliveries,
    onDelivery: (operation, number) => api.call(operation, { path: { number: String(number) } }),
  };
}

/** Sends all that is due. */
export async function push({ services }, stopping = undefined) {
  await Promise.all(await pushEvents(services, stopping));
}

/** Ends every back-off, rest and lease. */
export async function skipWaits({ services: { db } }) {
  await db.update(deliveryQueues).set({ nextAt: sql`${deliveryQueues.nextAt} - 3600000` });
  await db.update(webhooks).set({ busyUntil: 0 });
}
