import { readFileSync } from "node:fs";
import { drizzle } from "drizzle-orm/pglite";
import { emptyImage } from "../../scripts/database-image.ts";
import { migrate } from "../../src/runtime/database/migrate.ts";
import { type Engine, startEngine } from "./engine.ts";
import { createCatalog, type Engines } from "./schedule.ts";

async function startDatabase(): Promise<Engine> {
  const engine = await startEngine(readFileSync(await emptyImage()));
  await migrate(drizzle(engine.pglite));
  await createCatalog(engine);
  await engine.pglite.exec("set plan_cache_mode = force_generic_plan");
  return engine;
}

/** In-memory databases, ready for schedules. */
export async function startSimulation(): Promise<Engines> {
  return [await startDatabase(), await startDatabase()];
}

export async function stopSimulation(engines: Engines): Promise<void> {
  for (const { pglite } of engines) await pglite.close();
}
