import { counted } from "../expression/quantities.ts";
import { visible } from "../expression/visible.ts";
import type { Delivery, DeliveryAttempt, ReplayWebhookResponse, Webhook, WebhookFilter } from "../generated/types.ts";

// How the command line and the console describe webhooks and their deliveries.

type TimeText = (time: number) => string;

export const DELIVERY_STATES = ["pending", "failing", "delivered", "skipped"] as const;

export type DeliveryState = (typeof DELIVERY_STATES)[number];

/** Such as `partition.done of sales.orders in catalog default`. */
export function filterText({ catalog, databases = [], tables = [], types }: WebhookFilter): string {
  const objects = [...databases.map((name) => `database ${visible(name)}`), ...tables.map(visible)].join(", ");
  const where = catalog === undefined ? "every catalog" : `catalog ${catalog}`;
  return `${types?.join(", ") ?? "all events"}${objects && ` of ${objects}`} in ${where}`;
}

export function deliveryState({ state, attempts }: Delivery): DeliveryState {
  return state === "pending" && attempts > 0 ? "failing" : state;
}

export function attemptText({ status, problem, milliseconds }: DeliveryAttempt): string {
  return problem ?? `The receiver answered ${status} in ${milliseconds} ms.`;
}

/** Undefined if no event has expired. */
export function expiredText({ expired, expiredSince }: Webhook, time: TimeText): string | undefined {
  if (expired === 0) return undefined;
  const oldest = expiredSince === undefined ? "" : `, the oldest from ${time(expiredSince)}`;
  return `${counted(expired, "event")} expired undelivered${oldest}.`;
}

export function replayText({ from }: ReplayWebhookResponse, time: TimeText): string {
  return from === undefined
    ? "The log has no events since then."
    : `The events from ${time(from)} on are queued again.`;
}

export const REPLAY_INCOMPLETE =
  "The log no longer reaches back that far, so earlier events of that period cannot be sent again.";
