import { setTimeout } from "node:timers/promises";
import { engines } from "../../src/db/schema/engines.ts";
import { serverState } from "../../src/db/schema/server.ts";
import { TASKS } from "../../src/expression/tasks.ts";
import * as data from "./dataset.ts";
import { proxiedMinio } from "./proxied-minio.ts";
import type { Schedule } from "./rounds.ts";
import type { Stage } from "./stage.ts";

const SIZES = [100, 1_000];
/** Longer than the minute after which a table that has changed is checked again. */
const IDLE_SECONDS = 90;
const CROWDED_EVERY = 10;

interface Idle {
  readonly tables: number;
  /** It shows that calls are counted. */
  readonly callsToFill: number;
  readonly heartbeats: number;
  readonly callsOnOwnershipMarks: number;
  readonly otherCalls: number;
}

/** What `lakeward serve` asks of MinIO while nobody uses it, with every table checked and a policy on. */
export async function idleCalls(stage: Stage, { shrink }: Schedule): Promise<Idle[]> {
  const { url, settings, store, calls } = await proxiedMinio(stage);
  const { admin, db } = await stage.startOnPostgres("idle", settings);
  const { call } = data.clientOf(admin);

  // A call to this engine would be counted too.
  const engine = { name: "unused", kind: "flink", url, catalogUri: admin.url, maxJobs: 1 } as const;
  await db.insert(engines).values({ ...engine, id: crypto.randomUUID(), updatedAt: 0, updatedBy: "admin" });
  for (const database of ["tidy", "crowded"]) await data.createDatabase(admin, database);
  // Every table is cleaned up once, so that task would need a real engine.
  const body = { tasks: TASKS.filter((task) => task !== "removeOrphans") };
  await call("setMaintenancePolicy", { path: { catalog: admin.prefix }, query: { database: "tidy" }, body });

  const results: Idle[] = [];
  for (const tables of SIZES.map((size) => Math.ceil(size / shrink))) {
    const made: data.Table[] = [];
    for (let number = results.at(-1)?.tables ?? 0; number < tables; number++) {
      const isCrowded = number % CROWDED_EVERY === 0;
      const table = await data.createTable(admin, isCrowded ? "crowded" : "tidy", data.tableName(number));
      await data.writeManifests(admin, table, store);
      await data.commit(admin, table, undefined, isCrowded ? data.MANY_FILES : undefined);
      made.push(table);
    }
    await data.settleHealth(admin, made);
    // A Postgres that has just started holds the heartbeats back.
    await db.update(serverState).set({ heartbeatDue: 0 });

    const callsToFill = calls.splice(0).length;
    await setTimeout((IDLE_SECONDS * 1_000) / Math.min(shrink, 3));
    const idle = calls.splice(0).map(({ line }) => line);
    const onMarks = idle.filter((line) => line.includes("/.lakeward/"));
    for (const line of idle.filter((call) => !onMarks.includes(call)).slice(0, 20)) console.log(`Called: ${line}`);
    const heartbeats = onMarks.filter((line) => line.startsWith("PUT")).length;
    results.push({
      tables,
      callsToFill,
      heartbeats,
      callsOnOwnershipMarks: onMarks.length,
      otherCalls: idle.length - onMarks.length,
    });
  }
  return results;
}
