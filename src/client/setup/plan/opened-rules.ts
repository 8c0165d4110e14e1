import { groupBy } from "../../../expression/groups.ts";
import { qualified } from "../../../expression/quoting.ts";
import type { TableEntry } from "../../../generated/setup/types.ts";
import type { AccessChange, ObjectSetup, PermissionResource } from "../../../generated/types.ts";
import { givesGrant } from "../../rules-in-reach.ts";
import type { Inputs, Step } from "./draft.ts";

// Rules do not bind someone who holds GRANT on their table, as its owner does. A plan says which rules a step opens so.

const NAMED = 3;

/** Something on which a principal holds GRANT. */
interface Reach {
  readonly catalog: string;
  readonly resource: PermissionResource;
}

/** The tables that have rules, by each resource that reaches them. */
type Ruled = Map<string, Set<string>>;

function keyOf(catalog: string, ...names: (string | undefined)[]): string {
  return JSON.stringify([catalog, ...names.filter((name) => name !== undefined)]);
}

export function isRuled({ policies, grants }: ObjectSetup): boolean {
  return policies.length > 0 || grants.some(({ columns }) => columns);
}

function getsRules({ filters = {}, masks = {}, grants = [] }: TableEntry): boolean {
  const hasPolicy = Object.keys({ ...filters, ...masks }).length > 0;
  return hasPolicy || grants.some(({ columns, exceptColumns }) => columns || exceptColumns);
}

/** On the server or in the file. */
function ruledTables({ state, setup }: Inputs): Ruled {
  const ruled: Ruled = new Map();
  function add(catalog: string, database = "", table = ""): void {
    const name = qualified(...(catalog === "default" ? [] : [catalog]), database, table);
    for (const key of [keyOf(catalog), keyOf(catalog, database), keyOf(catalog, database, table)])
      ruled.set(key, (ruled.get(key) ?? new Set<string>()).add(name));
  }
  for (const [catalog, { objects }] of state.catalogs)
    for (const { resource } of objects.filter(isRuled)) add(catalog, resource.database, resource.table);
  for (const [catalog, { databases = {} }] of Object.entries(setup.catalogs ?? {})) {
    for (const [database, { tables = {} }] of Object.entries(databases))
      for (const [table, entry] of Object.entries(tables)) if (getsRules(entry)) add(catalog, database, table);
  }
  return ruled;
}

/** Who gets GRANT on tables by this change, and where. The owner of a database or a catalog holds nothing on its tables. */
function reachGiven(change: AccessChange): [principal: string, reach: Reach] | undefined {
  if (change.operation === "setOwner") return change.resource.type === "TABLE" ? [change.owner, change] : undefined;
  if (change.operation !== "grantPermission" || !givesGrant(change)) return undefined;
  const reachesTables = ["TABLE", "DATABASE_ALL", "CATALOG_ALL", "CATALOG"].includes(change.resource.type);
  return reachesTables ? [change.principal, change] : undefined;
}

/** What each principal holds now, and what the plan gives it. */
function reachOfEach({ state }: Inputs, steps: readonly Step[]): Map<string, Reach[]> {
  const held = [...state.catalogs].flatMap(([catalog, { objects }]) =>
    objects.flatMap(({ resource, owner, grants }): AccessChange[] => [
      { operation: "setOwner", catalog, resource, owner },
      ...grants.map((grant) => ({ operation: "grantPermission", catalog, ...grant }) as const),
    ]),
  );
  const planned = steps.flatMap(({ work }) => (typeof work === "function" ? [] : [work]));
  const given = [...held, ...planned].flatMap((change) => {
    const found = reachGiven(change);
    return found ? [found] : [];
  });
  const everything = [...state.catalogs.keys()].map((catalog): Reach => ({ catalog, resource: { type: "CATALOG" } }));
  const byPrincipal = [...groupBy(given, ([principal]) => principal)];
  return new Map([
    ...byPrincipal.map(([principal, all]) => [principal, all.map(([, reach]) => reach)] as const),
    ["role:admin", everything],
  ]);
}

function noteOn(ruled: Ruled, principal: string, reaches: readonly Reach[]): string | undefined {
  const keys = reaches.map(({ catalog, resource }) => keyOf(catalog, resource.database, resource.table));
  const tables = [...new Set(keys.flatMap((key) => [...(ruled.get(key) ?? [])]))];
  if (tables.length === 0) return undefined;
  const more = tables.length > NAMED ? ` and ${tables.length - NAMED} more` : "";
  const who = principal.startsWith("role:") ? `whoever holds ${principal}` : principal;
  return `This lets ${who} get the files and read past the rules of ${tables.slice(0, NAMED).join(", ")}${more}.`;
}

/** The steps, with a warning on each new grant, owner or member that lets somebody read past rules. */
export function withOpenedRules(inputs: Inputs, steps: readonly Step[]): Step[] {
  const [ruled, reachOf] = [ruledTables(inputs), reachOfEach(inputs, steps)];
  function warningOn(change: AccessChange): string | undefined {
    if (change.operation === "addRoleMember")
      return noteOn(ruled, `user:${change.user}`, reachOf.get(`role:${change.name}`) ?? []);
    const [principal, reach] = reachGiven(change) ?? [];
    return principal && reach && noteOn(ruled, principal, [reach]);
  }
  return steps.map((step) => {
    const warning = typeof step.work === "function" ? undefined : warningOn(step.work);
    return warning ? { ...step, note: [warning, step.note].filter(Boolean).join(" ") } : step;
  });
}
