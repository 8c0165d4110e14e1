import type { ImportedTable, ImportWarehouseRequest, ImportWarehouseResponse } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { canonicalLocation } from "../../storage/location.ts";
import type { CatalogContext } from "../core/context.ts";
import { isValidName } from "../core/names.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { storeFor } from "../core/stores.ts";
import { tableDirectories, topDirectories } from "../state/warehouses/directories.ts";
import { ensureDatabase } from "./databases.ts";
import { warehouseRun } from "./run.ts";
import { importTable } from "./table.ts";

const TABLES_PER_CALL = 20;
const NAMES_SHOWN = 10;

/** No file shows that a JDBC catalog has served a warehouse, so this is always said. */
const ONLY_DIRECTORIES =
  "Names were taken from directories. If a Hive metastore or a JDBC catalog served this warehouse, import from that " +
  "instead: only it has the databases' comments and properties, the names of renamed tables, the tables that lie " +
  "elsewhere, and which tables are EXTERNAL.";

function unread(directories: readonly string[]): string[] {
  if (directories.length === 0) return [];
  const more = directories.length > NAMES_SHOWN ? ` and ${directories.length - NAMES_SHOWN} more` : "";
  return [
    `These directories are not named NAME.db, and were not read: ${directories.slice(0, NAMES_SHOWN).join(", ")}${more}. ` +
      "A Hive metastore keeps the tables of its database default like that, and databases with a location of their own.",
  ];
}

/** Adopts the tables at `WAREHOUSE/DATABASE.db/TABLE`, under the names of their directories. */
export async function importWarehouse(
  context: CatalogContext,
  request: ImportWarehouseRequest,
): Promise<ImportWarehouseResponse> {
  demandAdmin(context);
  const { dryRun = false, pageToken } = request;
  const warehouse = canonicalLocation(request.warehouse);
  const store = storeFor(context, warehouse);
  const run = await warehouseRun(context, warehouse, dryRun);
  const obstacle = await run.guardOf(warehouse);
  const notes: string[] = [];
  if (!pageToken) {
    const { databases, others } = await topDirectories(store, warehouse);
    if (databases.length === 0) {
      const problem = `${warehouse} is not a Paimon warehouse: it holds no directory named NAME.db.`;
      throw invalid([problem, ...unread(others)].join(" "));
    }
    notes.push(ONLY_DIRECTORIES, ...unread(others));
    const createsAll = !dryRun && !obstacle({ id: undefined });
    for (const name of databases) if (createsAll && isValidName("database", name)) await ensureDatabase(context, name);
  }

  const tables: ImportedTable[] = [];
  for await (const directory of tableDirectories(store, warehouse, pageToken)) {
    tables.push(await importTable(context, directory, run));
    if (tables.length === TABLES_PER_CALL) return { tables, notes, nextPageToken: directory.marker };
  }
  return { tables, notes, nextPageToken: null };
}
