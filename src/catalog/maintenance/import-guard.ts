import type { CatalogScope } from "../core/context.ts";
import type { TableDirectory } from "../state/warehouses/directories.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";
import { explainOwnership, inspectWarehouse, TAKE_OVER } from "../state/warehouses/ownership.ts";

/** Says why a table that the database does not know must not be imported, if so. */
export type ImportGuard = (directory: Pick<TableDirectory, "id">) => string | undefined;

/** An imported table can be purged, so none is imported that may be another deployment's live one. */
export async function importGuard(scope: CatalogScope, warehouse: string): Promise<ImportGuard> {
  const ownership = await inspectWarehouse(scope, warehouse);
  if (ownership.state === "free") return () => undefined;
  if (ownership.state !== "owned") return () => explainOwnership(ownership);
  const guest = (await new WarehouseMarks(scope, warehouse).guests()).find((id) => id !== ownership.deployment.id);
  return ({ id }) =>
    guest && id
      ? `Another deployment (${guest}) keeps tables in ${warehouse}, and this may be one of them. If it is retired, ` +
        `an administrator can run ${TAKE_OVER} with that location and --force.`
      : undefined;
}
