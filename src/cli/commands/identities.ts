import type { Command } from "commander";
import { paginate } from "../../client/paging.ts";
import { group, remote } from "../remote/command.ts";
import { time } from "../remote/output.ts";

export function whoamiCommand(): Command {
  return remote({
    usage: "whoami",
    description: "show who the server takes you for",
    examples: ["whoami --uri https://catalog.example.com"],
    async run({ call, out }) {
      const caller = await call("getCaller");
      out.record(caller, { User: caller.name, Roles: caller.roles.join(", ") });
    },
  });
}

export function userCommands(): Command {
  return group("users", "list, create and drop users", [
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
    remote({
      usage: "drop <user>",
      description: "drop a user with their tokens, keys and grants; what they own passes to the role admin",
      examples: ["users drop etl --yes"],
      confirm: (name) => `Drop user ${name}? Jobs that use their tokens or keys will fail.`,
      async run({ call, out }, name) {
        await call("dropUser", { path: { name } });
        out.done(`Dropped user ${name}.`);
      },
    }),
  ]);
}

export function roleCommands(): Command {
  return group("roles", "manage roles and their members", [
    remote({
      usage: "list",
      description: "list the roles",
      examples: ["roles list"],
      run: ({ call, out }) =>
        out.table(
          paginate("roles", (pageToken) => call("listRoles", { query: { pageToken } })),
          {
            NAME: (role) => role.name,
            CREATED: (role) => time(role.createdAt),
          },
        ),
    }),
    remote({
      usage: "create <role>",
      description: "create a role",
      examples: ["roles create analysts"],
      run: async ({ call, out }, name) =>
        out.done(`Created role ${name}.`, await call("createRole", { body: { name } })),
    }),
    remote({
      usage: "members <role>",
      description: "list a role's members",
      examples: ["roles members analysts"],
      run: ({ call, out }, name) =>
        out.table(
          paginate("members", (pageToken) => call("listRoleMembers", { path: { name }, query: { pageToken } })),
          { USER: String },
        ),
    }),
    remote({
      usage: "add <role> <user>",
      description: "give a user a role",
      examples: ["roles add analysts etl"],
      async run({ call, out }, name, user) {
        await call("addRoleMember", { path: { name, user } });
        out.done(`${user} holds the role ${name}.`);
      },
    }),
    remote({
      usage: "remove <role> <user>",
      description: "take a role from a user",
      examples: ["roles remove analysts etl"],
      async run({ call, out }, name, user) {
        await call("removeRoleMember", { path: { name, user } });
        out.done(`${user} does not hold the role ${name}.`);
      },
    }),
    remote({
      usage: "drop <role>",
      description: "drop a role with its grants",
      examples: ["roles drop analysts --yes"],
      confirm: (name) => `Drop role ${name}, with all its grants?`,
      async run({ call, out }, name) {
        await call("dropRole", { path: { name } });
        out.done(`Dropped role ${name}.`);
      },
    }),
  ]);
}
