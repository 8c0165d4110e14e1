import { restartServer } from "../backup.ts";
import { checkEverything } from "../ending.ts";
import type { Stage } from "../stage.ts";
import type { Trouble } from "../story.ts";

const LONGEST_LAG_MS = 5_000;

/** Call it as a heartbeat is written. The standby that then takes over has not heard that it was. */
function failOver({ world, database }: Stage): void {
  const [before] = database.rows<Record<string, string>>(
    "select heartbeat::text, heartbeat_token, next_heartbeat_token, heartbeat_due::text from server_state",
  );
  world.after(world.random.between(1, LONGEST_LAG_MS), () => {
    world.note("the database fails over");
    world.count("fault: failover");
    // A standby that has missed the start of the next heartbeat as well is rightly taken for a copy.
    database.rows(
      "update server_state set heartbeat = $1, heartbeat_token = $2, next_heartbeat_token = $3 where heartbeat_due = $4",
      ...Object.values(before ?? {}),
    );
    restartServer(database);
  });
}

/** The database's server restarts, or fails over. It stays the owner, with nobody's help. */
export const failovers: Trouble = async (clients, table) => {
  const { stage } = clients;
  const { world, storage, cluster, database } = stage;
  let mayFailOver = world.random.chance(0.7);
  await clients.prepare(table);
  storage.watchers.push((location) => {
    if (!mayFailOver || !location.includes("/heartbeat-")) return;
    mayFailOver = false;
    world.after(0, () => failOver(stage));
  });
  clients.stir(table);
  void cluster.sweep();
  await clients.work(table);
  world.note("the database restarts");
  world.count("fault: restart of the database");
  await world.sleep(1);
  restartServer(database);
  await clients.work(table);
  await clients.calm();
  await checkEverything(clients, table);
};
