import { type Check, optional } from "../check.ts";
import { jsonOf } from "../exchange.ts";
import { expectList } from "../pages.ts";
import { inAnyOrder, mismatch, Rule } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { equals, missing, newTable, QUERY_AUTH } from "../samples.ts";

const rowFilter = { predicate: equals("city", "Oslo") };
const columnMask = { onColumn: "dt", transform: '{"name":"NULL"}' };

/** A server may store a rule in a canonical form, so the texts need not be equal. */
function holding(json: string): Rule {
  return new Rule(
    `text that holds ${json}`,
    (text) => typeof text === "string" && !mismatch(jsonOf(text), jsonOf(json)),
  );
}

async function guardedTable(probe: Probe): Promise<Probe> {
  const { principal } = probe;
  const table = await newTable(probe, QUERY_AUTH);
  await table.call("createPolicy", { body: { principal, rowFilter } });
  await table.call("createPolicy", { body: { principal, columnMask } });
  return table;
}

export const policyChecks: Check[] = [
  optional(
    "policies.lifecycle",
    "A policy is created once, listed and dropped once, and errors have the type POLICY.",
    "Spark's policy procedures, from 2.1. They ignore only such errors under IF EXISTS.",
    async (probe) => {
      const table = await guardedTable(probe);
      const { principal } = probe;
      await table.refuse("createPolicy", { body: { principal, rowFilter } }, { code: 409, resourceType: "POLICY" });
      const policies = inAnyOrder(
        { principal, rowFilter: { predicate: holding(rowFilter.predicate) } },
        { principal, columnMask: { onColumn: "dt" } },
      );
      await expectList(
        table,
        "policies",
        (pageToken) => table.call("listPolicies", { query: { maxResults: 1, pageToken } }),
        policies,
      );
      const body = { type: "ROW_FILTER", principal } as const;
      await table.call("dropPolicy", { body });
      await table.refuse("dropPolicy", { body }, missing("POLICY"));
    },
  ),
  optional(
    "policies.applied",
    "The caller's filters and masks are handed out as JSON inside strings.",
    "It is the engine that applies them, from Java 1.4 and pypaimon 2.0.",
    async (probe) => {
      const table = await guardedTable(probe);
      const rules = { filter: [holding(rowFilter.predicate)], columnMasking: { dt: holding(columnMask.transform) } };
      await table.call("authTableQuery", { body: { select: null } }, rules);
    },
  ),
];
