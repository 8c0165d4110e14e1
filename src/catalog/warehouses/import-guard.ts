import { LRUCache } from "lru-cache";
import { perProcess } from "../../db/replica.ts";
import type { CatalogScope } from "../core/context.ts";
import type { TableDirectory } from "../state/warehouses/directories.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";
import { explainOwnership, inspectWarehouse, TAKE_OVER } from "../state/warehouses/ownership.ts";
import { whatEncloses } from "./import-enclosure.ts";

/** Says why a table that the database does not know must not be imported, if so. */
export type ImportGuard = (directory: Pick<TableDirectory, "id">) => string | undefined;

const NO_OBSTACLE: ImportGuard = () => undefined;

/** An imported table can be purged, so none is imported that may be another deployment's live one. */
export async function importGuard(scope: CatalogScope, warehouse: string): Promise<ImportGuard> {
  const ownership = await inspectWarehouse(scope, warehouse);
  if (ownership.state === "free") {
    const enclosure = await whatEncloses(scope, warehouse, ownership.deployment.id);
    return enclosure === undefined ? NO_OBSTACLE : () => enclosure;
  }
  if (ownership.state !== "owned") return () => explainOwnership(ownership);
  const guest = (await new WarehouseMarks(scope, warehouse).guests()).find((id) => id !== ownership.deployment.id);
  return ({ id }) =>
    guest && id
      ? `Another deployment (${guest}) keeps tables in ${warehouse}, and this may be one of them. If it is retired, ` +
        `an administrator can run ${TAKE_OVER} with that location and --force.`
      : undefined;
}

const foundFree = perProcess(() => new LRUCache<string, true>({ max: 1_000, ttl: 60_000 }));

/**
 * To find an unmarked warehouse free takes a listing of all its databases, and a dry run leaves it unmarked. So that
 * each call of a long dry run does not repeat that, the finding is kept for a minute, or until a mark appears.
 */
export async function dryRunGuard(scope: CatalogScope, warehouse: string): Promise<ImportGuard> {
  const [known, key] = [foundFree(scope.services), `${scope.catalog.id} ${warehouse}`];
  if (known.has(key) && !(await new WarehouseMarks(scope, warehouse).owner())) return NO_OBSTACLE;
  const guard = await importGuard(scope, warehouse);
  if (guard === NO_OBSTACLE) known.set(key, true);
  return guard;
}
