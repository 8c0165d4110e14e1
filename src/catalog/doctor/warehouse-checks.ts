import { isAnyOf } from "../../db/lists.ts";
import { locations } from "../../db/schema/objects.ts";
import type { Finding, Warehouse } from "../../generated/types.ts";
import { type CatalogContext, type Context, inCatalog } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { keyOf } from "../core/locations.ts";
import { storeFor } from "../core/stores.ts";
import { BranchFiles } from "../state/files.ts";
import { type TableDirectory, tableDirectories } from "../state/warehouses/directories.ts";
import { importGuard } from "../warehouses/import-guard.ts";
import { examineStrayCopies } from "./copy-checks.ts";

/** Tables in the warehouse that the database does not know, such as those made after the backup that it came from. */
async function unknownTables(context: CatalogContext): Promise<Finding[]> {
  const { name: catalog, warehouse } = context.catalog;
  const prefix = await keyOf(context, warehouse);
  const byKey = new Map<string, TableDirectory>();
  for await (const directory of tableDirectories(storeFor(context, warehouse), warehouse))
    byKey.set(`${prefix}${directory.location.slice(warehouse.length + 1)}/`, directory);
  const claimed = await context.services.db
    .select({ key: locations.key })
    .from(locations)
    .where(isAnyOf(locations.key, [...byKey.keys()]));
  for (const { key } of claimed) byKey.delete(key);

  const obstacle = await importGuard(context, warehouse);
  const findings: Finding[] = [];
  for (const directory of byKey.values()) {
    const subject = directory.location;
    if ((await new BranchFiles(context, subject).ids("schema")).length === 0) continue;
    const detail = `The catalog has no table here. ${obstacle(directory) ?? `To adopt it, run: lakeward import ${warehouse}`}`;
    findings.push({ catalog, subject, problem: "unknownTable", detail, repaired: false });
  }
  return findings;
}

export async function examineWarehouse(context: Context, warehouse: Warehouse, repair?: boolean): Promise<Finding[]> {
  const { catalog, location: subject, state } = warehouse;
  const only = (problem: Finding["problem"], detail: string): Finding[] => [
    { catalog, subject, problem, detail, repaired: false },
  ];
  if (warehouse.movedTo) return only("movedWarehouse", warehouse.detail);
  if (state === "missing") return only("missingFiles", warehouse.detail);
  if (state === "unreachable") return only("unreadable", warehouse.detail);
  const scope = await inCatalog(context, catalog);
  const found = await orReason(async () => [
    ...(subject === scope.catalog.warehouse ? await unknownTables(scope) : []),
    ...(await examineStrayCopies(scope, subject, repair)),
  ]);
  return found instanceof Error ? only("unreadable", found.message) : found;
}
