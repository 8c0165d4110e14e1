import type { Command, Option } from "commander";
import { paginate } from "../../client/paging.ts";
import { filterText } from "../../client/webhook-text.ts";
import { newSigningSecret } from "../../expression/webhook-secrets.ts";
import type { Webhook } from "../../generated/types.ts";
import { nonEmpty } from "../flag-values.ts";
import { option, remote, type Session } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import { commaSeparated, repeated } from "../remote/names.ts";
import { collect, commandLine, plain } from "../remote/output.ts";
import { SECRET_SOURCES, secretFrom } from "../remote/secret-source.ts";

interface SettingFlags {
  readonly type?: string[];
  readonly database?: string[];
  readonly table?: string[];
  readonly secret?: string;
  readonly receiverToken?: string | false;
  readonly clearFilter?: boolean;
}

const settings = (): Option[] => [
  option("--type <types>", "only these, such as partition.done or job.*; repeatable", commaSeparated),
  option("--database <name>", "only this database and what is in it; repeatable", repeated),
  option("--table <name>", "only DATABASE.NAME, or the start of that and *; repeatable", repeated),
  option("--secret <source>", `the signing secret, from ${SECRET_SOURCES}; or new, to have one made`),
  option("--receiver-token <source>", `a bearer token for the receiver, from ${SECRET_SOURCES}`),
];

export function allWebhooks({ call }: Session<object>): AsyncIterable<Webhook> {
  return paginate("webhooks", (pageToken) => call("listWebhooks", { query: { pageToken } }));
}

async function givenSecrets({ secret, receiverToken }: SettingFlags): Promise<{ secret?: string; token?: string }> {
  if (secret === "stdin" && receiverToken === "stdin")
    throw new CommandError("Only one of --secret and --receiver-token can come from stdin.");
  return {
    secret: secret === undefined || secret === "new" ? undefined : await secretFrom("--secret", secret),
    token: typeof receiverToken === "string" ? await secretFrom("--receiver-token", receiverToken) : undefined,
  };
}

async function save(session: Session<SettingFlags>, name: string, url: string, present?: Webhook): Promise<void> {
  const { call, namedCatalog, flags, out } = session;
  const kept = flags.clearFilter ? undefined : present?.filter;
  // Databases and tables add up, so a new list of one kind must not leave the old list of the other in force.
  const objects = flags.database || flags.table ? { databases: flags.database, tables: flags.table } : {};
  const filter = { ...kept, ...objects, catalog: namedCatalog ?? kept?.catalog, types: flags.type ?? kept?.types };
  const given = await givenSecrets(flags);
  const made = flags.secret === "new" ? newSigningSecret() : undefined;
  const token = flags.receiverToken === false ? "" : given.token;
  const body = { url, filter, secret: made ?? given.secret, token };
  const { webhook, secret = made } = await call("saveWebhook", { path: { name }, body });

  const saved = `Saved webhook ${name}. It gets ${filterText(webhook.filter)}.`;
  if (secret) out.note(`${saved} This is its signing secret, which is not shown again:`);
  out.show({ webhook, secret }, () => secret ?? plain(saved));
  if (present?.hasToken && !webhook.hasToken && token === undefined)
    out.note("Its bearer token was forgotten, since the address has another origin. Give one with --receiver-token.");
}

export const addWebhook = (): Command =>
  remote<SettingFlags>({
    usage: "add <name> <url>",
    description: "push the events from now on to an address",
    examples: [
      "webhooks add reports https://jobs.example.com/hook --type partition.done --table sales.orders > secret.txt",
      "webhooks add alerts https://ops.example.com/hook --type health.*,job.failed --secret env:HOOK_SECRET",
    ],
    notes: "It covers every catalog unless --catalog is given. Without --secret, one is made and printed once.",
    options: settings(),
    async run(session, name, url) {
      if ((await collect(allWebhooks(session))).some((webhook) => webhook.name === name)) {
        const wayOut = `Change it with: ${commandLine("webhooks", "set", name)}`;
        throw new CommandError(`Webhook ${name} exists already. ${wayOut}`, EXIT.conflict);
      }
      await save(session, name, url);
    },
  });

export const setWebhook = (): Command =>
  remote<SettingFlags & { url?: string }>({
    usage: "set <name>",
    description: "change a webhook, keeping what is not given and the events that wait",
    examples: ["webhooks set reports --url https://jobs.example.com/v2/hook", "webhooks set reports --secret new"],
    notes: "--database and --table together replace its objects, --type its types, and --catalog its catalog.",
    options: [
      option("--url <url>", "the receiver's address", nonEmpty),
      ...settings(),
      option("--no-receiver-token", "forget the bearer token"),
      option("--clear-filter", "keep nothing of its present filter"),
    ],
    async run(session, name) {
      const present = await session.call("getWebhook", { path: { name } });
      await save(session, name, session.flags.url ?? present.url, present);
    },
  });
