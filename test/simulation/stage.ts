import type { Cluster } from "./cluster.ts";
import type { SimulatedDatabase } from "./database.ts";
import type { Inspector } from "./inspector.ts";
import type { SimulatedStorage } from "./storage.ts";
import type { World } from "./world.ts";

/** What the clients of one schedule act on. */
export interface Stage {
  readonly world: World;
  readonly cluster: Cluster;
  readonly database: SimulatedDatabase;
  readonly storage: SimulatedStorage;
  readonly inspector: Inspector;
}
