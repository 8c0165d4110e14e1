import { warehouses } from "../../db/schema/catalogs.ts";
import type { ListWarehousesResponse, Warehouse } from "../../generated/types.ts";
import { forEachLimited } from "../../storage/concurrency.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope, Context } from "../core/context.ts";
import { orReason } from "../core/failures.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import type { Services } from "../core/services.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";
import { watchWarehouse } from "../state/warehouses/outage.ts";
import { explainOwnership } from "../state/warehouses/ownership.ts";
import { MoveNote } from "./move-note.ts";

export async function describeWarehouse(scope: CatalogScope, location: string): Promise<Warehouse> {
  const ownership = await watchWarehouse(scope, location);
  const { state, owner, deployment } = ownership;
  const isTheirs = owner !== undefined && owner !== deployment.id;
  const note = new MoveNote(scope, location);
  const movedTo = await note.destination();
  return {
    catalog: scope.catalog.name,
    location,
    state: state === "free" ? "unclaimed" : state,
    detail: movedTo ? note.explain(movedTo) : explainOwnership(ownership),
    movedTo,
    owner,
    ownerSeenAt: isTheirs ? (await new WarehouseMarks(scope, location).heartbeat(owner))?.time : undefined,
  };
}

/** Every registered warehouse, by catalog and location. One whose storage fails is `unreachable`. */
export async function surveyWarehouses(services: Services): Promise<Warehouse[]> {
  const found: Warehouse[] = [];
  await forEachLimited(await services.db.select().from(warehouses), async ({ catalogId, location }) => {
    const catalog = await orReason(() => catalogWithId(services, catalogId));
    // It has just been dropped.
    if (catalog instanceof Error) return;
    const result = await orReason(() => describeWarehouse({ services, catalog }, location));
    const failed = result instanceof Error;
    found.push(failed ? { catalog: catalog.name, location, state: "unreachable", detail: result.message } : result);
  });
  return found.sort((a, b) => a.catalog.localeCompare(b.catalog) || a.location.localeCompare(b.location));
}

export async function listWarehouses(context: Context): Promise<ListWarehousesResponse> {
  demandAdmin(context);
  const found = await surveyWarehouses(context.services);
  return { deployment: (await currentDeployment(context.services)).id, warehouses: found };
}
