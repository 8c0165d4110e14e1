import { ancestorKeys } from "../../storage/location.ts";
import { StorageError } from "../../storage/store.ts";
import type { CatalogScope } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { storeFor } from "../core/stores.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";
import { TAKE_OVER } from "../state/warehouses/ownership.ts";
import { isTable } from "./import-nesting.ts";

/** Why no table may be imported from this unmarked warehouse, if it lies in a table or in another's warehouse. */
export async function whatEncloses(
  scope: CatalogScope,
  warehouse: string,
  deployment: string,
): Promise<string | undefined> {
  const above = ancestorKeys(`${await storeFor(scope, warehouse).resolve(warehouse)}/`).map((key) => key.slice(0, -1));
  for (const place of [warehouse, ...above.filter((place) => place !== "file://").reverse()]) {
    const found = await orReason(() => Promise.all([isTable(scope, place), new WarehouseMarks(scope, place).owner()]));
    // The server's keys may end at the warehouse.
    if (found instanceof StorageError && place !== warehouse) return undefined;
    if (found instanceof Error) throw found;
    const [isInTable, owner] = found;
    if (isInTable) return `It lies within the table at ${place}. Move it out of there first.`;
    if (owner === deployment) return undefined;
    if (owner) {
      return (
        `It lies within ${place}, a warehouse of another deployment (${owner}). If that one keeps no table in ` +
        `${warehouse}, an administrator can run ${TAKE_OVER} with this location and --force.`
      );
    }
  }
  return undefined;
}
