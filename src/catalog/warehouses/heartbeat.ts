import { and, eq, lte, type SQL, sql } from "drizzle-orm";
import { databaseNow } from "../../db/columns.ts";
import { warehouses } from "../../db/schema/catalogs.ts";
import { serverState } from "../../db/schema/server.ts";
import { catalogWithId } from "../core/catalog-settings.ts";
import type { CatalogScope } from "../core/context.ts";
import { attemptEach } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { currentDeployment } from "../state/warehouses/deployment.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";
import { watchWarehouse } from "../state/warehouses/outage.ts";
import { inspectWarehouse } from "../state/warehouses/ownership.ts";
import { forgetUnused } from "../state/warehouses/registry.ts";

// A physical copy of a database is the same in every byte. So the running deployment writes a random token to each
// warehouse now and then: two heartbeats later, the warehouse holds one that the copy does not know.

/** A failover may lose this much of the database's tail, and still be the same deployment. */
export const HEARTBEAT_MS = 20_000;
/** A database server that has just started may be a clone, and lets the original get two heartbeats ahead. */
const PAUSE_AFTER_START_MS = 90_000;
/** An owner that has been silent for longer has stopped. */
export const SILENCE_MS = PAUSE_AFTER_START_MS + 2 * HEARTBEAT_MS;

const SERVER_START = sql<string>`extract(epoch from pg_postmaster_start_time())::text`;

async function forEachWarehouse(
  services: Services,
  what: string,
  where: SQL | undefined,
  work: (scope: CatalogScope, location: string) => Promise<unknown>,
): Promise<void> {
  const rows = await services.db.select().from(warehouses).where(where).orderBy(warehouses.location);
  await attemptEach(services, what, rows, async ({ catalogId, location }) => {
    await work({ services, catalog: await catalogWithId(services, catalogId) }, location);
  });
}

/** Marks the warehouses that are new, or that an earlier release left without marks. */
export function claimWarehouses(services: Services, only?: string): Promise<void> {
  const due = and(eq(warehouses.mark, "due"), only === undefined ? undefined : eq(warehouses.location, only));
  return forEachWarehouse(services, "claim a warehouse", due, inspectWarehouse);
}

async function beat(services: Services): Promise<void> {
  const { id, heartbeat, nextToken: token } = await currentDeployment(services);
  const next = { ...heartbeat, count: heartbeat.count + 1, token };
  let written = false;
  await forEachWarehouse(services, "write a heartbeat", undefined, async (scope, location) => {
    const { state, deployment } = await watchWarehouse(scope, location);
    if (state !== "owned" || deployment.id !== id || deployment.nextToken !== token) return;
    await new WarehouseMarks(scope, location).writeHeartbeat(id, next);
    written = true;
  });
  // Raising the count while storage is missing would let an old copy catch up with the original's count.
  if (!written) return;
  await services.db
    .update(serverState)
    .set({ heartbeat: next.count, heartbeatToken: token, nextHeartbeatToken: services.newId() })
    .where(and(eq(serverState.deployment, id), eq(serverState.nextHeartbeatToken, token)));
}

/** True for the one replica that finds `where` to hold. */
async function schedule({ db }: Services, where: SQL, milliseconds: number): Promise<boolean> {
  const values = { heartbeatServer: SERVER_START, heartbeatDue: sql`${databaseNow} + ${milliseconds}::int` };
  return (await db.update(serverState).set(values).where(where).returning({ only: serverState.only })).length > 0;
}

/** For the sweep: claims new warehouses, and writes a heartbeat to each when one is due. */
export async function maintainWarehouses(services: Services): Promise<void> {
  await claimWarehouses(services);
  // The embedded database has no clones to wait for. It writes two heartbeats at once, so every earlier copy of its
  // files is at once recognisable as one.
  const embedded = services.dataFiles !== undefined;
  const restarted = sql`${serverState.heartbeatServer} is distinct from ${SERVER_START}`;
  if (await schedule(services, restarted, embedded ? 0 : PAUSE_AFTER_START_MS)) {
    if (embedded) await beat(services);
  }
  if (!(await schedule(services, lte(serverState.heartbeatDue, databaseNow), HEARTBEAT_MS))) return;
  await forgetUnused(services.db);
  await beat(services);
}
