import { resourceText } from "../expression/resource-text.ts";
import type { PermissionAssignment, PermissionResource, ReachEntry } from "../generated/types.ts";
import type { Client } from "./client.ts";
import { MAY_LIFT, RULE_KINDS, ruleTerms } from "./reach-text.ts";
import { givesGrant, type PlacedRule, reachOf, rulesOfHolders, rulesWithin } from "./rules-in-reach.ts";

// Rules do not bind someone who holds GRANT on their table, as its owner does. These say which rules a change would
// open in that way, for a person to confirm.

type Call = Client["call"];

/** A heading and a line for each rule. Empty if the change opens none. */
export type Opening = readonly string[];

const NAMED = 20;

function openingOf(principal: string, rules: readonly PlacedRule[]): Opening {
  const opened = rules.filter(({ mayLift }) => !mayLift);
  if (opened.length === 0) return [];
  const lines = opened.slice(0, NAMED).map(({ catalog, resource, inTrash, rule }) => {
    const place = `${resourceText(resource)} in ${inTrash ? "the trash of " : ""}catalog ${catalog}`;
    return `${place}: ${RULE_KINDS[rule.type]} of ${rule.principal}: ${ruleTerms(rule)}`;
  });
  const who = principal.startsWith("role:") ? `whoever holds ${principal}` : principal;
  return [
    `This lets ${who} get the files and read past any of these rules that applies to them:`,
    ...lines,
    ...(opened.length > NAMED ? [`and ${opened.length - NAMED} more`] : []),
  ];
}

/** The owner of a database or a catalog holds nothing on its tables. */
export async function openedByOwner(
  call: Call,
  catalog: string,
  resource: PermissionResource,
  owner: string,
): Promise<Opening> {
  return resource.type === "TABLE" ? openingOf(owner, await rulesWithin(call, catalog, resource, owner)) : [];
}

export async function openedByGrant(call: Call, catalog: string, grant: PermissionAssignment): Promise<Opening> {
  const { resource, principal } = grant;
  const reachesTables = ["TABLE", "DATABASE_ALL", "CATALOG_ALL", "CATALOG"].includes(resource.type);
  if (!reachesTables || !givesGrant(grant)) return [];
  return openingOf(principal, await rulesWithin(call, catalog, resource, principal));
}

export async function openedBySuccessor(call: Call, dropped: string, successor: string): Promise<Opening> {
  const rules = await rulesOfHolders(call, successor);
  if (rules.length === 0) return [];
  const keyOf = ({ catalog, resource, inTrash }: PlacedRule | ReachEntry): string =>
    JSON.stringify([catalog, resource.database, resource.table, inTrash]);
  const owned = new Set((await reachOf(call, dropped, { kind: "owned", directOnly: true })).map(keyOf));
  return openingOf(
    successor,
    rules.filter((rule) => owned.has(keyOf(rule))),
  );
}

/** What to say once a principal has been given a rule on a table, if that rule does not bind them. */
export async function unboundText(
  call: Call,
  catalog: string,
  table: Pick<PermissionResource, "database" | "table">,
  principal: string,
): Promise<string | undefined> {
  // The rule is stored, whatever becomes of these requests.
  const rules = await rulesWithin(call, catalog, table, principal).catch(() => []);
  return rules.some(({ mayLift }) => mayLift) ? `This rule does not bind ${principal}. ${MAY_LIFT}` : undefined;
}
