import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { onTestFinished } from "vitest";
import { copies } from "../../src/db/schema/copies.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { memoryEngine } from "../support/engine.ts";
import { skipJobWaits } from "../support/jobs.ts";
import { startServer } from "../support/server.ts";
import { copiedTable, settle } from "./setup.ts";

/** A server and an engine for one test, which may then leave them in any state. */
export async function ownServer(overrides = {}) {
  const engine = memoryEngine();
  const server = await startServer({ engineDrivers: engine.drivers, ...overrides });
  onTestFinished(server.close);
  await engine.register(server, { maxJobs: 100 });
  return { server, engine };
}

/** `copiedTable` in a catalog and a warehouse of its own, with the directory of its copy. */
export async function copiedInCatalog(server, maxAgeSeconds = 900) {
  const warehouse = `${server.platform.warehouse}-${randomUUID()}`;
  const scene = await copiedTable(server, maxAgeSeconds, await inNewCatalog(server.admin, { warehouse }));
  const [location] = await locationsOf(server, scene.table);
  return { ...scene, warehouse, location };
}

/** Of the table's copies, retired ones included. */
export async function locationsOf({ services }, table) {
  const rows = await services.db.select().from(copies).where(eq(copies.tableId, table.id));
  return rows.map(({ location }) => location).sort();
}

/** The directories that storage has for copies. */
export async function storedCopies(server, warehouse) {
  const folder = `${warehouse}/.lakeward-copies`;
  return (await server.storeOf(warehouse).list(folder)).directories.map((name) => `${folder}/${name}`).sort();
}

/** Like `settle`, but through every attempt of a job that fails. */
export async function exhaustAttempts(replica) {
  for (let attempts = 0; attempts < 3; attempts++) {
    await skipJobWaits(replica);
    await settle(replica);
  }
}

export async function doctor(table, request = {}) {
  return (await table.call("runDoctor", { body: { catalog: table.path.catalog, ...request } })).findings;
}
