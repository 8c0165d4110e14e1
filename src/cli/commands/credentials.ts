import { type Command, InvalidArgumentError } from "commander";
import type { Client } from "../../client/client.ts";
import { paginate } from "../../client/paging.ts";
import { group, option, remote } from "../remote/command.ts";
import { instant } from "../remote/names.ts";
import { time } from "../remote/output.ts";

const DESCRIPTION = option("--description <text>", "what it is for");
const TRUSTED = option(
  "--trusted",
  "its holder gets keys to tables on which the user is narrowed, and must apply the rules",
);

/** The commands `trust` and `untrust` for one kind of credential. */
function markCommands(
  noun: string,
  example: (verb: string) => string,
  mark: (call: Client["call"], name: string, id: string, body: { trusted: boolean }) => Promise<object>,
): Command[] {
  return [
    remote({
      usage: "trust <user> <id>",
      description: `trust the service that holds this ${noun} to apply row filters, masks and column grants`,
      examples: [example("trust")],
      async run({ call, out }, name, id) {
        const marked = await mark(call, name, id, { trusted: true });
        out.done(`The ${noun} ${id} is trusted. Whoever holds it can read past the rules that narrow ${name}.`, marked);
      },
    }),
    remote({
      usage: "untrust <user> <id>",
      description: `stop trusting this ${noun}`,
      examples: [example("untrust")],
      async run({ call, out }, name, id) {
        out.done(`The ${noun} ${id} is not trusted.`, await mark(call, name, id, { trusted: false }));
      },
    }),
  ];
}

function expiry(text: string): number {
  const time = instant("ahead")(text);
  if (time > Date.now()) return time;
  throw new InvalidArgumentError("It must lie in the future.");
}

export function tokenCommands(): Command {
  return group("tokens", "issue, trust and revoke a user's bearer tokens", [
    remote({
      usage: "list <user>",
      description: "list a user's tokens",
      examples: ["tokens list etl"],
      run: ({ call, out }, name) =>
        out.table(
          paginate("tokens", (pageToken) => call("listTokens", { path: { name }, query: { pageToken } })),
          {
            ID: (token) => token.id,
            CREATED: (token) => time(token.createdAt),
            EXPIRES: (token) => time(token.expiresAt) || "never",
            TRUSTED: (token) => (token.trusted ? "yes" : "no"),
            DESCRIPTION: (token) => token.description,
          },
        ),
    }),
    remote<{ description?: string; expires?: number; trusted?: boolean }>({
      usage: "create <user>",
      description: "print a new token, this once",
      examples: ["tokens create etl --description 'nightly load' --expires 90d", "tokens create reports --trusted"],
      options: [DESCRIPTION, option("--expires <when>", "a duration or a date; by default, never", expiry), TRUSTED],
      async run({ call, flags, out }, name) {
        const issued = await call("createToken", {
          path: { name },
          body: { description: flags.description, expiresAt: flags.expires, trusted: flags.trusted },
        });
        out.note(`Token ${issued.id} of ${name}. It is not shown again.`);
        out.done(issued.token, issued);
      },
    }),
    ...markCommands(
      "token",
      (verb) => `tokens ${verb} reports 0b6f3c1e-5d0a-4e43-9a53-7c1f0e2d8a11`,
      (call, name, tokenId, body) => call("alterToken", { path: { name, tokenId }, body }),
    ),
    remote({
      usage: "revoke <user> <id>",
      description: "revoke a token",
      examples: ["tokens revoke etl 0b6f3c1e-5d0a-4e43-9a53-7c1f0e2d8a11 --yes"],
      confirm: (name) => `Revoke this token of ${name}? Jobs that use it will fail.`,
      async run({ call, out }, name, tokenId) {
        await call("revokeToken", { path: { name, tokenId } });
        out.done(`Revoked token ${tokenId}.`);
      },
    }),
  ]);
}

export function keyCommands(): Command {
  return group("keys", "issue, trust and revoke a user's access keys, for signed requests", [
    remote({
      usage: "list <user>",
      description: "list a user's access keys",
      examples: ["keys list etl"],
      run: ({ call, out }, name) =>
        out.table(
          paginate("accessKeys", (pageToken) => call("listAccessKeys", { path: { name }, query: { pageToken } })),
          {
            ID: (key) => key.accessKeyId,
            CREATED: (key) => time(key.createdAt),
            TRUSTED: (key) => (key.trusted ? "yes" : "no"),
            DESCRIPTION: (key) => key.description,
          },
        ),
    }),
    remote<{ description?: string; trusted?: boolean }>({
      usage: "create <user>",
      description: "print a new access key, whose secret is shown this once",
      examples: ["keys create etl"],
      options: [DESCRIPTION, TRUSTED],
      async run({ call, flags, out }, name) {
        const key = await call("createAccessKey", {
          path: { name },
          body: { description: flags.description, trusted: flags.trusted },
        });
        out.record(key, { "Access key id": key.accessKeyId, Secret: key.secretAccessKey });
      },
    }),
    ...markCommands(
      "access key",
      (verb) => `keys ${verb} reports KEY_ID`,
      (call, name, accessKeyId, body) => call("alterAccessKey", { path: { name, accessKeyId }, body }),
    ),
    remote({
      usage: "revoke <user> <id>",
      description: "revoke an access key",
      examples: ["keys revoke etl KEY_ID --yes"],
      confirm: (name) => `Revoke this access key of ${name}? Jobs that use it will fail.`,
      async run({ call, out }, name, accessKeyId) {
        await call("revokeAccessKey", { path: { name, accessKeyId } });
        out.done(`Revoked access key ${accessKeyId}.`);
      },
    }),
  ]);
}
