import { checkEverything } from "../ending.ts";
import { takeName } from "../maintenance/deeds.ts";
import type { Trouble } from "../story.ts";

/** After a round of work, the table may lose its name to another while a job runs on it. */
export const nameTaken: Trouble = async (clients, table) => {
  await clients.prepare(table);
  clients.stir(table);
  await clients.work(table);
  await clients.calm();
  if (table.state === "live" && clients.stage.world.random.chance(0.3)) {
    clients.stir(table);
    await takeName(clients, table);
    await clients.calm();
  }
  await checkEverything(clients, table);
};
