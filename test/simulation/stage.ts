import type { Cluster } from "./cluster.ts";
import type { SimulatedDatabase } from "./database.ts";
import type { Faults } from "./faults.ts";
import type { Inspector } from "./inspector.ts";
import type { Gateway } from "./maintenance/gateway.ts";
import type { SimulatedStorage } from "./storage.ts";
import type { World } from "./world.ts";

/** What the clients of one schedule act on. */
export interface Stage {
  readonly world: World;
  readonly faults: Faults;
  readonly cluster: Cluster;
  readonly database: SimulatedDatabase;
  readonly storage: SimulatedStorage;
  readonly inspector: Inspector;
  readonly gateway: Gateway;
  /** For a second deployment. It holds a catalog of its own, and no table. */
  readonly spareDatabase: () => SimulatedDatabase;
}
