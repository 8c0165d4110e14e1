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
  // Postgres would draw these ids from its own chance.
  const ids = Array.from({ length: 3 }, () => world.random.uuid());
  database.rows("update warehouses set mark = 'due', taken_over = false");
  database.rows(
    `update server_state set deployment = $1, heartbeat_token = $2, next_heartbeat_token = $3, heartbeat = 0,
     heartbeat_due = 0, heartbeat_server = extract(epoch from pg_postmaster_start_time())::text`,
    ...ids,
  );
  const cluster = new Cluster(world, faults, database, storage, world.random.between(1, 3));
  cluster.readers.push((entry) => inspector.deletions.explain(entry));

  await world.run(play({ world, cluster, database, storage, inspector }, faults, profileOf(seed)), () =>
    world.check(!database.inTransaction, "short transactions", "A transaction waits for storage or a timer."),
  );

  if (database.inTransaction) database.rows("rollback");
  database.rows("delete from objects where kind = 'TABLE'");
  database.rows("delete from audit_entries");
  if (++schedulesRun % SCHEDULES_PER_VACUUM === 0) {
    database.rows(
      "vacuum server_state, warehouses, drops, objects, locations, tables, branches, receipts, partitions, audit_entries",
    );
    database.rows("checkpoint");
  }
  return world;
}
