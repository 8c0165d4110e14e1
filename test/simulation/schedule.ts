import { drizzle } from "drizzle-orm/pglite";
import { initialize } from "../../src/catalog/initialize.ts";
import { Cluster, servicesOf } from "./cluster.ts";
import { SimulatedDatabase } from "./database.ts";
import type { Engine } from "./engine.ts";
import { Faults } from "./faults.ts";
import { Inspector } from "./inspector.ts";
import { profileOf } from "./profiles.ts";
import { SimulatedStorage } from "./storage.ts";
import { play } from "./story.ts";
import { type Violation, World } from "./world.ts";

export interface Outcome {
  readonly violation: Violation | undefined;
  readonly trace: readonly string[];
  readonly counts: Readonly<Record<string, number>>;
}

const SCHEDULES_PER_VACUUM = 20;
let schedulesRun = 0;

/** Gives a migrated database its catalog, which all schedules share. */
export function createCatalog({ pglite }: Engine): Promise<void> {
  return initialize(servicesOf(new World(-1), drizzle(pglite)));
}

/** The same seed gives the same trace, whatever has run before. */
export async function runSchedule(engine: Engine, seed: number): Promise<Outcome> {
  const world = new World(seed);
  const faults = new Faults(world);
  const database = new SimulatedDatabase(world, engine, faults);
  const storage = new SimulatedStorage(world, faults);
  const inspector = new Inspector(world, database, storage);
  const cluster = new Cluster(world, faults, database, storage, world.random.between(1, 3));

  await world.run(play({ world, cluster, database, storage, inspector }, faults, profileOf(seed)), () =>
    world.check(!database.inTransaction, "short transactions", "A transaction waits for storage or a timer."),
  );

  if (database.inTransaction) database.rows("rollback");
  database.rows("delete from objects where kind = 'TABLE'");
  database.rows("delete from audit_entries");
  if (++schedulesRun % SCHEDULES_PER_VACUUM === 0) {
    database.rows("vacuum objects, locations, tables, branches, receipts, partitions, audit_entries");
    database.rows("checkpoint");
  }
  return world;
}
