import { HEARTBEAT_MS } from "../../../src/catalog/warehouses/heartbeat.ts";
import { type Backup, backUpDuring, heartbeats, load } from "../backup.ts";
import type { Call } from "../calls.ts";
import type { Clients } from "../clients.ts";
import { Cluster } from "../cluster.ts";
import { checkEverything, sweepUp } from "../ending.ts";
import { createTable, dropTable, purgeTable } from "../lifecycle.ts";
import { Table } from "../model.ts";
import { OPERATIONS } from "../operations.ts";
import { WAREHOUSE } from "../services.ts";
import type { Stage } from "../stage.ts";
import type { Trouble } from "../story.ts";

const IMPORT: Call = { operation: "importWarehouse", body: { warehouse: WAREHOUSE }, label: WAREHOUSE };
const DOCTOR: Call = { operation: "runDoctor", body: { repair: true, acceptLoss: true }, label: "--accept-loss" };
const { rollBack, forward, dropBranch, renameBranch, rollBackSchema } = OPERATIONS;

/** The model follows the owner. Of the guest it watches only what reaches storage, and what it claims to own. */
function startGuest(stage: Stage, table: Table): Cluster {
  const { world, faults, storage } = stage;
  const database = stage.spareDatabase();
  database.readers.push(({ operation, resource }) => {
    world.count(`applied by a guest: ${operation}`);
    const isOwners = operation === "importWarehouse" || operation === "purgeFromTrash";
    world.check(!isOwners, "only the owner", `A guest recorded ${operation} of ${resource}.`);
  });
  storage.watchers.push((location, text, by) => {
    const attempt = table.attempts.find((candidate) => candidate.text === text);
    if (!by.isGuest || !attempt || !location.includes("/snapshot/")) return;
    attempt.state = "landed";
    table.isWrittenSinceDrop = table.state !== "live";
    attempt.branch.unadopted.push(attempt);
  });
  return new Cluster(world, faults, database, storage, {
    size: 1,
    isGuest: true,
    gateway: stage.cluster.setup.gateway,
  });
}

async function meddle(clients: Clients, table: Table, guest: Cluster): Promise<void> {
  const { stage } = clients;
  const { random } = stage.world;
  const send = (call: Call): Promise<unknown> => guest.send({ ...call, watch: undefined });
  const writer = clients.newWriter();
  const deeds = [
    // A sweep never ends if its replica crashes.
    () => Promise.race([guest.sweep(), stage.world.sleep(HEARTBEAT_MS)]),
    () => send(DOCTOR),
    () => send(IMPORT),
    () => send(dropTable(stage, table)).then(() => send(purgeTable(stage, table))),
    // The owner must leave the guest's tables alone too.
    () =>
      Promise.all([
        send(createTable(stage, new Table("visitor", false))),
        clients.pause().then(() => clients.send(IMPORT)),
      ]),
  ];
  for (let left = random.between(3, 6); left > 0; left--) {
    await clients.pause();
    const branch = clients.someBranch(table);
    const rewrites = [rollBack, forward, dropBranch, renameBranch, rollBackSchema].flatMap(
      (operation) => operation(stage, branch, `g${left}`) ?? [],
    );
    // Nothing orders a guest's commits against the owner's rollbacks, so it commits where there are none.
    if (clients.profile.directWriter && random.chance(0.6)) await writer.commitThrough(guest, table.main);
    else await (rewrites.length > 0 && random.chance(0.4) ? send(random.pick(rewrites)) : random.pick(deeds)());
  }
}

/** Until then nothing can tell a physical clone from the original. */
async function twoHeartbeatsAfter({ world, database, cluster }: Stage, backup: Backup): Promise<void> {
  for (let sweeps = 0; sweeps < 4 && heartbeats(database) < backup.heartbeats + 2; sweeps++) {
    await cluster.sweep();
    await world.sleep(HEARTBEAT_MS);
  }
}

/** A second deployment runs on the same storage: a restore drill, a physical clone, or an unrelated database. */
export const secondDeployment: Trouble = async (clients, table) => {
  const { stage } = clients;
  const { world } = stage;
  const origin = world.random.pick(["logical", "logical", "physical", "physical", "unrelated"] as const);
  world.count(`fault: second deployment, ${origin}`);
  await clients.prepare(table);
  clients.stir(table);
  let work = clients.work(table);
  const backup = await backUpDuring(stage, table, work);
  if (origin !== "unrelated") load(stage.spareDatabase(), backup, origin);
  const guest = startGuest(stage, table);

  const inheritsCommit = origin !== "unrelated" && backup.holdsCommit;
  if (origin === "physical" || inheritsCommit) {
    await work;
    await clients.calm();
    if (origin === "physical") await twoHeartbeatsAfter(stage, backup);
    // Finishing that commit makes it one of the guest's, so no rollback may race it either.
    if (inheritsCommit) {
      await sweepUp(stage);
      await sweepUp({ world, cluster: guest, database: stage.spareDatabase() });
    }
    clients.stir(table);
    work = clients.work(table);
  }
  await Promise.all([work, meddle(clients, table, guest)]);
  await clients.calm();
  await guest.sweep();
  await checkEverything(clients, table);
};
