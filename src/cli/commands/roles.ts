import { type Command, InvalidArgumentError } from "commander";
import { paginate } from "../../client/paging.ts";
import { isPrivilege, PRIVILEGES } from "../../client/reach-text.ts";
import type { Privilege } from "../../generated/types.ts";
import { group, option, remote } from "../remote/command.ts";
import { CommandError } from "../remote/exit.ts";
import { aligned, time } from "../remote/output.ts";
import { dropPrincipalCommand } from "./drop-principal.ts";
import { noteDirect, reachCommand } from "./reach.ts";

const NOTES = `A privilege lets the role's members:\n${aligned(Object.entries(PRIVILEGES).map((row) => ["", ...row]))}`;

function privileges(text: string, earlier: Privilege[] = []): Privilege[] {
  const name = text.toUpperCase();
  if (isPrivilege(name)) return [...new Set([...earlier, name])];
  throw new InvalidArgumentError(`It must be one of ${Object.keys(PRIVILEGES).join(", ")}.`);
}

export function roleCommands(): Command {
  return group("roles", "manage roles and their members, and see what they can reach", [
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
            PRIVILEGES: (role) => role.privileges.join(", "),
          },
        ),
    }),
    remote<{ privilege?: Privilege[] }>({
      usage: "create <role>",
      description: "create a role",
      examples: ["roles create analysts", "roles create auditors --privilege AUDIT"],
      notes: NOTES,
      options: [option("--privilege <name>", "give it this privilege; repeat for several", privileges)],
      run: async ({ call, flags, out }, name) =>
        out.done(`Created role ${name}.`, await call("createRole", { body: { name, privileges: flags.privilege } })),
    }),
    remote<{ privilege?: Privilege[]; privileges: boolean }>({
      usage: "alter <role>",
      description: "replace a role's privileges",
      examples: ["roles alter operators --privilege AUDIT --privilege BACKUP", "roles alter operators --no-privileges"],
      notes: NOTES,
      options: [
        option("--privilege <name>", "a privilege that it is to have; repeat for several", privileges),
        option("--no-privileges", "take them all away").conflicts("privilege"),
      ],
      async run({ call, flags, out }, name) {
        if (flags.privileges && !flags.privilege) throw new CommandError("Give --privilege, or --no-privileges.");
        const role = await call("alterRole", { path: { name }, body: { privileges: flags.privilege ?? [] } });
        out.done(`The privileges of role ${name} are now: ${role.privileges.join(", ") || "none"}.`, role);
      },
    }),
    reachCommand("role"),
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
      notes: "It asks first if the role has row filters, masks or column grants, which then stop narrowing the user.",
      confirm: "later",
      async run(session, name, user) {
        const { call, out, confirm } = session;
        const { roles } = await call("getUser", { path: { name: user } });
        if (roles.includes(name) && (await noteDirect(session, "role", name, "rule", `The role ${name} narrows:`)))
          await confirm(`Remove ${user} from ${name}? Where they keep access, they will see what these rules hide.`);
        await call("removeRoleMember", { path: { name, user } });
        out.done(`${user} does not hold the role ${name}.`);
      },
    }),
    dropPrincipalCommand("role", {
      description: "drop a role with its grants",
      example: "roles drop analysts --successor role:stewards --yes",
      effect: () => "Its grants end at once.",
    }),
  ]);
}
