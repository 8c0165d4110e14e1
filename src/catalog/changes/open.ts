import { needsTrust } from "../../access/rights.ts";
import { invalid, MissingFiles, notFound } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { attemptBriefly } from "../core/failures.ts";
import { MAIN } from "../core/names.ts";
import { absence, TABLE } from "../core/objects/find.ts";
import {
  beyondCopy,
  demand,
  demandManage,
  demandRead,
  demandTrust,
  lacking,
  type Member,
  maySelect,
  resourceOf,
} from "../core/objects/guard.ts";
import { hideHiveOnly } from "../core/objects/hive-only.ts";
import { copySettingsOf } from "../state/copies.ts";
import { lookUp, lookUpById } from "../state/lookup.ts";
import type { TableRef } from "../state/ref.ts";
import { branchResource, hasBranch, isPaimonTable, type TableLookup, type TableState } from "../state/table.ts";
import { reconcile, reconcileBranches, reconcileIfMissing } from "./reconcile.ts";
import { waitForIntent } from "./recovery.ts";

interface Requirement {
  /** What a caller who holds nothing is told that they need. */
  readonly access: string;
  /** It reveals nothing of the table's rows. All else is closed to a narrowed caller who is not trusted. */
  readonly openToNarrowed?: true;
  demand(context: CatalogContext, table: Member): void;
}

function demandSelect(context: CatalogContext, table: Member): void {
  if (!maySelect(context, table.object)) throw lacking(context, "SELECT", table);
}

/** What a caller must hold on a table, by what they are about to do. */
const NEEDS = {
  /** The definition. */
  read: { access: "SELECT", openToNarrowed: true, demand: demandRead },
  /** What follows from the rows: snapshots, tags, partitions and statistics. */
  inspect: { access: "SELECT", demand: demandRead },
  /** The rules that an engine must apply. */
  authorize: { access: "SELECT", openToNarrowed: true, demand: demandSelect },
  select: { access: "SELECT", demand: demandSelect },
  update: { access: "UPDATE", demand: (context, table) => demand(context, table, "UPDATE") },
  alter: { access: "ALTER", openToNarrowed: true, demand: (context, table) => demand(context, table, "ALTER") },
  /** What only its owner, or someone who may stand in for them, decides. */
  manage: { access: "GRANT", demand: (context, table) => demandManage(context, table) },
  updateOrAlter: { access: "UPDATE or ALTER", demand: (context, table) => demand(context, table, "UPDATE", "ALTER") },
  updateAndAlter: {
    access: "UPDATE",
    demand(context, table) {
      demand(context, table, "UPDATE");
      demand(context, table, "ALTER");
    },
  },
} satisfies Record<string, Requirement>;

export type Need = keyof typeof NEEDS;

const READS: readonly Need[] = ["read", "inspect", "authorize", "select"];

/** Engines make an external table's branches without telling us. */
async function findBranch(context: CatalogContext, found: TableLookup, name: string): Promise<TableState> {
  if (found.table.external && isPaimonTable(found)) {
    const main = await lookUpById(context.services, found.table.id, MAIN);
    if (main && hasBranch(main)) await reconcileBranches(context, main);
    const again = await lookUpById(context.services, found.table.id, name);
    if (again && hasBranch(again)) return again;
  }
  const resource = branchResource(found, name);
  throw notFound(resource.type, resource.name);
}

/** Engines load a table before they drop it, so that much must work without its files. */
function followExternal(context: CatalogContext, state: TableState): Promise<TableState> {
  return reconcile(context, state).catch((error: unknown) => {
    if (error instanceof MissingFiles) return { ...state, missing: error };
    throw error;
  });
}

/** An empty listing means "none" only where the table's files are known to be. */
export async function readable(context: CatalogContext, state: TableState): Promise<TableState> {
  if (state.missing) throw state.missing;
  return state.table.external || state.copy ? state : reconcileIfMissing(context, state);
}

export async function readsCopy(context: CatalogContext, { object }: Pick<Member, "object">): Promise<boolean> {
  if (!needsTrust(context, object) || !maySelect(context, object)) return false;
  return (await copySettingsOf(context.services.db, object.id)) !== undefined;
}

/** For what a protected copy does not have. */
export async function refuseCopyReader(context: CatalogContext, table: Member): Promise<void> {
  if (await readsCopy(context, table)) throw beyondCopy(context, table);
}

/** Checks access to a table that has been found, and brings it up to date. */
export async function admit(
  context: CatalogContext,
  found: TableLookup,
  ref: Pick<TableRef, "branch" | "includeHiveOnly">,
  need: Need,
): Promise<TableState> {
  const { branch } = ref;
  const requirement: Requirement = NEEDS[need];
  hideHiveOnly(context, found, ref, requirement.access);
  requirement.demand(context, found);
  if (!requirement.openToNarrowed && needsTrust(context, found.object)) {
    await refuseCopyReader(context, found);
    demandTrust(context, found);
  }
  const isKnown = hasBranch(found) && (branch === MAIN || !found.table.external);
  const state = isKnown ? found : await findBranch(context, found, branch);

  const { intentKind, leaseUntil, external } = state.table;
  if (intentKind === "create") return waitForIntent(context, state);
  if (external && isPaimonTable(state)) return followExternal(context, await waitForIntent(context, state));
  if (intentKind === null || (leaseUntil ?? 0) > context.time) return state;
  return (
    (await attemptBriefly(context.services, "finish an interrupted change", () => waitForIntent(context, state))) ??
    state
  );
}

export async function openTable(context: CatalogContext, ref: TableRef, need: Need): Promise<TableState> {
  const found = await lookUp(context, ref);
  if (!found) throw await absence(context, TABLE, ref, NEEDS[need].access);
  return admit(context, found, ref, need);
}

/** For what only Paimon's own table format has: snapshots, schema files, branches, tags and consumers. */
export async function openPaimonTable(context: CatalogContext, ref: TableRef, need: Need): Promise<TableState> {
  const state = await openTable(context, ref, need);
  if (state.missing) throw state.missing;
  // A change looks at storage itself, once it holds the table.
  if (isPaimonTable(state)) return READS.includes(need) ? readable(context, state) : state;
  const resource = resourceOf(state);
  throw invalid(`Table ${resource.name} is of type ${state.object.subtype}, which keeps no history.`, resource);
}

/** Stops a writer that has outlived its table: one dropped, and then created again under the same name. */
export function checkTableId(state: TableState, given: string | null | undefined): void {
  if (given === null || given === undefined || given === state.table.id) return;
  const { type, name } = resourceOf(state);
  throw notFound(type, name, `Table ${name} is not the table with the given id, which may have been dropped.`);
}
