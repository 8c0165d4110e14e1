import type { Command } from "commander";
import { hasExpired, revokingReveals, widenings } from "../../client/grant-changes.ts";
import { openedByGrant, openedByOwner } from "../../client/opened-rules.ts";
import type { PermissionAssignment, PermissionResource } from "../../generated/types.ts";
import { access, GRANT_FORMS } from "../remote/accesses.ts";
import { group, option, remote } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import { instant, principal, RESOURCE_FORMS, repeated, resource } from "../remote/names.ts";
import { afterRule, COPY_FLAGS, type CopyFlags, checkCopyFlags } from "./copies-offer.ts";
import { explainCommand } from "./explain.ts";
import { noteOpening } from "./opened-rules.ts";
import { checkColumns, grantsOn, mayReadOtherwise } from "./present-grants.ts";

function columnsOf(table: PermissionResource): PermissionResource {
  if (table.type !== "TABLE") throw new CommandError("Only a table has column grants.");
  return { ...table, type: "COLUMN" };
}

function columnText({ columns }: PermissionAssignment): string {
  return columns?.excludedColumnNames
    ? `all but ${columns.excludedColumnNames.join(", ")}`
    : (columns?.columnNames?.join(", ") ?? "");
}

function expiryText(grant: PermissionAssignment): string | undefined {
  if (!hasExpired(grant)) return grant.expireTime;
  return `${grant.expireTime} (expired${grant.columns ? "; narrows until it is revoked" : ""})`;
}

function expiry(text: string): number | "never" {
  return text === "never" ? text : instant("ahead")(text);
}

export function grantCommands(): Command {
  return group("grants", "grant, revoke, list and explain access", [
    remote({
      usage: "list <resource>",
      description: "list the grants on exactly this resource",
      examples: ["grants list table:sales.orders", "grants list 'database:sales.*'"],
      notes: RESOURCE_FORMS,
      async run(session, name) {
        const wanted = resource(name);
        const scopes = wanted.type === "TABLE" ? [wanted, columnsOf(wanted)] : [wanted];
        const grants = await Promise.all(scopes.map((scope) => grantsOn(session, scope)));
        await session.out.table(grants.flat(), {
          PRINCIPAL: (grant) => grant.principal,
          ACCESS: (grant) => grant.access,
          COLUMNS: columnText,
          EXPIRES: expiryText,
        });
      },
    }),
    remote<CopyFlags & { column?: string[]; exceptColumn?: string[]; expires?: number | "never" }>({
      usage: "add <access> <resource> <principal>",
      description: "grant an access",
      examples: [
        "grants add select 'database:sales.*' role:analysts",
        "grants add select table:sales.orders etl --except-column card --expires 30d",
      ],
      notes: `${GRANT_FORMS}\nGranting again replaces the columns and the expiry. It asks before it reveals a column or drops an expiry,\nand before GRANT or ALL lets someone read past a rule. A column grant offers protected copies.`,
      options: [
        option("--column <name>", "only this column; repeat for several", repeated).conflicts("exceptColumn"),
        option("--except-column <name>", "every column but this; repeat for several", repeated),
        option("--expires <when>", "a duration, a date, or never, which is the default", expiry),
        ...COPY_FLAGS,
      ],
      confirm: "later",
      async run(session, what, name, whom) {
        const { call, at, flags, out, confirm } = session;
        const limited = flags.column ?? flags.exceptColumn;
        checkCopyFlags(flags);
        if (flags.copies && !limited)
          throw new CommandError("--copies needs --column or --except-column. Otherwise, use `lakeward copies on`.");
        const body = {
          resource: limited ? columnsOf(resource(name)) : resource(name),
          access: access(what),
          principal: principal(whom),
          columns: limited && { columnNames: flags.column, excludedColumnNames: flags.exceptColumn },
          expireTime: typeof flags.expires === "number" ? new Date(flags.expires).toISOString() : undefined,
        };
        const [present] = await grantsOn(session, body.resource, { principal: body.principal, access: body.access });
        const meant = present && flags.expires === "never" ? { ...present, expireTime: undefined } : present;
        const warning = widenings(meant, body).join(" ");
        if (warning && limited) await checkColumns(session, body.resource, limited);
        const opens = noteOpening(session, await openedByGrant(call, at.catalog, body));
        if (warning || opens) await confirm(`${warning} Grant it?`.trimStart());
        await call("grantPermission", { path: at, body });
        if (warning) out.note(warning);
        out.done(`Granted ${body.access} on ${name} to ${body.principal}.`, body);
        if (limited) await afterRule(session, name.replace(/^table:/, ""), body.principal);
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
      confirm: "later",
      async run(session, what, name, whom) {
        const { call, at, flags, out, confirm } = session;
        const target = flags.columns ? columnsOf(resource(name)) : resource(name);
        const grant = { access: access(what), principal: principal(whom) };
        // The route succeeds either way, which would let a mistake pass for a revocation.
        const [present] = await grantsOn(session, target, grant);
        if (!present)
          throw new CommandError(`There is no such grant. See: lakeward grants list ${name}`, EXIT.notFound);
        const warning = present.columns && (await mayReadOtherwise(session, present)) && revokingReveals(present);
        if (warning) await confirm(`${warning} Revoke it?`);
        await call("revokePermission", { path: at, body: { resource: target, ...grant } });
        if (warning) out.note(warning);
        out.done(`Revoked ${grant.access} on ${name} from ${grant.principal}.`);
      },
    }),
    explainCommand(),
    remote({
      usage: "set-owner <resource> <principal>",
      description: "give an object to another user or role",
      examples: ["grants set-owner table:sales.orders role:stewards"],
      notes: `${RESOURCE_FORMS}\nA table's owner can read past its rules, so it asks first if some apply to the new one.`,
      confirm: "later",
      async run(session, name, whom) {
        const { call, at, out, confirm } = session;
        const body = { resource: resource(name), owner: principal(whom) };
        if (noteOpening(session, await openedByOwner(call, at.catalog, body.resource, body.owner)))
          await confirm(`Give ${name} to ${body.owner}?`);
        await call("setOwner", { path: at, body });
        out.done(`${body.owner} owns ${name}.`);
      },
    }),
  ]);
}
