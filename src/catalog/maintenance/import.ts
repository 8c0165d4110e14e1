import { eq } from "drizzle-orm";
import { locations, type ObjectRow, objects } from "../../db/schema/objects.ts";
import type { ImportedTable, ImportWarehouseRequest, ImportWarehouseResponse } from "../../generated/types.ts";
import { CatalogError, invalid } from "../../paimon/errors.ts";
import { tableKind } from "../../paimon/schema/table-kind.ts";
import { canonicalLocation } from "../../storage/location.ts";
import { reconcileBranches } from "../changes/reconcile.ts";
import type { CatalogContext } from "../core/context.ts";
import { attempt, orReason } from "../core/failures.ts";
import { checkUnclaimed, keyOf } from "../core/locations.ts";
import { checkName, isValidName, MAIN } from "../core/names.ts";
import { findChild, findDatabase, resolveDatabase, TABLE } from "../core/objects/find.ts";
import { viewNamedLike } from "../core/objects/free-name.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { newObject } from "../core/objects/write.ts";
import { storeFor } from "../core/stores.ts";
import { createDatabase } from "../databases.ts";
import { pinIfDue } from "../pins/pins.ts";
import { branchIds } from "../state/branches.ts";
import { BranchFiles } from "../state/files.ts";
import { lookUpById } from "../state/lookup.ts";
import { hasBranch, isDropped, isPaimonTable, type TableLookup } from "../state/table.ts";
import { databaseNames, type TableDirectory, tableDirectories } from "../state/warehouses/directories.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";
import { registerWarehouse, warehouseOf } from "../state/warehouses/registry.ts";
import { type Reading, readBranch, readManifests, storeStatistics } from "../statistics/compute.ts";
import { contentOf, insertTable } from "../tables/create.ts";
import { type ImportGuard, importGuard } from "./import-guard.ts";

const TABLES_PER_CALL = 20;

async function ensureDatabase(context: CatalogContext, name: string): Promise<ObjectRow> {
  const existing = await findDatabase(context, name);
  if (existing) return existing;
  await createDatabase(context, { name }).catch((error: unknown) => {
    if (!(error instanceof CatalogError && error.kind === "alreadyExists")) throw error;
  });
  return resolveDatabase(context, name, "CREATETABLE");
}

/** Reads every branch's manifests, which also shows that the table is whole. */
async function readBranches(context: CatalogContext, main: BranchFiles): Promise<Map<string, Reading>> {
  const readings = new Map<string, Reading>();
  for (const name of [MAIN, ...(await main.branchNames())]) {
    const files = main.onBranch(name);
    const content = await contentOf(files);
    if (!content) continue;
    const reading = await readManifests(context, files, content.head, content.schema);
    if (reading.result instanceof CatalogError) throw reading.result;
    readings.set(name, reading);
  }
  return readings;
}

/** Adds branches and statistics to a table that is in the catalog, so it also completes an import that was cut short. */
async function complete(
  context: CatalogContext,
  main: TableLookup | undefined,
  readings?: Map<string, Reading>,
): Promise<void> {
  if (!main || !hasBranch(main) || !isPaimonTable(main)) return;
  await reconcileBranches(context, main);
  for (const name of (await branchIds(context, main)).keys()) {
    const state = await lookUpById(context.services, main.table.id, name);
    if (!state || !hasBranch(state) || state.branch.statistics !== "stale") continue;
    await storeStatistics(context, state, readings?.get(name) ?? (await readBranch(context, state)));
  }
}

interface Run {
  readonly dryRun: boolean;
  readonly obstacle: ImportGuard;
}

async function importTable(
  context: CatalogContext,
  directory: TableDirectory,
  { dryRun, obstacle }: Run,
): Promise<ImportedTable["outcome"]> {
  const { services } = context;
  const { name } = directory;
  const location = canonicalLocation(directory.location);
  const key = await keyOf(context, location);
  const [claim] = await services.db.select().from(locations).where(eq(locations.key, key));
  const present = claim && (await lookUpById(services, claim.tableId, MAIN));
  if (present && isDropped(present)) throw invalid("It belongs to a table that is in the trash.");
  if (present?.object.catalogId === context.catalog.id) {
    if (!dryRun) await complete(context, present);
    return "present";
  }

  const refusal = obstacle(directory);
  if (refusal) throw invalid(refusal);
  checkName("database", directory.database);
  checkName("table", name);
  await checkUnclaimed(services.db, [key]);
  const known = await findDatabase(context, directory.database);
  if (known && (await findChild(services.db, known.id, "TABLE", name)))
    throw invalid("Another table has its name. Rename that one, and import again.");
  const view = known && (await viewNamedLike(services.db, known.id, name));
  if (view) throw invalid(`Its name clashes with the view ${view.name}. Rename or drop that view, and import again.`);
  const files = new BranchFiles(context, location);
  const content = await contentOf(files);
  if (!content) throw invalid("It holds no schema file.");
  const subtype = tableKind(content.schema.options);
  const readings = await readBranches(context, files);
  if (dryRun) return "importable";

  const warehouse = warehouseOf(context, { location, external: false });
  await registerWarehouse(services.db, context.catalog.id, warehouse);
  await requireOwner(context, warehouse);
  // A guest announces itself before it creates a table, which may have been since this import began.
  const lateRefusal = (await importGuard(context, warehouse))(directory);
  if (lateRefusal) throw invalid(lateRefusal);
  const database = known ?? (await ensureDatabase(context, directory.database));
  const fresh = newObject(context, database, { ...TABLE, name, subtype });
  // A table that a restored database has forgotten gets its id back, so that its writers can go on.
  const id =
    directory.id && (await services.db.$count(objects, eq(objects.id, directory.id))) === 0 ? directory.id : fresh.id;
  await insertTable(context, {
    database,
    object: { ...fresh, id },
    location,
    key,
    external: false,
    origin: "chosen",
    ...content,
  });
  const main = await lookUpById(services, id, MAIN);
  await complete(context, main, readings);
  if (main && hasBranch(main)) await attempt(services, "pin a table's branches", () => pinIfDue(context, main));
  return "imported";
}

async function report(context: CatalogContext, directory: TableDirectory, run: Run): Promise<ImportedTable> {
  const { database, name: table, location } = directory;
  const outcome = await orReason(() => importTable(context, directory, run));
  if (outcome instanceof Error) return { database, table, location, outcome: "skipped", reason: outcome.message };
  return { database, table, location, outcome };
}

/** The tables become managed ones where they lie: commits go through the catalog, and purging one deletes its files. */
export async function importWarehouse(
  context: CatalogContext,
  request: ImportWarehouseRequest,
): Promise<ImportWarehouseResponse> {
  demandAdmin(context);
  const { dryRun = false, pageToken } = request;
  const warehouse = canonicalLocation(request.warehouse);
  const store = storeFor(context, warehouse);
  const obstacle = await importGuard(context, warehouse);
  if (!pageToken) {
    const names = await databaseNames(store, warehouse);
    if (names.length === 0)
      throw invalid(`${warehouse} is not a Paimon warehouse: it holds no directory named NAME.db.`);
    const createsAll = !dryRun && !obstacle({ id: undefined });
    for (const name of names) if (createsAll && isValidName("database", name)) await ensureDatabase(context, name);
  }

  const tables: ImportedTable[] = [];
  for await (const directory of tableDirectories(store, warehouse, pageToken)) {
    tables.push(await report(context, directory, { dryRun, obstacle }));
    if (tables.length === TABLES_PER_CALL) return { tables, nextPageToken: directory.marker };
  }
  return { tables, nextPageToken: null };
}
