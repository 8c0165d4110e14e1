import type { Command } from "commander";
import { paginate } from "../../client/paging.ts";
import { dropEffect } from "../../client/reach-text.ts";
import { group, remote } from "../remote/command.ts";
import { time } from "../remote/output.ts";
import { dropPrincipalCommand } from "./drop-principal.ts";
import { reachCommand } from "./reach.ts";

export function whoamiCommand(): Command {
  return remote({
    usage: "whoami",
    description: "show who the server takes you for",
    examples: ["whoami --uri https://catalog.example.com"],
    async run({ call, out }) {
      const caller = await call("getCaller");
      out.record(caller, {
        User: caller.name,
        Roles: caller.roles.join(", "),
        ...(caller.privileges.length > 0 && { Privileges: caller.privileges.join(", ") }),
        ...(caller.trusted && { Credential: "trusted" }),
      });
    },
  });
}

export function userCommands(): Command {
  return group("users", "manage users, and see what they can reach", [
    remote({
      usage: "list",
      description: "list the users",
      examples: ["users list"],
      run: ({ call, out }) =>
        out.table(
          paginate("users", (pageToken) => call("listUsers", { query: { pageToken } })),
          {
            NAME: (user) => user.name,
            ROLES: (user) => user.roles.join(", "),
            CREATED: (user) => time(user.createdAt),
            STATE: (user) => (user.disabled ? "disabled" : "enabled"),
          },
        ),
    }),
    remote({
      usage: "create <user>",
      description: "create a user, who has no token and no grants yet",
      examples: ["users create etl"],
      run: async ({ call, out }, name) =>
        out.done(`Created user ${name}.`, await call("createUser", { body: { name } })),
    }),
    reachCommand("user"),
    remote({
      usage: "disable <user>",
      description: "refuse every request of a user, and keep their grants and what they own",
      examples: ["users disable oidc:ada"],
      notes: "Storage keys that they already have work until they expire.",
      async run({ call, out }, name) {
        const user = await call("alterUser", { path: { name }, body: { disabled: true } });
        out.done(`Disabled user ${name}. Their requests are refused from now on.`, user);
      },
    }),
    remote({
      usage: "enable <user>",
      description: "let a disabled user in again",
      examples: ["users enable oidc:ada"],
      run: async ({ call, out }, name) =>
        out.done(`Enabled user ${name}.`, await call("alterUser", { path: { name }, body: { disabled: false } })),
    }),
    dropPrincipalCommand("user", {
      description: "drop a user with their tokens, keys and grants",
      example: "users drop etl --successor role:stewards --yes",
      effect: dropEffect,
    }),
  ]);
}
