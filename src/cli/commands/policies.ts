import type { Command } from "commander";
import { paginate } from "../../client/paging.ts";
import { ruleText } from "../../expression/text.ts";
import type { CreatePolicyRequest } from "../../generated/types.ts";
import { group, option, remote, type Session } from "../remote/command.ts";
import { filterJson, maskJson } from "../remote/expression.ts";
import { principal } from "../remote/names.ts";
import { afterRule, COPY_FLAGS, type CopyFlags, checkCopyFlags } from "./copies-offer.ts";
import { tablePath } from "./table-path.ts";

const PRECONDITION =
  "The table needs the option query-auth.enabled=true.\nWhoever the rule applies to gets no keys to the table's files, unless their credential is trusted or they hold GRANT on it.\nWith protected copies they can read it in any client, so those are offered. See `lakeward copies --help`.";

type RuleFlags = CopyFlags & { replace?: boolean; branch?: undefined };

async function store(session: Session<RuleFlags>, name: string, body: CreatePolicyRequest): Promise<void> {
  const { call, flags, out } = session;
  const path = tablePath(session, name);
  checkCopyFlags(flags);
  if (!flags.replace) return call("createPolicy", { path, body });
  const type = body.columnMask ? "COLUMN_MASKING" : "ROW_FILTER";
  const query = { type, principal: body.principal, column: body.columnMask?.onColumn } as const;
  const [present] = (await call("listPolicies", { path, query })).policies;
  const replaces = present?.rowFilter?.predicate ?? present?.columnMask?.transform;
  await call("replacePolicy", { path, body: { ...body, replaces } });
  if (replaces) out.note(`The rule was: ${ruleText(replaces)}`);
}

export function policyCommands(): Command {
  return group("policies", "manage row filters and column masks", [
    remote({
      usage: "list <table>",
      description: "list a table's filters and masks",
      examples: ["policies list sales.orders"],
      run(session, name) {
        const path = tablePath(session, name);
        return session.out.table(
          paginate("policies", (pageToken) => session.call("listPolicies", { path, query: { pageToken } })),
          {
            PRINCIPAL: (policy) => policy.principal,
            KIND: (policy) => (policy.rowFilter ? "filter" : "mask"),
            COLUMN: (policy) => policy.columnMask?.onColumn,
            RULE: ({ rowFilter, columnMask }) => {
              const rule = rowFilter?.predicate ?? columnMask?.transform;
              return rule && ruleText(rule);
            },
          },
        );
      },
    }),
    remote<RuleFlags>({
      usage: "filter <table> <principal> <condition>",
      description: "show a user or role only the rows that meet a condition",
      examples: [
        `policies filter sales.orders role:analysts "region = 'eu' AND age >= 18"`,
        `policies filter sales.orders role:analysts "region IN ('eu', 'uk')" --replace`,
        `policies filter sales.orders role:analysts "region = 'eu'" --copies 15m`,
      ],
      notes: `A condition uses = <> < <= > >=, IN, BETWEEN, LIKE, IS NULL, AND, OR, NOT and parentheses.\n${PRECONDITION}`,
      options: [
        option("--replace", "replace their filter in one step, so that no read goes unfiltered"),
        ...COPY_FLAGS,
      ],
      async run(session, name, whom, condition) {
        const body = { principal: principal(whom), rowFilter: { predicate: filterJson(condition) } };
        await store(session, name, body);
        session.out.done(`Filtered ${name} for ${body.principal}.`, body);
        await afterRule(session, name, body.principal);
      },
    }),
    remote<RuleFlags>({
      usage: "mask <table> <principal> <column> <expression>",
      description: "show a user or role something else in a column's place",
      examples: [
        `policies mask sales.orders role:analysts card "'****'"`,
        `policies mask sales.orders etl phone "substring(phone, 1, 3)"`,
      ],
      notes: `An expression is NULL, 'text', or one call such as upper(c), concat(c, 'x') or cast(c AS STRING).\n${PRECONDITION}`,
      options: [
        option("--replace", "replace their mask on this column in one step, so that no read goes unmasked"),
        ...COPY_FLAGS,
      ],
      async run(session, name, whom, onColumn, expression) {
        const body = {
          principal: principal(whom),
          columnMask: { onColumn, transform: maskJson(expression, onColumn) },
        };
        await store(session, name, body);
        session.out.done(`Masked ${onColumn} of ${name} for ${body.principal}.`, body);
        await afterRule(session, name, body.principal);
      },
    }),
    remote<{ column?: string; branch?: undefined }>({
      usage: "drop <table> <principal>",
      description: "drop a principal's row filter, or with --column their mask",
      examples: ["policies drop sales.orders role:analysts --column card --yes"],
      options: [option("--column <name>", "drop the mask on this column")],
      confirm: (name, whom) => `Let ${whom} see what this policy hides in ${name}?`,
      async run(session, name, whom) {
        const { column } = session.flags;
        const type = column === undefined ? "ROW_FILTER" : "COLUMN_MASKING";
        await session.call("dropPolicy", {
          path: tablePath(session, name),
          body: { type, principal: principal(whom), column },
        });
        session.out.done(`Dropped the ${column === undefined ? "filter" : "mask"} of ${principal(whom)} on ${name}.`);
      },
    }),
  ]);
}
