import { and, eq, isNotNull } from "drizzle-orm";
import { objects } from "../db/schema/objects.ts";
import { tables } from "../db/schema/tables.ts";
import type { Warehouse } from "../generated/types.ts";
import { abandoned } from "./changes/lease.ts";
import type { Services } from "./core/services.ts";
import { surveyWarehouses } from "./warehouses/survey.ts";

/** Background work that is still owed, across all catalogs. */
export interface Backlog {
  /** Tables with a change that was begun and whose time has run out. */
  readonly overdueChanges: number;
  readonly purgesUnderWay: number;
  readonly purgesBlocked: number;
  readonly warehouseStates: readonly Warehouse["state"][];
}

export async function measureBacklog(services: Services): Promise<Backlog> {
  const { db } = services;
  return {
    overdueChanges: await db.$count(tables, abandoned),
    purgesUnderWay: await db.$count(objects, and(isNotNull(objects.droppedAt), eq(objects.purging, true))),
    purgesBlocked: await db.$count(objects, and(isNotNull(objects.droppedAt), isNotNull(objects.purgeBlocker))),
    warehouseStates: (await surveyWarehouses(services)).map(({ state }) => state),
  };
}
