import type { Table } from "../model.ts";
import { OPERATIONS } from "../operations.ts";
import type { Stage } from "../stage.ts";
import type { Trouble } from "../story.ts";
import { LONGEST_OUTAGE_MS, workThrough } from "./outage.ts";

function someFiles({ world, storage }: Stage, table: Table): [what: string, locations: string[]] {
  const { random } = world;
  const branch = random.pick([...table.branches.values()]);
  const head = `${branch.root}/snapshot/snapshot-${branch.head?.id}`;
  return random.pick<[string, string[]]>([
    ["table", storage.under(table.root)],
    [branch === table.main ? "table" : "branch", storage.under(branch.root)],
    ["folder", storage.under(`${branch.root}/${random.pick(["snapshot", "schema"])}`)],
    ["head", storage.files.has(head) ? [head] : []],
  ]);
}

/** The files whose absence a server can notice, since its database names them. */
function recordedFiles({ inspector }: Stage, table: Table): string[] {
  const ofBranches = [...table.branches.values()].flatMap((branch) => [
    `${branch.root}/snapshot/snapshot-${branch.head?.id}`,
    `${branch.root}/schema/schema-${inspector.ids(branch, "schema").at(-1)}`,
  ]);
  return [...ofBranches, `${table.root}/.lakeward-change`];
}

/**
 * Some of a table's files vanish, and come back a few at a time, in any order.
 *
 * An older snapshot or a tag that is away looks like one that a client has deleted, and a change that copies or removes
 * whole folders passes over it. So where there are such changes, the recorded files come back last.
 */
export const missingFiles: Trouble = (clients, table) => {
  const { stage } = clients;
  const { world, storage, database } = stage;
  const { random } = world;
  const hasRewrites = clients.profile.mix.includes(OPERATIONS.forward);
  let last: string[] = [];
  let isAmidRewrite = false;

  const vanish = (): void => {
    isAmidRewrite = hasRewrites && database.rows("select from tables where intent_kind = 'change'").length > 0;
    const [what, locations] = isAmidRewrite ? ["table", storage.under(table.root)] : someFiles(stage, table);
    world.note(`a ${what} vanishes: ${locations.map((location) => location.slice(table.root.length))}`);
    world.count(`fault: a ${what} vanishes`);
    for (const location of locations) storage.hide(location);
    if (hasRewrites) last = recordedFiles(stage, table);
    // Before a table's first change, any schema shows that its directory is there.
    if (isAmidRewrite) last.push(...storage.under(`${table.root}/schema`));
  };
  const bringBack = async (locations: string[], batches: number, longestPause: number): Promise<void> => {
    for (let left = batches; left > 0; left--) {
      await world.sleep(random.between(1, longestPause));
      for (const location of locations) {
        if (random.chance(1 / left) && storage.missing.delete(location))
          world.note(`${location.slice(table.root.length)} returns`);
      }
    }
  };
  return workThrough(clients, table, vanish, async () => {
    const pause = random.pick([clients.pace, LONGEST_OUTAGE_MS / 4]);
    const first = [...storage.missing].filter((location) => !last.includes(location));
    await bringBack(first, random.between(1, 5), pause);
    if (hasRewrites) await bringBack(last, isAmidRewrite ? 1 : random.between(1, 3), pause);
  });
};
