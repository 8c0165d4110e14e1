import { type Backup, backUpDuring, heartbeats, load } from "../backup.ts";
import type { Clients } from "../clients.ts";
import { checkAtRest, checkEverything, checkOwnership, sweepUp } from "../ending.ts";
import { dropTable, purgeTable, restoreTable } from "../lifecycle.ts";
import type { Table } from "../model.ts";
import type { Stage } from "../stage.ts";
import type { Trouble } from "../story.ts";

function isInTrash({ database }: Stage, table: Table): boolean {
  return database.rows("select from objects where id = $1 and dropped_at is not null", table.id).length > 0;
}

/** The model goes on saying what is true of the files. Only what it expects the database to know changes. */
function putBack(stage: Stage, table: Table, backup: Backup): void {
  const { world, database, cluster, inspector } = stage;
  const restore = world.random.pick(["logical", "physical"] as const);
  // A physical copy that is less than two heartbeats old is a failover that lost its tail, and stays the owner.
  const isFailover = restore === "physical" && heartbeats(database) < backup.heartbeats + 2;
  world.note(`the database is put back by a ${restore} restore`);
  world.count(`fault: ${isFailover ? "failover that loses its tail" : `${restore} restore`}`);
  load(database, backup, restore);
  cluster.restart();
  cluster.deliveries.forgetOutcomes();
  inspector.custody.wasRestored = true;
  inspector.custody.isOwner = isFailover;
  if (table.state === "dropped" && !isInTrash(stage, table)) table.state = "live";
  for (const attempt of table.attempts) attempt.isForgotten = true;
  // Every request has come to its end, so none excuses a deletion any more. The exception is one that the original gave
  // up: the backup still holds it, and may carry it out on a branch that has not moved since.
  const isAskedAgain = cluster.deliveries.byRequestId.get(backup.unfinished ?? "")?.applied === false;
  for (const branch of table.branches.values()) {
    const asked = isAskedAgain && backup.heads.get(branch) === branch.heads.length ? 1 : 0;
    Object.assign(branch, { isBehind: true, rewinding: asked, leaving: asked });
  }
}

/** The sweep gets its chance to do harm, and so do an administrator and the clients. */
async function carryOn(clients: Clients, table: Table): Promise<void> {
  const { stage } = clients;
  const { random } = stage.world;
  if (random.chance(0.5)) await sweepUp(stage);
  clients.stir(table);
  if (isInTrash(stage, table) && random.chance(0.7)) await clients.send(purgeTable(stage, table));
  if (random.chance(0.3)) await clients.send({ operation: "runDoctor", body: { repair: true }, label: "--repair" });
  await clients.work(table);
  await clients.calm();
}

async function takeOver({ world, cluster, inspector }: Stage): Promise<void> {
  const { status } = await cluster.send({ operation: "takeOverWarehouse", body: { force: true }, label: "--force" });
  world.check(status === 200, "recovery", `The take-over was answered ${status}.`);
  inspector.custody.isOwner = true;
}

/** Without a take-over, a branch must still take commits, unless storage lacks what the backup recorded. */
async function checkAsGuest(clients: Clients, table: Table): Promise<void> {
  const { stage } = clients;
  const { world, database, inspector } = stage;
  await sweepUp(stage);
  await checkOwnership(stage);
  const [row] = database.rows<{ head: string | null; id: number; schema: number }>(
    `select head, head_id::int as id, schema_id::int as schema from branches join tables on tables.id = table_id
     where table_id = $1 and name = 'main' and intent_kind is distinct from 'change' and rewinds = 0`,
    table.id,
  );
  const { main } = table;
  if (!row || table.state !== "live" || isInTrash(stage, table)) return;
  if (row.head !== (main.history.get(row.id)?.text ?? null) || row.schema >= main.schemas.length) return;
  world.check(await clients.newWriter().commit(main), "recovery", `${table.name} takes no commit after the restore.`);
  inspector.checkBranch(main);
}

/** What the administrator does last. Nothing is really lost: the backup only knew of what was later removed. */
async function repair(clients: Clients, table: Table): Promise<void> {
  const { stage } = clients;
  await sweepUp(stage);
  if (isInTrash(stage, table)) await clients.send(restoreTable(table));
  // The first run may add a branch, or finish a change, that the second then looks at.
  for (let run = 0; run < 2; run++)
    await clients.send({ operation: "runDoctor", body: { repair: true, acceptLoss: true }, label: "--accept-loss" });
}

async function backUpAtWork(clients: Clients, table: Table): Promise<Backup> {
  const work = clients.work(table);
  const [backup] = await Promise.all([backUpDuring(clients.stage, table, work), work]);
  return backup;
}

async function backUpInTrash(clients: Clients, table: Table): Promise<Backup> {
  const { stage } = clients;
  await clients.write(table, 1);
  const drop = clients.send(dropTable(stage, table));
  const [backup] = await Promise.all([backUpDuring(stage, table, drop), drop]);
  await clients.send(restoreTable(table));
  return backup;
}

async function restoreAndCheck(clients: Clients, table: Table, backup: Backup): Promise<void> {
  const { stage } = clients;
  const { world, storage, inspector } = stage;
  const { random } = world;
  putBack(stage, table, backup);
  const takesOver = random.chance(inspector.custody.isOwner ? 0.3 : 0.7);
  if (!takesOver || random.chance(0.4)) await carryOn(clients, table);
  if (takesOver) {
    await takeOver(stage);
    await carryOn(clients, table);
  }
  if (!inspector.custody.isOwner) return checkAsGuest(clients, table);
  if (table.state !== "purged") await repair(clients, table);
  if (table.state !== "purged") return checkEverything(clients, table);

  await sweepUp(stage);
  const left = storage.under(table.root).filter((location) => !location.includes("/.lakeward-"));
  world.check(left.length === 0, "recovery", `${table.name} was purged, and has the files ${left}.`);
}

/** The database is saved at some instant, life goes on, and the backup is then put in its place. */
export const restoredDatabase: Trouble = async (clients, table) => {
  const { stage } = clients;
  const { world, storage } = stage;
  const { random } = world;
  const dropMarks = new Map<string, string>();
  storage.watchers.push(
    (location, text) => text && location.includes("/.lakeward-dropped-") && dropMarks.set(location, text),
  );
  await clients.prepare(table);
  clients.stir(table);
  const backup = await (clients.profile.trash && random.chance(0.5) ? backUpInTrash : backUpAtWork)(clients, table);
  // A commit after a rescue shows by itself that the table is in use, so a rescued one is often left idle.
  if (!clients.profile.trash || random.chance(0.3))
    await (random.chance(0.5) ? clients.work(table) : clients.write(table, 2));
  await clients.calm();
  for (let rounds = random.pick([1, 3]); rounds > 0; rounds--) await checkAtRest(stage);

  // An operator who restores the database may also copy back whatever the table's directory lacks of an older state.
  if (table.state === "live" && random.chance(0.7)) for (const mark of dropMarks) storage.files.set(...mark);
  await restoreAndCheck(clients, table, backup);
};

/** The backup holds a rollback or fast-forward that the original then gives up. Only commits follow, and leave no mark. */
export const restoredAbortedChange: Trouble = async (clients, table) => {
  const { stage } = clients;
  await clients.prepare(table);
  const calls = clients.profile.mix.flatMap((operation) => operation(stage, table.main, "unnamed") ?? []);
  const sent = calls.length > 0 ? stage.cluster.send(stage.world.random.pick(calls)) : Promise.resolve();
  const [backup] = await Promise.all([backUpDuring(stage, table, sent, "refused"), sent]);
  await clients.write(table, 3);
  await clients.calm();
  await checkAtRest(stage);
  await restoreAndCheck(clients, table, backup);
};
