import { checkEverything } from "../ending.ts";
import type { Table } from "../model.ts";
import type { Trouble } from "../story.ts";

const OTHER_TABLES = 4;
const ROUNDS = 3;

/** Several tables commit at the same moments, and so share statements, and those statements' faults. */
export const crowd: Trouble = async (clients, table) => {
  const { world } = clients.stage;
  const tables: Table[] = [table];
  while (tables.length <= OTHER_TABLES) tables.push(await clients.newTable());
  await clients.prepare(table);
  clients.stir(table);
  for (let round = 0; round < ROUNDS; round++) {
    const racing = world.random.pick(tables);
    const commits = [...tables, racing].map(({ main }) => clients.newWriter().commit(main));
    await Promise.all([...commits, round > 0 && clients.operate(world.random.pick(tables), 1)]);
  }
  await clients.calm();
  await checkEverything(clients, world.random.pick(tables));
};
