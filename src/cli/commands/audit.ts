import { setTimeout } from "node:timers/promises";
import { type Command, Option } from "commander";
import { auditText } from "../../client/audit-text.ts";
import { stringifyExact } from "../../client/encoding.ts";
import type { AuditEntry, AuditOutcome } from "../../generated/types.ts";
import { wholeNumber } from "../flag-values.ts";
import { option, remote } from "../remote/command.ts";
import { instant } from "../remote/names.ts";
import { aligned, type Columns, time } from "../remote/output.ts";

interface AuditFlags {
  readonly actor?: string;
  readonly operation?: string;
  readonly outcome?: AuditOutcome;
  readonly resource?: string;
  readonly since?: number;
  readonly until?: number;
  readonly limit: number;
  readonly follow?: boolean;
}

const POLL_MS = 1_000;

const COLUMNS: Columns<AuditEntry> = {
  TIME: (entry) => time(entry.time),
  ACTOR: (entry) => entry.actor,
  OPERATION: (entry) => entry.operation,
  OUTCOME: (entry) => entry.outcome,
  CATALOG: (entry) => entry.catalog,
  RESOURCE: (entry) => entry.resourceName,
  WHAT: auditText,
};

export function auditCommand(): Command {
  return remote<AuditFlags>({
    usage: "audit",
    description: "show the newest entries of the audit log, or follow it",
    examples: ["audit --resource sales.orders --since 24h", "audit --outcome refused --follow --json"],
    notes: "It covers the whole server unless --catalog narrows it. It needs the privilege AUDIT.",
    options: [
      option("--actor <user>", "only this user's"),
      option("--operation <id>", "only of this operation, such as dropTable"),
      new Option("--outcome <outcome>", "only with this outcome").choices(["changed", "issued", "refused"]),
      option("--resource <name>", "only about this object, such as sales.orders, under any name that it has had"),
      option("--since <when>", "a duration back from now, or a date", instant("ago")),
      option("--until <when>", "likewise", instant("ago")),
      option("--limit <count>", "show this many at most", wholeNumber(1, 10_000_000)).default(50),
      option("--follow", "then print each new entry, as one line of JSON with --json"),
    ],
    async run({ call, namedCatalog, flags, out }) {
      const { actor, operation, outcome, resource, since, until, limit } = flags;
      const filter = { actor, operation, outcome, resource, since, until, catalog: namedCatalog };
      const entries: AuditEntry[] = [];
      for (let more = true; more && entries.length < limit; ) {
        const query = {
          ...filter,
          order: "desc",
          cursor: entries.at(-1)?.cursor,
          maxResults: limit - entries.length,
        } as const;
        const page = await call("listAuditEntries", { query });
        entries.push(...page.entries);
        more = page.entries.length > 0;
      }
      if (!flags.follow) return out.table(entries.reverse(), COLUMNS);

      let cursor = entries[0]?.cursor;
      for (let fresh = entries.reverse(); ; ) {
        for (const entry of fresh)
          console.log(out.json ? stringifyExact(entry) : aligned([Object.values(COLUMNS).map((cell) => cell(entry))]));
        if (fresh.length === 0) await setTimeout(POLL_MS);
        const page = await call("listAuditEntries", { query: { ...filter, order: "asc", cursor } });
        cursor = page.cursor ?? cursor;
        fresh = page.entries;
      }
    },
  });
}
