import type { Clients } from "../clients.ts";
import { createTable } from "../lifecycle.ts";
import { Table } from "../model.ts";
import type { Stage } from "../stage.ts";
import { locationOf } from "./data-files.ts";

// What people do about maintenance, and what befalls its engine.

const TASKS = ["compact", "expireSnapshots", "expireSnapshots", "removeOrphans"];
const LONGEST_WAIT_MS = 30_000;

/** Gives the table a past of some days, so that it needs every task, and turns them on for the catalog. */
export async function turnOnMaintenance(clients: Clients, table: Table): Promise<void> {
  const { world, database } = clients.stage;
  const writer = clients.newWriter();
  for (let commits = 0; commits < 3; commits++) await writer.commit(table.main);
  table.oldFiles = table.attempts.flatMap(({ files }) => files.map((file) => locationOf(table, file)));
  table.isAgeing = false;
  database.rows(
    `insert into engines (id, name, kind, url, catalog_uri, max_jobs, updated_at, updated_by)
     values ($1, 'simulated', 'flink', 'http://engine.invalid', 'http://server.invalid', 2, 0, 'admin')`,
    world.random.uuid(),
  );
  database.rows(
    `insert into maintenance_policies (object_id, engine_id, tasks, max_jobs, orphan_days, updated_at, updated_by)
     select catalogs.id, engines.id, $1, 2, 7, 0, 'admin' from catalogs, engines`,
    JSON.stringify([...new Set(TASKS.filter(() => world.random.chance(0.6)))]),
  );
}

/** Asks for a job, unless one is running, and waits until the engine is at work. */
export async function awaitRun(clients: Clients, table: Table, wanted?: string): Promise<void> {
  const { world, gateway } = clients.stage;
  const { address } = clients.someBranch(table);
  const task = wanted ?? world.random.pick(TASKS);
  if (!gateway.isBusy)
    await clients.send({
      operation: "startJob",
      path: { table: address },
      body: { task },
      label: `${address} ${task}`,
    });
  for (const until = world.now + LONGEST_WAIT_MS; !gateway.isBusy && world.now < until; ) await world.sleep(250);
  await world.sleep(world.random.duration(1_500));
}

/** Sometimes cancels a job, or restarts the engine. */
export async function disturbRun(clients: Clients): Promise<void> {
  const { world, database, gateway } = clients.stage;
  const [job] = database.rows<{ id: string }>("select id from jobs where state = 'running' order by id");
  if (!job || !world.random.chance(0.3)) return;
  if (world.random.chance(0.5)) gateway.crash();
  else await clients.send({ operation: "cancelJob", path: job, label: job.id });
  await world.sleep(world.random.duration(LONGEST_WAIT_MS));
}

function rename({ cluster }: Stage, table: Table, name: string): Promise<unknown> {
  const source = { database: "default", object: table.name };
  const body = { source, destination: { ...source, object: name } };
  const applied = (): void => {
    table.name = name;
  };
  return cluster.send({ operation: "renameTable", body, label: `${table.name} ${name}`, watch: () => ({ applied }) });
}

/** The table is renamed in the middle of a run, and a new one takes its name. No client may be at work on it. */
export async function takeName(clients: Clients, table: Table): Promise<void> {
  const { stage } = clients;
  const successor = new Table(table.name, table.partitioned, true);
  await awaitRun(clients, table);
  await rename(stage, table, `${table.name}renamed`);
  if (table.name === successor.name) return;
  stage.inspector.tables.push(successor);
  await clients.send(createTable(stage, successor));
  await clients.write(successor, 2);
}
