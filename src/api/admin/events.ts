import { listEvents } from "../../catalog/events/feed.ts";
import { pauseWebhook, replayWebhook, resumeWebhook, testWebhook } from "../../catalog/webhooks/control.ts";
import { listDeliveries, resendDelivery, skipDelivery } from "../../catalog/webhooks/deliveries.ts";
import { getWebhook, listWebhooks } from "../../catalog/webhooks/read.ts";
import { deleteWebhook, saveWebhook } from "../../catalog/webhooks/save.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const eventHandlers = {
  listEvents: ({ catalog, query }) => listEvents(catalog, query),
} satisfies Handlers<"events">;

export const webhookHandlers = {
  listWebhooks: ({ server, query }) => paged("webhooks", listWebhooks(server, query)),
  getWebhook: ({ server, path }) => getWebhook(server, path.name),
  saveWebhook: ({ server, path, body }) => saveWebhook(server, path.name, body),
  deleteWebhook: ({ server, path }) => deleteWebhook(server, path.name),
  testWebhook: ({ server, path }) => testWebhook(server, path.name),
  pauseWebhook: ({ server, path }) => pauseWebhook(server, path.name),
  resumeWebhook: ({ server, path }) => resumeWebhook(server, path.name),
  replayWebhook: ({ server, path, body }) => replayWebhook(server, path.name, body.since),
  listDeliveries: ({ server, path, query }) => paged("deliveries", listDeliveries(server, path.name, query)),
  resendDelivery: ({ server, path }) => resendDelivery(server, path.name, Number(path.number)),
  skipDelivery: ({ server, path }) => skipDelivery(server, path.name, Number(path.number)),
} satisfies Handlers<"webhooks">;
