import { readFileSync } from "node:fs";
import { drizzle } from "drizzle-orm/pglite";
import { emptyImage } from "../../scripts/database-image.ts";
import { migrate } from "../../src/runtime/database/migrate.ts";
import { type Engine, startEngine } from "./engine.ts";
import { createCatalog } from "./schedule.ts";

/** An in-memory database, ready for schedules. */
export async function startSimulation(): Promise<Engine> {
  const engine = await startEngine(readFileSync(await emptyImage()));
  await migrate(drizzle(engine.pglite));
  await createCatalog(engine);
  await engine.pglite.exec("set plan_cache_mode = force_generic_plan");
  return engine;
}
