import { and, eq, ne } from "drizzle-orm";
import { displayName } from "../access/caller.ts";
import { holds, mayManage } from "../access/rights.ts";
import { locations } from "../db/schema/objects.ts";
import { branches } from "../db/schema/tables.ts";
import type { GetTableTokenResponse } from "../generated/types.ts";
import type { Vended, VendRequest } from "../storage/provider.ts";
import { isOnFileSystem } from "../storage/schemes.ts";
import { admit } from "./changes/open.ts";
import { offerFor, served } from "./copies/open.ts";
import { audit, auditEntry } from "./core/audit.ts";
import type { CatalogContext } from "./core/context.ts";
import { MAIN } from "./core/names.ts";
import { absence, TABLE } from "./core/objects/find.ts";
import { resourceOf } from "./core/objects/guard.ts";
import { closedTables } from "./permissions/closed-tables.ts";
import { lookUp } from "./state/lookup.ts";
import { hasQueryAuth } from "./state/policies/branch-schemas.ts";
import type { TableRef } from "./state/ref.ts";
import { isPaimonTable, schemaOf, type TableState } from "./state/table.ts";
import { type Engine, isPython } from "./tables/for-engines.ts";

/** Clients keep a token until this much of its life is left, and then ask again before every file operation. */
const RENEWAL_MS = 3_600_000;
/** Time travel asks the server for nothing else, so on disk this is how soon a session learns that it has lost access. */
const KEPT_ON_DISK_MS = 120_000;
/** On an object store, Java builds a file system for each token and keeps it. */
const KEPT_ELSEWHERE_MS = 3_600_000;
const KEPT_BY_NAME_MS = 5_000;
/** Due for renewal from the start, also by a clock that is behind. */
const NEVER_KEPT_MS = -RENEWAL_MS / 2;
/** More branches or locations than any policy has room for. */
const MORE_THAN_FIT = 100;

function writerAccess({ catalog, caller }: CatalogContext, state: TableState): VendRequest["access"] {
  const catalogWritesMetadata = isPaimonTable(state) && !state.table.external;
  return catalogWritesMetadata && (caller.job || !catalog.allowMetadataWrites) ? "write" : "writeAll";
}

/** The branch that was asked for comes first, since the others may not all fit. */
async function branchNames({ services }: CatalogContext, { table, branch }: TableState): Promise<string[]> {
  const rows = await services.db
    .select({ name: branches.name })
    .from(branches)
    .where(eq(branches.tableId, table.id))
    .orderBy(branches.name)
    .limit(MORE_THAN_FIT);
  return [...new Set([branch.name, ...rows.map(({ name }) => name)])].filter((name) => name !== MAIN);
}

/** From the registry, which has vetted them. No option of the table or of a partition is read here. */
async function partitionLocations({ services }: CatalogContext, { table }: TableState): Promise<string[]> {
  const rows = await services.db
    .select({ key: locations.key })
    .from(locations)
    .where(and(eq(locations.tableId, table.id), ne(locations.partition, "")))
    .orderBy(locations.partition)
    .limit(MORE_THAN_FIT);
  return rows.map(({ key }) => key.slice(0, -1));
}

/** It leaves a client with its own keys. Clients ask for it all the same, so that a refusal stops them. */
function emptyToken({ time }: CatalogContext, root: string, engine: Engine | undefined): GetTableTokenResponse {
  // pypaimon would use a token that it kept for that name in other catalogs too, and after a move to an object store.
  const keptOnDisk = engine === "python" ? NEVER_KEPT_MS : KEPT_ON_DISK_MS;
  const kept = isOnFileSystem(root) ? keptOnDisk : KEPT_ELSEWHERE_MS;
  return { token: {}, expiresAtMillis: time + RENEWAL_MS + kept };
}

/**
 * File names hold partition values, so keys to one table that list the bucket would show what rules hide in another.
 * Only a writer cannot do without that right.
 */
async function mustHideNames(context: CatalogContext, access: VendRequest["access"]): Promise<boolean> {
  return access === "readOnly" || (access === "read" && (await closedTables(context)).size > 0);
}

/** Checks no access. New keys are audited. Undefined where engines bring their own. */
export async function vendKeys(
  context: CatalogContext,
  state: TableState,
  reach: () => Promise<Pick<VendRequest, "access" | "branches" | "otherLocations">>,
): Promise<Vended | undefined> {
  const { storage } = context.catalog;
  const { id: tableId, location: root } = state.table;
  if (!storage?.vending || !storage.serves(root)) return undefined;

  const scope = await reach();
  const caller = displayName(context.caller.user);
  const hidesNames = (storage.vending.revealsNames && (await mustHideNames(context, scope.access))) || undefined;
  const forJob = Boolean(context.caller.job);
  const vended = await storage.vending.vend({ caller, tableId, root, forJob, hidesNames, ...scope });
  if (!vended.reused) {
    const { accessKeyId, expiresAtMillis } = vended;
    const entry = auditEntry(context, resourceOf(state), { access: scope.access, accessKeyId, expiresAtMillis });
    await audit(context.services.db, { ...entry, outcome: "issued" });
  }
  return vended;
}

/** pypaimon keeps keys by the table's name, which stands for another directory once the reader's rules change. */
function untilRulesChange({ time }: CatalogContext, vended: Vended, engine?: Engine): GetTableTokenResponse {
  const kept = isPython(engine) ? time + RENEWAL_MS + KEPT_BY_NAME_MS : Infinity;
  return { token: vended.token, expiresAtMillis: Math.min(vended.expiresAtMillis, kept) };
}

/** Whether one rule could make the caller the reader of a protected copy. */
function mayBeNarrowed(context: CatalogContext, { object, branch }: TableState): boolean {
  return !context.caller.trusted && !mayManage(context, object) && hasQueryAuth(schemaOf(branch));
}

/** Keys to one directory and nothing else: a protected copy's, or its source's for a refresh. Checks no access. */
export async function tokenFor(
  context: CatalogContext,
  state: TableState,
  access: "readOnly" | "write",
  engine?: Engine,
): Promise<GetTableTokenResponse> {
  const vended = await vendKeys(context, state, async () => ({ access, branches: [], otherLocations: [] }));
  if (!vended) return emptyToken(context, state.table.location, engine);
  return untilRulesChange(context, vended, engine);
}

/** The request does not say what the client means to do, so it gets all that the caller may. */
export async function getTableToken(
  context: CatalogContext,
  ref: TableRef,
  engine?: Engine,
): Promise<GetTableTokenResponse> {
  const found = await lookUp(context, ref);
  if (!found) throw await absence(context, TABLE, ref, "SELECT");
  const copy = served(await offerFor(context, found, ref.branch));
  if (copy) return tokenFor(context, copy, "readOnly", engine);
  const writes = holds(context, found.object, "UPDATE");
  const state = await admit(context, found, ref, writes ? "update" : "select");

  const vended = await vendKeys(context, state, async () => ({
    access: writes ? writerAccess(context, state) : "read",
    branches: !writes && isPaimonTable(state) ? await branchNames(context, state) : [],
    otherLocations: isPaimonTable(state) ? [] : await partitionLocations(context, state),
  }));
  if (!vended) return emptyToken(context, state.table.location, engine);
  if (!writes && mayBeNarrowed(context, state)) return untilRulesChange(context, vended, engine);
  return { token: vended.token, expiresAtMillis: vended.expiresAtMillis };
}
