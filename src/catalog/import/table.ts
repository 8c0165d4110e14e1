import type { ImportedTable } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import type { CatalogContext } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { checkUnclaimed, keyOf } from "../core/locations.ts";
import { BranchFiles } from "../state/files.ts";
import { describeUnreachable, unreachableWrites } from "../state/key-reach.ts";
import { createdId } from "../state/warehouses/directories.ts";
import { requireOwner } from "../state/warehouses/ownership.ts";
import { registerWarehouse, warehouseAround } from "../state/warehouses/registry.ts";
import { contentOf } from "../tables/create.ts";
import { importGuard } from "../warehouses/import-guard.ts";
import { completeImport, readBranches } from "./branches.ts";
import { type Candidate, checkHoldsItsData, checkNamesFree, checkWritable, whyNoTable } from "./checks.ts";
import { noteOnPresent, tableAt } from "./present.ts";
import { whyProtected } from "./protection.ts";
import { recordTable } from "./record.ts";
import type { ImportRun } from "./run.ts";

type Result = Pick<ImportedTable, "outcome" | "note">;

async function adopt(context: CatalogContext, table: Candidate, run: ImportRun): Promise<Result> {
  const { services } = context;
  const location = await run.locate(table.location);
  const key = await keyOf(context, location);
  const present = await tableAt(context, key);
  if (present) {
    const note = await noteOnPresent(context, table, present);
    if (!run.dryRun) await completeImport(context, present);
    return { outcome: "present", note };
  }

  const warehouse = warehouseAround(location);
  if (warehouse === undefined)
    throw invalid("It is at the root of its storage, with no room above it for the owner's mark. Move it down first.");
  const directory = { id: createdId(location) };
  const refusal = (await run.guardOf(warehouse))(directory);
  if (refusal) throw invalid(refusal);
  await checkNamesFree(context, table.database, table.name);
  await checkUnclaimed(services.db, [key]);
  const files = new BranchFiles(context, location);
  const content = await contentOf(files);
  if (!content) throw invalid(await whyNoTable(files));
  await checkHoldsItsData(context, key, content.schema);
  const protection = await whyProtected(context, table, files, content.schema);
  const outside = unreachableWrites(context.catalog, { location, external: false }, content.schema.options);
  const note =
    [protection, ...outside.map((write) => describeUnreachable(write))].filter(Boolean).join(" ") || undefined;
  const readings = await readBranches(context, files);
  if (run.dryRun) return { outcome: "importable", note };

  await registerWarehouse(services.db, context.catalog.id, warehouse);
  await requireOwner(context, warehouse);
  await checkWritable(files, content.head !== null);
  // A guest announces itself before it creates a table, which may have been since this import began.
  const lateRefusal = (await importGuard(context, warehouse))(directory);
  if (lateRefusal) throw invalid(lateRefusal);
  await recordTable(context, { ...table, location, key, content, readings, isProtected: protection !== undefined });
  return { outcome: "imported", note };
}

/** The table becomes a managed one where it lies: commits go through the catalog, and its purge deletes its files. */
export async function importTable(context: CatalogContext, table: Candidate, run: ImportRun): Promise<ImportedTable> {
  const result = await orReason(() => adopt(context, table, run));
  const named = { database: table.database, table: table.name, location: table.location };
  return { ...named, ...(result instanceof Error ? { outcome: "skipped", reason: result.message } : result) };
}
