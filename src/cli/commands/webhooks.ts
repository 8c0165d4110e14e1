import type { Command } from "commander";
import { attemptText, expiredText, filterText } from "../../client/webhook-text.ts";
import { counted } from "../../expression/quantities.ts";
import type { Webhook } from "../../generated/types.ts";
import { group, remote } from "../remote/command.ts";
import { EXIT } from "../remote/exit.ts";
import { type Columns, commandLine, type Output, time } from "../remote/output.ts";
import { deliveryCommands } from "./webhook-deliveries.ts";
import { addWebhook, allWebhooks, setWebhook } from "./webhook-settings.ts";

const COLUMNS: Columns<Webhook> = {
  NAME: ({ name }) => name,
  STATE: ({ state }) => state,
  PENDING: ({ pending }) => pending,
  EXPIRED: ({ expired }) => expired,
  URL: ({ url }) => url,
  GETS: ({ filter }) => filterText(filter),
};

function noteExpired(out: Output, webhook: Webhook): void {
  const { name, expiredSince } = webhook;
  if (expiredSince === undefined) return;
  const replay = commandLine("webhooks", "replay", name, "--since", time(expiredSince));
  out.note(`${name}: ${expiredText(webhook, time)} Send them with: ${replay}`);
}

const list = (): Command =>
  remote({
    usage: "list",
    description: "list the webhooks, with what waits and what has expired",
    examples: ["webhooks list"],
    async run(session) {
      const { out } = session;
      for (const webhook of await out.list(allWebhooks(session), COLUMNS, "There are no webhooks.")) {
        if (webhook.problem) out.note(`${webhook.name}: ${webhook.problem}`);
        noteExpired(out, webhook);
      }
    },
  });

const show = (): Command =>
  remote({
    usage: "show <name>",
    description: "show a webhook and the state of its queue",
    examples: ["webhooks show reports"],
    async run({ call, out }, name) {
      const webhook = await call("getWebhook", { path: { name } });
      const { url, filter, state, problem, pending, oldestPendingAt, expired, updatedAt, updatedBy } = webhook;
      out.record(webhook, {
        Webhook: name,
        URL: url,
        Gets: filterText(filter),
        State: problem ? `${state}: ${problem}` : state,
        Pending: oldestPendingAt === undefined ? pending : `${pending}, since ${time(oldestPendingAt)}`,
        Expired: expired,
        "Secret's fingerprint": webhook.secretFingerprint ?? "unknown",
        "Bearer token": webhook.hasToken ? "yes" : "no",
        Changed: `${time(updatedAt)} by ${updatedBy}`,
      });
      noteExpired(out, webhook);
    },
  });

export function webhookCommands(): Command {
  return group("webhooks", "push events to other programs; for administrators", [
    list(),
    show(),
    addWebhook(),
    setWebhook(),
    remote({
      usage: "test <name>",
      description: "send one event of the type webhook.test; the exit code is 1 unless the receiver takes it",
      examples: ["webhooks test reports"],
      async run({ call, out }, name) {
        const attempt = await call("testWebhook", { path: { name } });
        out.done(attemptText(attempt), attempt);
        if (attempt.problem) process.exitCode = EXIT.failed;
      },
    }),
    remote({
      usage: "pause <name>",
      description: "stop sending, and let events wait",
      examples: ["webhooks pause reports"],
      async run({ call, out }, name) {
        await call("pauseWebhook", { path: { name } });
        out.done(`Paused webhook ${name}. Its events wait.`);
      },
    }),
    remote({
      usage: "resume <name>",
      description: "send what is waiting, without further back-off",
      examples: ["webhooks resume reports"],
      async run({ call, out }, name) {
        await call("resumeWebhook", { path: { name } });
        out.done(`Resumed webhook ${name}.`);
      },
    }),
    ...deliveryCommands(),
    remote({
      usage: "remove <name>",
      description: "remove a webhook, with its waiting events and its log",
      examples: ["webhooks remove reports --yes"],
      confirm: "later",
      async run({ call, confirm, out }, name) {
        const { pending } = await call("getWebhook", { path: { name } });
        await confirm(`Remove webhook ${name}${pending > 0 ? `, with ${counted(pending, "waiting event")}` : ""}?`);
        await call("deleteWebhook", { path: { name } });
        out.done(`Removed webhook ${name}.`);
      },
    }),
  ]);
}
