import type {
  ImportedDatabase,
  ImportedTable,
  ImportListingRequest,
  ImportListingResponse,
} from "../../generated/types.ts";
import type { CatalogContext } from "../core/context.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { importDatabase } from "./databases.ts";
import { listingRun } from "./run.ts";
import { importTable } from "./table.ts";

/** Adopts one part of a metastore's listing: databases with their properties, and tables wherever they lie. */
export async function importListing(
  context: CatalogContext,
  request: ImportListingRequest,
): Promise<ImportListingResponse> {
  demandAdmin(context);
  const { dryRun = false } = request;
  const run = listingRun(context, dryRun);
  const databases: ImportedDatabase[] = [];
  for (const database of request.databases ?? []) databases.push(await importDatabase(context, database, dryRun));
  const tables: ImportedTable[] = [];
  for (const table of request.tables ?? []) tables.push(await importTable(context, table, run));
  return { databases, tables };
}
