import { readdirSync, statSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sweep } from "../../src/catalog/sweep.ts";
import { openDatabase } from "../../src/runtime/database/open.ts";
import { createLog } from "../../src/runtime/log.ts";
import { clientOf, commit, createDatabase, createTable, type Head, pathTo, writeManifests } from "./dataset.ts";
import { serveInProcess } from "./in-process.ts";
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
  await mkdir(dataDir);
  const { db, close } = await openDatabase({ dataDir, log: createLog("warn") });
  let now = Date.now();
  const server = await serveInProcess(dataDir, { db, auditRows: AUDIT_ROWS, now: () => now });
  const { services, admin: writer } = server;

  try {
    await createDatabase(writer, "stream");
    const table = await createTable(writer, "stream", "orders");
    await writeManifests(writer, table);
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
    await server.close();
    await close();
  }
}
