import { and, eq, inArray, isNull, not, notInArray, type SQL, sql } from "drizzle-orm";
import { databaseNow } from "../../../db/columns.ts";
import type { Database } from "../../../db/database.ts";
import { warehouses } from "../../../db/schema/catalogs.ts";
import { serverState } from "../../../db/schema/server.ts";
import { drops, tables } from "../../../db/schema/tables.ts";
import { webhooks } from "../../../db/schema/webhooks.ts";
import { THIS_DATABASE } from "../../../db/this-database.ts";
import { audit, serverEntry } from "../../core/audit.ts";
import type { Services } from "../../core/services.ts";
import type { Heartbeat } from "./marks.ts";
import { WAREHOUSE_OF_TABLE } from "./registry.ts";

// A deployment is one database and the replicas that use it. They share an id, which a restart or a failover keeps. A
// database that turns out to be a copy takes a new id, and so owns nothing.

export interface Deployment {
  readonly id: string;
  /** The last one that was written, timed now. */
  readonly heartbeat: Heartbeat;
  readonly nextToken: string;
}

export interface Copy {
  /** For the log. */
  readonly evidence: string;
  /** A condition on `server_state` that is true until some replica has acted on the evidence. */
  readonly while: SQL;
  readonly id?: string;
  /** Warehouses that were copied along with the database, and stay its own. */
  readonly keeps?: readonly string[];
}

/**
 * Takes a new id, and cancels the drop marks that were still to be written: the original may have restored those tables
 * since. Its webhooks stop, or a restore drill would start production's jobs.
 */
export async function becomeCopy(services: Services, tx: Database, copy: Copy): Promise<void> {
  const { evidence, id = services.newId(), keeps = [] } = copy;
  const renamed = await tx
    .update(serverState)
    .set({ deployment: id, checkedIn: THIS_DATABASE })
    .where(copy.while)
    .returning({ id: serverState.deployment });
  if (renamed.length === 0) return;

  await tx
    .update(warehouses)
    .set({ mark: sql`case when ${warehouses.mark} in ('ours', 'theirs') then 'theirs' else 'unclaimed' end` })
    .where(notInArray(warehouses.location, [...keeps]));
  const shared = tx
    .select({ id: tables.id })
    .from(tables)
    .where(notInArray(WAREHOUSE_OF_TABLE, [...keeps]));
  await tx
    .update(drops)
    .set({ mark: "expected" })
    .where(and(eq(drops.mark, "due"), inArray(drops.tableId, shared)));
  await tx.update(webhooks).set({ stopped: "copied", holder: null, busyUntil: 0 }).where(isNull(webhooks.stopped));
  await audit(tx, serverEntry({ services }, "recognizeCopy", { type: "SERVER", name: id }, { evidence }));
  services.log.warn({ deployment: id, evidence }, "the database is a restored or copied one");
}

export async function currentDeployment(services: Services): Promise<Deployment> {
  const isOriginal = eq(serverState.checkedIn, THIS_DATABASE);
  const [row] = await services.db
    .select({
      id: serverState.deployment,
      heartbeat: { count: serverState.heartbeat, token: serverState.heartbeatToken, time: databaseNow },
      nextToken: serverState.nextHeartbeatToken,
      isOriginal: sql<boolean>`${isOriginal}`,
    })
    .from(serverState);
  if (!row) throw new Error("The database has not been initialised. Run `lakeward migrate`.");
  if (row.isOriginal) return row;
  const copy = { evidence: "It was loaded from a backup or a dump.", while: not(isOriginal) };
  await services.db.transaction((tx) => becomeCopy(services, tx, copy));
  return currentDeployment(services);
}

/**
 * Whether another copy of this database has written heartbeats since the two parted. A heartbeat is written before it
 * is counted, so the next one is known too, and a failover that loses the counting does no harm. An older one only
 * shows storage to be behind.
 */
export function isOvertaken({ heartbeat, nextToken }: Deployment, found: Heartbeat): boolean {
  return found.count >= heartbeat.count && found.token !== heartbeat.token && found.token !== nextToken;
}
