import type { Command } from "commander";
import { paginate } from "../../client/paging.ts";
import type { PermissionAssignment, PermissionResource } from "../../generated/types.ts";
import { access, GRANT_FORMS } from "../remote/accesses.ts";
import { group, option, remote } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import { instant, principal, RESOURCE_FORMS, repeated, resource } from "../remote/names.ts";
import { collect } from "../remote/output.ts";
import { explainCommand } from "./explain.ts";

function columnsOf(table: PermissionResource): PermissionResource {
  if (table.type !== "TABLE") throw new CommandError("Only a table has column grants.");
  return { ...table, type: "COLUMN" };
}

function columnText({ columns }: PermissionAssignment): string {
  return columns?.excludedColumnNames
    ? `all but ${columns.excludedColumnNames.join(", ")}`
    : (columns?.columnNames?.join(", ") ?? "");
}

export function grantCommands(): Command {
  return group("grants", "grant, revoke, list and explain access", [
    remote({
      usage: "list <resource>",
      description: "list the grants on exactly this resource",
      examples: ["grants list table:sales.orders", "grants list 'database:sales.*'"],
      notes: RESOURCE_FORMS,
      async run({ call, at, out }, name) {
        const wanted = resource(name);
        const grants: PermissionAssignment[][] = [];
        for (const { type: resourceType, ...locator } of wanted.type === "TABLE"
          ? [wanted, columnsOf(wanted)]
          : [wanted]) {
          grants.push(
            await collect(
              paginate("permissions", (pageToken) =>
                call("listPermissions", { path: at, query: { resourceType, ...locator, pageToken } }),
              ),
            ),
          );
        }
        await out.table(grants.flat(), {
          PRINCIPAL: (grant) => grant.principal,
          ACCESS: (grant) => grant.access,
          COLUMNS: columnText,
          EXPIRES: (grant) => grant.expireTime,
        });
      },
    }),
    remote<{ column?: string[]; exceptColumn?: string[]; expires?: number }>({
      usage: "add <access> <resource> <principal>",
      description: "grant an access",
      examples: [
        "grants add select 'database:sales.*' role:analysts",
        "grants add select table:sales.orders etl --except-column card --expires 30d",
      ],
      notes: GRANT_FORMS,
      options: [
        option("--column <name>", "only this column; repeat for several", repeated).conflicts("exceptColumn"),
        option("--except-column <name>", "every column but this; repeat for several", repeated),
        option("--expires <when>", "a duration or a date; by default, never", instant("ahead")),
      ],
      async run({ call, at, flags, out }, what, name, whom) {
        const limited = flags.column ?? flags.exceptColumn;
        const body = {
          resource: limited ? columnsOf(resource(name)) : resource(name),
          access: access(what),
          principal: principal(whom),
          columns: limited && { columnNames: flags.column, excludedColumnNames: flags.exceptColumn },
          expireTime: flags.expires === undefined ? undefined : new Date(flags.expires).toISOString(),
        };
        await call("grantPermission", { path: at, body });
        out.done(`Granted ${body.access} on ${name} to ${body.principal}.`, body);
      },
    }),
    remote<{ columns?: boolean }>({
      usage: "revoke <access> <resource> <principal>",
      description: "revoke an access",
      examples: [
        "grants revoke select 'database:sales.*' role:analysts",
        "grants revoke select table:sales.orders etl --columns",
      ],
      notes: GRANT_FORMS,
      options: [option("--columns", "revoke the column grant, and not the one on the whole table")],
      async run({ call, at, flags, out }, what, name, whom) {
        const target = flags.columns ? columnsOf(resource(name)) : resource(name);
        const grant = { access: access(what), principal: principal(whom) };
        const { type: resourceType, ...locator } = target;
        // The route succeeds either way, which would let a mistake pass for a revocation.
        const { permissions } = await call("listPermissions", {
          path: at,
          query: { resourceType, ...locator, ...grant },
        });
        if (permissions.length === 0)
          throw new CommandError(`There is no such grant. See: lakeward grants list ${name}`, EXIT.notFound);
        await call("revokePermission", { path: at, body: { resource: target, ...grant } });
        out.done(`Revoked ${grant.access} on ${name} from ${grant.principal}.`);
      },
    }),
    explainCommand(),
    remote({
      usage: "set-owner <resource> <principal>",
      description: "give an object to another user or role",
      examples: ["grants set-owner table:sales.orders role:analysts"],
      notes: RESOURCE_FORMS,
      async run({ call, at, out }, name, whom) {
        await call("setOwner", { path: at, body: { resource: resource(name), owner: principal(whom) } });
        out.done(`${principal(whom)} owns ${name}.`);
      },
    }),
  ]);
}
