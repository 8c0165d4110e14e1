import type { Clients } from "../clients.ts";
import { checkEverything } from "../ending.ts";
import type { Table } from "../model.ts";
import type { Stage } from "../stage.ts";
import type { Trouble } from "../story.ts";

export const LONGEST_OUTAGE_MS = 40_000;

/**
 * Calls `begin` at an instant at which no request is between its last look at storage and its one write, which no
 * server could guard: when no step is under way, or between two steps of a longer change or of a purge.
 */
function beginOutage({ world, faults, database, storage }: Stage, within: number, begin: () => void): Promise<void> {
  const { random } = world;
  const isLong = `select from tables join objects using (id)
    where starts_with($1, location)
    and (purging or intent_kind = 'change' and json_array_length(intent::json -> 'steps') > 1)`;
  return new Promise((resolve) => {
    let hasBegun = false;
    const start = (when: string): void => {
      if (hasBegun) return;
      hasBegun = true;
      world.count(`outages that began ${when}`);
      begin();
      resolve();
    };
    const whenIdle = (): void =>
      faults.underWay > 0 ? world.after(random.duration(1_000), whenIdle) : start("at rest");
    const isEager = random.chance(0.5);
    world.after(isEager ? 4 * within : random.pick([0, random.between(0, within)]), whenIdle);
    storage.watchers.push((location) => {
      if (hasBegun || !isEager || location.includes("/.lakeward") || !random.chance(0.4)) return;
      // The only step under way must be the one that follows this write.
      if (faults.underWay > 0) return;
      world.after(
        0,
        () => faults.underWay === 1 && database.rows(isLong, location).length > 0 && start("amid a change"),
      );
    });
  });
}

/** An outage that came and went between two checks of a running change would be as invisible as that one. */
async function untilIdle({ world, faults }: Stage): Promise<void> {
  while (faults.underWay > 0) await world.sleep(world.random.duration(1_000));
}

/** Clients work before the outage, all through it, and after it. */
export async function workThrough(
  clients: Clients,
  table: Table,
  begin: () => void,
  end: () => Promise<void>,
): Promise<void> {
  const { stage } = clients;
  const { random } = stage.world;
  await clients.prepare(table);
  if (random.chance(0.5)) await clients.write(table, 2);
  // A first commit has no head to look for. This one's writer thinks for long enough to meet the outage.
  const empty = random.chance(0.5) ? await clients.newTable() : undefined;
  const within = 200 + 2 * clients.pace;
  clients.stir(table);
  const outage = async (): Promise<void> => {
    const awaitsDrop = clients.profile.trash && random.chance(0.6);
    for (let looks = awaitsDrop ? 100 : 0; looks > 0 && table.state === "live"; looks--)
      await stage.world.sleep(Math.ceil(within / 50));
    await beginOutage(stage, awaitsDrop ? 20 : within, begin);
    await untilIdle(stage);
    await Promise.all([
      end(),
      clients.work(table),
      random.chance(0.4) && clients.newTable(),
      random.chance(0.3) && clients.send({ operation: "runDoctor", body: { repair: true }, label: "--repair" }),
    ]);
  };
  await Promise.all([clients.work(table), outage(), empty && clients.newWriter().commit(empty.main, 4 * within)]);
  await clients.calm();
  await checkEverything(clients, table);
}

/** The warehouse is an empty mount point for a while. */
export const emptyMount: Trouble = (clients, table) => {
  const { world, storage } = clients.stage;
  const unmount = (): void => {
    world.note("the warehouse is unmounted");
    world.count("fault: empty mount");
    storage.mountPoint = new Map();
    // A bare mount point may well be short of room.
    storage.faultAt = (_, changes) => (changes && world.random.chance(0.25) ? "refused" : undefined);
  };
  return workThrough(clients, table, unmount, async () => {
    await world.sleep(
      world.random.pick([world.random.duration(LONGEST_OUTAGE_MS), world.random.between(1, LONGEST_OUTAGE_MS)]),
    );
    world.note("the warehouse is mounted");
    storage.mountPoint = undefined;
    storage.faultAt = undefined;
  });
};
