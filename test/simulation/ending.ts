import { LEASE_MS } from "../../src/catalog/changes/lease.ts";
import type { ListWarehousesResponse } from "../../src/generated/types.ts";
import type { Clients } from "./clients.ts";
import { commitCall, latestCall } from "./commits.ts";
import { restoreTable } from "./lifecycle.ts";
import { checkHealth, finishJobs } from "./maintenance/ending.ts";
import type { Table } from "./model.ts";
import type { Stage } from "./stage.ts";
import { START_TIME } from "./world.ts";

// What must hold once faults have stopped.

const JUST_UNDER_AN_HOUR_MS = 3_590_000;

export async function sweepUp({
  world,
  cluster,
  database,
}: Pick<Stage, "world" | "cluster" | "database">): Promise<void> {
  const unsettled =
    "select from tables join objects using (id) where holder is not null or strays_until is not null or purging";
  // One sweep finishes an intent, the next waits out late writes, and the last clears up after them.
  for (let round = 0; round < 3; round++) {
    await (cluster.setup.gateway ? finishJobs({ world, cluster, database }) : cluster.sweep());
    await world.sleep(LEASE_MS + 1);
    if (database.rows(unsettled).length === 0) return;
  }
}

export async function checkAtRest(stage: Stage): Promise<void> {
  await sweepUp(stage);
  for (const table of stage.inspector.tables) stage.inspector.checkAtRest(table);
}

export async function checkOwnership({ world, cluster, inspector }: Stage): Promise<void> {
  const { body } = await cluster.send<ListWarehousesResponse>({ operation: "listWarehouses", label: "" });
  const state = body?.warehouses[0]?.state;
  if (inspector.custody.isOwner) world.check(state === "owned", "recovery", `The owner finds its warehouse ${state}.`);
  else world.check(state === "foreign", "only the owner", `A restored database finds the warehouse ${state}.`);
}

async function checkService(clients: Clients, table: Table): Promise<void> {
  const { stage } = clients;
  const { world, cluster, inspector } = stage;
  // The first request finishes whatever is pending, which may add or remove a branch.
  await cluster.send(latestCall(stage, table.main));
  for (const target of [...table.branches.values()]) {
    const { head } = target;
    const fileCount = (await cluster.send(latestCall(stage, target))).body?.snapshot.fileCount;
    const isKnown = fileCount !== -1 || !head || !inspector.hasManifests(table, head);
    world.check(isKnown, "recovery", `The statistics of ${target.address} stay unknown.`);
    world.check(await clients.newWriter().commit(target), "recovery", `${target.address} takes no commit.`);
  }
}

async function checkResends(stage: Stage, table: Table): Promise<void> {
  const { world, cluster } = stage;
  for (const attempt of table.attempts) {
    const isDecided = !attempt.isForgotten && (attempt.state !== "open" || attempt.answer === false);
    if (!isDecided || !attempt.branch.isLive || !world.random.chance(0.25)) continue;
    const { status } = await cluster.send(commitCall(stage, attempt, attempt.branch.address));
    world.check(status === 200, "true answers", `A resend of ${attempt.snapshot.deltaManifestList} got ${status}.`);
  }
}

export async function checkEverything(clients: Clients, table: Table): Promise<void> {
  const { stage } = clients;
  const { world, cluster } = stage;
  // Either the sweep alone or requests alone must be enough, but only the sweep ends jobs.
  if (table.isMaintained || world.random.chance(0.5)) await checkAtRest(stage);
  if (table.state === "dropped") await clients.send(restoreTable(table));
  world.check(table.state !== "dropped", "recovery", `${table.name} cannot be rescued from the trash.`);
  if (table.state === "live") await checkService(clients, table);
  await checkAtRest(stage);
  await checkOwnership(stage);
  if (table.isMaintained) return checkHealth(stage, table);

  if (world.random.chance(0.3)) {
    await world.sleep(Math.max(0, START_TIME + JUST_UNDER_AN_HOUR_MS - world.now));
    await cluster.sweep();
  }
  await checkResends(stage, table);
}
