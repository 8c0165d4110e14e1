import { Clients } from "./clients.ts";
import { checkEverything } from "./ending.ts";
import type { Table } from "./model.ts";
import type { Profile } from "./profiles.ts";
import type { Stage } from "./stage.ts";
import { watchForGaps } from "./visible-gaps.ts";

/** Plays a schedule from when its table exists to its last check. */
export type Trouble = (clients: Clients, table: Table) => Promise<void>;

const RETENTIONS_S = [10, 10, 60, 7 * 24 * 3_600];

const ordinaryFaults: Trouble = async (clients, table) => {
  await clients.prepare(table);
  clients.stir(table);
  await clients.work(table);
  await clients.calm();
  await checkEverything(clients, table);
};

/** One schedule: clients at work among faults, then calm, and then a look at everything. */
export async function play(stage: Stage, profile: Profile): Promise<void> {
  const { world, database, inspector } = stage;
  if (profile.trash) inspector.custody.retentionMs = world.random.pick(RETENTIONS_S) * 1_000;
  database.rows("update catalogs set trash_retention_seconds = $1", inspector.custody.retentionMs / 1_000);
  const isInUse = (root: string): boolean =>
    inspector.tables.some(
      ({ state, branches }) =>
        state === "live" && [...branches.values()].some((branch) => branch.root === root && branch.leaving === 0),
    );
  if (!profile.trouble && !profile.directWriter) watchForGaps(world, stage.storage, isInUse);
  const clients = new Clients(stage, profile);
  await (profile.trouble ?? ordinaryFaults)(clients, await clients.newTable());
}
