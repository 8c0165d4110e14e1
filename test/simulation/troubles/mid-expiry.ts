import { checkEverything } from "../ending.ts";
import { awaitRun } from "../maintenance/deeds.ts";
import { rollback } from "../operations.ts";
import type { Trouble } from "../story.ts";

const FROZEN_MS = 170_000;

/** An operator rolls back to one of the oldest snapshots, once an expiry has chosen what to delete. Its engine may die or freeze. */
export const rollbackMidExpiry: Trouble = async (clients, table) => {
  const { stage } = clients;
  const { world, storage, inspector, gateway, cluster } = stage;
  await clients.prepare(table);
  clients.stir(table);
  await awaitRun(clients, table, "expireSnapshots");
  while (gateway.isBusy && !world.counts["expiries planned"]) await world.sleep(20);
  const fate = world.random.pick(["runs", "dies", "dies", "freezes"]);
  if (fate === "freezes") {
    gateway.freeze(FROZEN_MS);
    await world.sleep(FROZEN_MS - 20_000);
  }
  if (fate === "dies") {
    const dataFiles = (): number => storage.under(`${table.root}/bucket-0`).length;
    for (const before = dataFiles(); gateway.isBusy && dataFiles() === before; ) await world.sleep(20);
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
