import { and, eq, inArray, isNotNull, or } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "../../db/database.ts";
import { copySettings } from "../../db/schema/copies.ts";
import type { EngineRow } from "../../db/schema/engines.ts";
import { jobs } from "../../db/schema/jobs.ts";
import { maintenancePolicies } from "../../db/schema/maintenance.ts";
import { objects } from "../../db/schema/objects.ts";
import type { JobState } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";

const NAMED = 5;

const databases = alias(objects, "databases");
const catalogs = alias(objects, "catalog_objects");

function listed(names: readonly string[]): string {
  return names.map((name, at) => (at < NAMED ? name : "others")).join(", ");
}

async function tablesCopiedBy(db: Database, engine: EngineRow): Promise<string[]> {
  const rows = await db
    .select({ catalog: catalogs.name, database: databases.name, table: objects.name })
    .from(copySettings)
    .innerJoin(objects, eq(objects.id, copySettings.tableId))
    .innerJoin(databases, eq(databases.id, objects.parentId))
    .innerJoin(catalogs, eq(catalogs.id, objects.catalogId))
    .where(eq(copySettings.engineId, engine.id))
    .orderBy(catalogs.name, databases.name, objects.name)
    .limit(NAMED + 1);
  return rows.map(({ catalog, database, table }) => `${database}.${table} in catalog ${catalog}`);
}

/** A job that awaits another attempt counts as running until the engine has confirmed that the last one stopped. */
function countJobs(db: Database, engine: EngineRow, states: JobState[]): PromiseLike<number> {
  const hasRun = and(eq(jobs.state, "queued"), isNotNull(jobs.handle));
  return db.$count(jobs, and(eq(jobs.engineId, engine.id), or(inArray(jobs.state, states), hasRun)));
}

/** At another address its runs could be neither followed nor stopped. */
export async function refuseMoveWhileRunning(db: Database, engine: EngineRow): Promise<void> {
  const running = await countJobs(db, engine, ["running"]);
  if (running === 0) return;
  throw invalid(
    `Engine ${engine.name} cannot change its kind or url while it has running jobs (${running}). ` +
      "Wait for them, or cancel them.",
    { type: "ENGINE", name: engine.name },
  );
}

export async function refuseDeleteWhileUsed(db: Database, engine: EngineRow): Promise<void> {
  const resource = { type: "ENGINE", name: engine.name };
  const holders = await db
    .select({ kind: objects.kind, name: objects.name })
    .from(maintenancePolicies)
    .innerJoin(objects, eq(objects.id, maintenancePolicies.objectId))
    .where(eq(maintenancePolicies.engineId, engine.id))
    .orderBy(objects.kind, objects.name)
    .limit(NAMED + 1);
  if (holders.length > 0) {
    const named = listed(holders.map(({ kind, name }) => `${kind.toLowerCase()} ${name}`));
    throw invalid(
      `Engine ${engine.name} is used by the maintenance policy of ${named}. Remove each policy or give it ` +
        "another engine. That of a dropped object counts until it is purged from the trash.",
      resource,
    );
  }
  const copied = await tablesCopiedBy(db, engine);
  if (copied.length > 0) {
    throw invalid(
      `Engine ${engine.name} refreshes the protected copies of ${listed(copied)}. Turn those copies off or give them ` +
        "another engine. A dropped table counts until it is purged from the trash.",
      resource,
    );
  }
  const open = await countJobs(db, engine, ["queued", "running"]);
  if (open > 0) {
    throw invalid(
      `Engine ${engine.name} has jobs that have not ended (${open}). Wait for them, or cancel them.`,
      resource,
    );
  }
}
