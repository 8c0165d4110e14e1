import { type Command, Option } from "commander";
import { eventText, subjectText } from "../../client/event-text.ts";
import { paginate } from "../../client/paging.ts";
import {
  attemptText,
  DELIVERY_STATES,
  type DeliveryState,
  deliveryState,
  REPLAY_INCOMPLETE,
  replayText,
} from "../../client/webhook-text.ts";
import type { Delivery } from "../../generated/types.ts";
import { LIMIT, option, remote } from "../remote/command.ts";
import { EXIT } from "../remote/exit.ts";
import { instant } from "../remote/names.ts";
import { time } from "../remote/output.ts";

function lastAttempt({ log: [last], retryAt }: Delivery): string {
  return [last && attemptText(last), retryAt !== undefined && `Next at ${time(retryAt)}.`].filter(Boolean).join(" ");
}

export const deliveryCommands = (): Command[] => [
  remote<{ state?: DeliveryState; limit: number }>({
    usage: "deliveries <name>",
    description: "list a webhook's deliveries, newest first; --json has each event and its attempts",
    examples: ["webhooks deliveries reports --state failing"],
    options: [
      new Option("--state <state>", "only in this state; pending includes failing").choices(DELIVERY_STATES),
      LIMIT,
    ],
    run: ({ call, flags: { state, limit }, out }, name) =>
      out.table(
        paginate("deliveries", (pageToken) => call("listDeliveries", { path: { name }, query: { state, pageToken } })),
        {
          NUMBER: ({ number }) => number,
          QUEUED: ({ queuedAt }) => time(queuedAt),
          OBJECT: ({ event }) => subjectText(event),
          TYPE: ({ event }) => event.type,
          STATE: deliveryState,
          ATTEMPTS: ({ attempts }) => attempts,
          "LAST ATTEMPT": lastAttempt,
        },
        limit,
      ),
  }),
  remote({
    usage: "resend <name> <number>",
    description: "queue a delivery's event again, or try a pending one now",
    examples: ["webhooks resend reports 42"],
    async run({ call, out }, name, number) {
      const delivery = await call("resendDelivery", { path: { name, number } });
      const { event } = delivery;
      out.done(`Delivery ${delivery.number} is queued, for ${subjectText(event)}: ${eventText(event)}`, delivery);
    },
  }),
  remote({
    usage: "skip <name> <number>",
    description: "give up a pending delivery, so that those behind it are sent",
    examples: ["webhooks skip reports 42 --yes"],
    confirm: (name, number) => `Skip delivery ${number} of webhook ${name}? The receiver will miss that event.`,
    async run({ call, out }, name, number) {
      await call("skipDelivery", { path: { name, number } });
      out.done(`Skipped delivery ${number}.`);
    },
  }),
  remote<{ since: number }>({
    usage: "replay <name>",
    description: "queue the events since a time again, under the ids that they had",
    examples: ["webhooks replay reports --since 24h --yes"],
    notes: "The exit code is 7 if the log no longer reaches back that far. What it still has is queued.",
    options: [option("--since <when>", "a duration back from now, or a date", instant("ago")).makeOptionMandatory()],
    confirm: "later",
    async run({ call, confirm, flags: { since }, out }, name) {
      await confirm(`Send webhook ${name} its events since ${time(since)} again?`);
      const replay = await call("replayWebhook", { path: { name }, body: { since } });
      out.done(replayText(replay, time), replay);
      if (replay.complete) return;
      out.note(REPLAY_INCOMPLETE);
      process.exitCode = EXIT.findings;
    },
  }),
];
