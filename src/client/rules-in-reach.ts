import type { PermissionAssignment, PermissionResource, ReachEntry, Rule } from "../generated/types.ts";
import type { Client } from "./client.ts";
import { ApiError } from "./errors.ts";
import { hasExpired } from "./grant-changes.ts";
import { paginate } from "./paging.ts";

type Call = Client["call"];

export interface PlacedRule extends Pick<ReachEntry, "catalog" | "resource" | "inTrash"> {
  readonly rule: Rule;
  /** The principal that was asked about is known to hold GRANT on the rule's table. */
  readonly mayLift: boolean;
}

/** A name that is wrong, or an object that the caller does not manage, is left for the change itself to refuse. */
async function unlessRefused<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  try {
    for await (const item of items) all.push(item);
  } catch (error) {
    if (!(error instanceof ApiError && [400, 403, 404].includes(error.status))) throw error;
  }
  return all;
}

export function givesGrant({ access }: Pick<PermissionAssignment, "access">): boolean {
  return access === "GRANT" || access === "ALL";
}

/** It takes the privilege AUDIT. */
export function reachOf(
  call: Call,
  principal: string,
  { withHolders, ...query }: { kind: ReachEntry["kind"]; directOnly?: boolean; withHolders?: boolean },
): Promise<ReachEntry[]> {
  const path = { name: principal.replace(/^(user|role):/, "") };
  return unlessRefused(
    paginate("entries", (pageToken) =>
      principal.startsWith("role:")
        ? call("listRoleReach", { path, query: { ...query, withHolders, pageToken } })
        : call("listUserReach", { path, query: { ...query, pageToken } }),
    ),
  );
}

/** The rules on whoever holds the principal, in every catalog. It takes the privilege AUDIT. */
export async function rulesOfHolders(call: Call, principal: string): Promise<PlacedRule[]> {
  const entries = await reachOf(call, principal, { kind: "rule", withHolders: true });
  return entries.flatMap(({ rule, mayLift = false, ...place }) => (rule ? { ...place, rule, mayLift } : []));
}

/** For a table's manager, who is not told who holds a role: any role may meet any principal. */
async function rulesAsManager(
  call: Call,
  catalog: string,
  names: { database: string; table: string },
  principal: string,
): Promise<PlacedRule[]> {
  const path = { prefix: catalog, catalog, ...names };
  const granted = (resourceType: "TABLE" | "COLUMN"): Promise<PermissionAssignment[]> =>
    unlessRefused(
      paginate("permissions", (pageToken) =>
        call("listPermissions", { path, query: { resourceType, ...names, pageToken } }),
      ),
    );
  const [policies, limits] = await Promise.all([
    unlessRefused(paginate("policies", (pageToken) => call("listPolicies", { path, query: { pageToken } }))),
    granted("COLUMN"),
  ]);
  const rules = [
    ...policies.map((one): Rule => ({ ...one, type: one.rowFilter ? "ROW_FILTER" : "COLUMN_MASKING" })),
    ...limits.map((one): Rule => ({ ...one, type: "COLUMN_GRANT", expired: hasExpired(one) })),
  ].filter(
    (rule) => rule.principal === principal || [principal, rule.principal].some((one) => one.startsWith("role:")),
  );
  if (rules.length === 0) return [];

  const resource = { type: "TABLE", ...names } as const;
  const [{ owner }, grants] = await Promise.all([call("getRights", { path, query: resource }), granted("TABLE")]);
  const managers = grants.filter((one) => givesGrant(one) && !hasExpired(one)).map((one) => one.principal);
  const mayLift = ["role:admin", owner, ...managers].some((one) => one === principal || one === "role:public");
  return rules.map((rule) => ({ catalog, resource, inTrash: false, rule, mayLift }));
}

/**
 * The rules on whoever holds the principal, on one table, on those of a database, or on those of the catalog. An auditor
 * gets exactly those. Anyone else gets all that may be among them, on the tables that they can list and manage.
 */
export async function rulesWithin(
  call: Call,
  catalog: string,
  { database, table }: Pick<PermissionResource, "database" | "table">,
  principal: string,
): Promise<PlacedRule[]> {
  if ((await call("getCaller")).privileges.includes("AUDIT")) {
    return (await rulesOfHolders(call, principal)).filter(
      ({ resource, inTrash, ...place }) =>
        place.catalog === catalog &&
        resource.database === (database ?? resource.database) &&
        (table === undefined || (resource.table === table && !inTrash)),
    );
  }
  if (database !== undefined && table !== undefined)
    return rulesAsManager(call, catalog, { database, table }, principal);
  const databaseNamePattern = database?.replaceAll(/[\\%]/g, "\\$&");
  const tables = paginate("tables", (pageToken) =>
    call("listTablesGlobally", { path: { prefix: catalog }, query: { databaseNamePattern, pageToken } }),
  );
  const found: PlacedRule[] = [];
  for (const one of await unlessRefused(tables)) {
    if (one.database === (database ?? one.database))
      found.push(...(await rulesAsManager(call, catalog, { database: one.database, table: one.object }, principal)));
  }
  return found;
}
