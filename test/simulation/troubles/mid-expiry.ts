import { checkEverything } from "../ending.ts";
import { awaitRun } from "../maintenance/deeds.ts";
import { rollback } from "../operations.ts";
import type { Trouble } from "../story.ts";

/** An operator rolls back to one of the oldest snapshots, once an expiry has deleted a file, or has then died. */
export const rollbackMidExpiry: Trouble = async (clients, table) => {
  const { stage } = clients;
  const { world, storage, inspector, gateway, cluster } = stage;
  await clients.prepare(table);
  clients.stir(table);
  await awaitRun(clients, table, "expireSnapshots");
  const dataFiles = (): number => storage.under(`${table.root}/bucket-0`).length;
  for (const before = dataFiles(); gateway.isBusy && dataFiles() === before; ) await world.sleep(20);
  if (world.random.chance(0.5)) {
    gateway.crash();
    void cluster.sweep();
    await world.sleep(world.random.between(0, 5_000));
  }
  const snapshotId = world.random.pick(inspector.ids(table.main).slice(0, 3));
  await clients.send(rollback(stage, table.main, { type: "snapshot", snapshotId }));
  await clients.write(table, 1);
  await clients.calm();
  await checkEverything(clients, table);
};
