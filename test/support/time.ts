import { sql } from "drizzle-orm";
import { maintainWarehouses } from "../../src/catalog/warehouses/heartbeat.ts";
import { objects } from "../../src/db/schema/objects.ts";
import { serverState } from "../../src/db/schema/server.ts";
import { drops, tables } from "../../src/db/schema/tables.ts";

// What runs on the database's clock is aged by moving its deadlines back.

export async function ageTrash({ services }, milliseconds = 8 * 24 * 3_600_000) {
  await services.db.update(objects).set({ purgeAt: sql`${objects.purgeAt} - ${milliseconds}` });
}

export async function endLeases({ services }) {
  await services.db.update(tables).set({ leaseUntil: sql`${tables.leaseUntil} - 60000` });
  await services.db.update(drops).set({ writingUntil: 0 });
}

export async function heartbeats({ services }, count = 1) {
  await maintainWarehouses(services);
  for (let done = 0; done < count; done++) {
    await services.db.update(serverState).set({ heartbeatDue: 0 });
    await maintainWarehouses(services);
  }
}
