import { readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createApp } from "../../src/api/app.ts";
import { createServices } from "../../src/catalog/core/services.ts";
import { initialize } from "../../src/catalog/initialize.ts";
import { sweep } from "../../src/catalog/sweep.ts";
import { openDatabase } from "../../src/runtime/database/open.ts";
import { listen } from "../../src/runtime/listener.ts";
import { createLog } from "../../src/runtime/log.ts";
import { openFiles } from "../../src/runtime/warehouse.ts";
import { clientOf, commit, createDatabase, createTable, type Head, pathTo } from "./dataset.ts";
import { rounded } from "./report.ts";
import type { Stage } from "./stage.ts";

const COMMITS = 12_000;
const SAMPLES = 12;
const RETAINED_SNAPSHOTS = 100;
const COMMITS_PER_SWEEP = 100;
/** The default of a million would take as many commits to reach. */
const AUDIT_ROWS = 1_000;

function megabytesIn(directory: string): number {
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" });
  return rounded(names.reduce((sum, name) => sum + statSync(join(directory, name)).size, 0) / 1e6);
}

/**
 * The embedded database's size while a writer commits every ten seconds and expires its old snapshots. The server runs in
 * this process, on a clock that each commit moves by that much.
 */
export async function embeddedSize(stage: Stage): Promise<{ commits: number; tablesMb: number; logMb: number }[]> {
  const dataDir = join(stage.directory, "long-stream");
  const log = createLog("warn");
  const files = await openFiles(dataDir, undefined, undefined);
  const { db, close } = await openDatabase({ dataDir, log });
  let now = Date.now();
  const token = crypto.randomUUID();
  const services = createServices({
    ...files,
    db,
    log,
    adminToken: token,
    auditRows: AUDIT_ROWS,
    now: () => now,
    sleep: (milliseconds) => setTimeout(milliseconds),
    newId: () => crypto.randomUUID(),
    defer: setImmediate,
  });
  await initialize(services);
  const listener = await listen({ host: "127.0.0.1", port: 0 });
  listener.serve(createApp(services, { contract: "" }).fetch);

  try {
    const writer = { url: listener.origin, token, prefix: "default" };
    await createDatabase(writer, "stream");
    const table = await createTable(writer, "stream", "orders");
    const root = fileURLToPath((await clientOf(writer).call("getTable", { path: pathTo(writer, table) })).path);
    const samples = [];
    let head: Head | undefined;
    for (let commits = 1; commits <= COMMITS; commits++, now += 10_000) {
      head = await commit(writer, table, head);
      await rm(join(root, `snapshot/snapshot-${commits - RETAINED_SNAPSHOTS}`), { force: true });
      if (commits % COMMITS_PER_SWEEP === 0) await sweep(services);
      if (commits % (COMMITS / SAMPLES) === 0)
        samples.push({
          commits,
          tablesMb: megabytesIn(join(dataDir, "database/base")),
          logMb: megabytesIn(join(dataDir, "database/pg_wal")),
        });
    }
    return samples;
  } finally {
    await listener.close(0);
    await close();
  }
}
