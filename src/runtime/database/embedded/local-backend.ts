import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import { syncPath } from "../../durable-files.ts";
import type { Backend, BackendEvents, BackendOptions, Statement } from "./backend.ts";
import { DurableFS } from "./durable-fs.ts";
import { Executor } from "./executor.ts";
import { startPglite } from "./pglite.ts";
import { Upkeep } from "./upkeep.ts";
import { Wire } from "./wire.ts";

/** Postgres on the calling thread, which each statement holds until it ends. */
export async function startLocalBackend(options: BackendOptions, events: BackendEvents): Promise<Backend> {
  const { directory, image } = options;
  const written = { bytes: 0 };
  const pglite = await (directory === undefined
    ? startPglite({ loadDataDir: readImage(image) })
    : startOnDisk(directory, image, (bytes) => (written.bytes += bytes)));
  const wire = new Wire(pglite, events.crashed);
  const executor = new Executor(pglite, wire);
  const session = {
    run: (statement: Statement) => executor.run(statement),
    isInTransaction: () => !wire.crash && pglite.isInTransaction(),
  };
  const upkeep = new Upkeep(
    session,
    written,
    (error) => wire.crash ?? events.vacuumFailed(error),
    options.vacuumAfterBytes,
  );
  return {
    async run(statement) {
      upkeep.catchUp();
      try {
        return executor.run(statement);
      } finally {
        upkeep.schedule();
      }
    },
    async close() {
      upkeep.stop();
      if (!wire.crash) await pglite.close();
    },
  };
}

function readImage(path: string | undefined): Blob | undefined {
  if (path === undefined) return undefined;
  return new Blob([readFileSync(path)], { type: path.endsWith(".gz") ? "application/gzip" : "application/x-tar" });
}

async function startOnDisk(
  directory: string,
  image: string | undefined,
  onWrite: (bytes: number) => void,
): Promise<PGlite> {
  const files = join(directory, "database");
  // Present until a new database is wholly on disk, so that one cut short by a crash is made again.
  const unfinished = join(directory, "database.unfinished");
  if (existsSync(files) && readdirSync(files).length > 0 && !existsSync(unfinished)) {
    // PGlite would quietly initialise a new database over the old one's files.
    if (!existsSync(join(files, "PG_VERSION"))) throw new Error("it is damaged, as database/PG_VERSION is missing");
    return startPglite({ fs: new DurableFS(files, onWrite) });
  }

  writeFileSync(unfinished, "");
  syncPath(directory);
  rmSync(files, { recursive: true, force: true });
  const pglite = await startPglite({ fs: new DurableFS(files, onWrite), loadDataDir: readImage(image) });
  for (const name of ["", ...readdirSync(files, { recursive: true, encoding: "utf8" })]) syncPath(join(files, name));
  rmSync(unfinished);
  syncPath(directory);
  return pglite;
}
