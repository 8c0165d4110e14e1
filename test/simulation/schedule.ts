import { drizzle } from "drizzle-orm/pglite";
import { initialize } from "../../src/catalog/initialize.ts";
import { checkIn, TABLES } from "./backup.ts";
import { Cluster } from "./cluster.ts";
import { SimulatedDatabase } from "./database.ts";
import type { Engine } from "./engine.ts";
import { Faults } from "./faults.ts";
import { Inspector } from "./inspector.ts";
import { Gateway } from "./maintenance/gateway.ts";
import { followEntry } from "./own-changes.ts";
import { profileOf } from "./profiles.ts";
import { servicesOf } from "./services.ts";
import type { Stage } from "./stage.ts";
import { SimulatedStorage } from "./storage.ts";
import { play } from "./story.ts";
import { type Violation, World } from "./world.ts";

/** The databases of the first deployment and of a second one. */
export type Engines = readonly [Engine, Engine];

export interface Outcome {
  readonly violation: Violation | undefined;
  readonly trace: readonly string[];
  readonly counts: Readonly<Record<string, number>>;
}

const USES_PER_VACUUM = 20;
const uses = new WeakMap<Engine, number>();

/** Gives a migrated database its catalog, which all schedules share. */
export function createCatalog({ pglite }: Engine): Promise<void> {
  return initialize(servicesOf(new World(-1), drizzle(pglite)));
}

/** Makes it the database of a new deployment, whose server has been up for long enough to write heartbeats. */
function freshDatabase(world: World, engine: Engine, faults: Faults): SimulatedDatabase {
  const database = new SimulatedDatabase(world, engine, faults);
  database.rows("delete from objects where kind = 'TABLE'");
  for (const table of ["audit_entries", "event_cursors", "maintenance_policies", "engines", "webhooks"])
    database.rows(`delete from ${table}`);
  database.rows("update warehouses set mark = 'due', taken_over = false");
  // Postgres would draw these ids from its own chance.
  database.rows(
    `update server_state set deployment = $1, heartbeat_token = $2, next_heartbeat_token = $3, heartbeat = 0,
     heartbeat_due = 0, heartbeat_server = extract(epoch from pg_postmaster_start_time())::text`,
    ...Array.from({ length: 3 }, () => world.random.uuid()),
  );
  checkIn(database);
  const count = (uses.get(engine) ?? 0) + 1;
  uses.set(engine, count);
  if (count % USES_PER_VACUUM === 0) {
    database.rows(`vacuum ${TABLES.join()}`);
    database.rows("checkpoint");
  }
  return database;
}

/** The same seed gives the same trace, whatever has run before. */
export async function runSchedule([first, second]: Engines, seed: number): Promise<Outcome> {
  const world = new World(seed);
  const profile = profileOf(seed);
  const faults = new Faults(world);
  const database = freshDatabase(world, first, faults);
  const storage = new SimulatedStorage(world, faults, profile);
  const inspector = new Inspector(world, database, storage);
  const gateway: Gateway = new Gateway(() => stage);
  const { wrongClocks, maintenance, isOnlyClient } = profile;
  const size = isOnlyClient ? 1 : world.random.between(1, 3);
  const setup = { size, wrongClocks, isOnlyClient, gateway: maintenance ? gateway : undefined };
  const cluster = new Cluster(world, faults, database, storage, setup);
  const databases = [database];
  const spareDatabase = (): SimulatedDatabase => (databases[1] ??= freshDatabase(world, second, faults));
  const stage: Stage = { world, faults, cluster, database, storage, inspector, gateway, spareDatabase };
  database.readers.push((entry) => followEntry(stage, entry));

  const open = (): SimulatedDatabase[] => databases.filter(({ inTransaction }) => inTransaction);
  const realFetch = globalThis.fetch;
  await world.run(play(stage, profile), () =>
    world.check(open().length === 0, "short transactions", "A transaction waits for storage or a timer."),
  );
  globalThis.fetch = realFetch;
  for (const each of open()) each.rows("rollback");
  return world;
}
