import { checkEverything } from "../ending.ts";
import type { Trouble } from "../story.ts";

const PROMPTLY_MS = 500;

/** One table's storage crawls, and nothing else is wrong. */
export const stall: Trouble = async (clients, table) => {
  const { world, storage, cluster } = clients.stage;
  const bystander = await clients.newTable();
  const writer = clients.newWriter();
  storage.faultAt = (location) => (location.startsWith(table.root) ? "slow" : undefined);
  const stalled = Promise.all([clients.write(table, 1), clients.write(table, 1), clients.operate(table, 1)]);
  for (let done = 0; done < 4; done++) {
    await world.sleep(world.random.between(0, 8_000));
    void cluster.sweep();
    const began = world.now;
    const isPrompt = (await writer.commit(bystander.main)) && world.now - began <= PROMPTLY_MS;
    world.check(isPrompt, "isolation", `A commit to ${bystander.name} took ${world.now - began} ms, or failed.`);
  }
  await stalled;
  storage.faultAt = undefined;
  await clients.calm();
  await checkEverything(clients, table);
};
