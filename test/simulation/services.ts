import { createServices, type Services } from "../../src/catalog/core/services.ts";
import type { Database } from "../../src/db/database.ts";
import type { Logger } from "../../src/db/replica.ts";
import type { EngineDriver } from "../../src/engines/driver.ts";
import type { Store } from "../../src/storage/store.ts";
import { readManifest } from "./snapshots.ts";
import type { World } from "./world.ts";

export const ADMIN_TOKEN = "admin-token-for-the-simulation";
export const WAREHOUSE = "file:///warehouse";

export function servicesOf(world: World, db: Database, disk?: Store, skew = 0, flink?: EngineDriver): Services {
  const logged: Logger["warn"] = ({ error, stack }, message) => {
    world.note(`log: ${message}${error ? `: ${error}` : ""}`);
    if (!error) world.count(message);
    world.check(!/^(Type|Range|Reference|Syntax)Error/.test(String(stack)), "no defect", String(stack));
  };
  const services = createServices({
    db,
    disk,
    log: { debug() {}, info() {}, warn: logged, error: logged },
    now: () => world.now + skew,
    sleep: (milliseconds) => world.sleep(milliseconds),
    newId: () => world.random.uuid(),
    defer: (task) => world.after(0, task),
    adminToken: ADMIN_TOKEN,
    warehouse: WAREHOUSE,
    readAvro: readManifest,
    engineDrivers: flink && { flink },
  });
  // Web Crypto answers from another thread, at a moment that no seed decides.
  return { ...services, secrets: { ...services.secrets, open: async (sealed) => sealed } };
}
