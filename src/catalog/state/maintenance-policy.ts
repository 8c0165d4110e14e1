import { inArray } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { maintenancePolicies } from "../../db/schema/maintenance.ts";
import type { MaintenanceWindow, Task } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import { objectOf, type Target } from "../core/objects/guard.ts";

export const DEFAULT_ORPHAN_DAYS = 3;

type PolicyRow = typeof maintenancePolicies.$inferSelect;

export interface Policy extends Omit<PolicyRow, "tasks" | "window"> {
  readonly tasks: Task[];
  readonly window: MaintenanceWindow | undefined;
}

export function toPolicy(row: PolicyRow): Policy {
  const window = row.window === null ? undefined : parseStored<MaintenanceWindow>(row.window);
  return { ...row, tasks: parseStored<Task[]>(row.tasks), window };
}

/** The maintenance policy that applies to a table, a database or a catalog: its own, or the nearest above it. */
export async function policyFor(db: Database, target: Target): Promise<Policy | undefined> {
  const { id, parentId, catalogId } = objectOf(target);
  const nearestFirst = [id, parentId ?? id, catalogId];
  const rows = await db.select().from(maintenancePolicies).where(inArray(maintenancePolicies.objectId, nearestFirst));
  const [nearest] = nearestFirst.flatMap((objectId) => rows.filter((row) => row.objectId === objectId));
  return nearest && toPolicy(nearest);
}

/** What the clocks of a time zone show, as `HH:MM`. Throws a `RangeError` for an unknown zone. */
export function timeOfDay(now: number, timeZone = "UTC"): string {
  return new Date(now).toLocaleTimeString("en-GB", { timeZone, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

/** From its start until just before its end, by the zone's clocks. Without a window it is always time. */
export function isInWindow(window: MaintenanceWindow | undefined, now: number): boolean {
  if (!window) return true;
  const { start, end, timeZone } = window;
  const time = timeOfDay(now, timeZone);
  return start < end ? start <= time && time < end : start <= time || time < end;
}
