import { setFlagsFromString } from "node:v8";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";

const SETTINGS = {
  fsync: "on",
  // The default, fdatasync, does nothing under Emscripten.
  wal_sync_method: "fsync",
  shared_buffers: "16MB",
  min_wal_size: "32MB",
  // ANALYZE blocks every request while it runs, so it takes a small sample.
  default_statistics_target: "10",
};

/** Starts Postgres inside this process: in memory, unless the options give a file system. */
export function startPglite(options: PGliteOptions): Promise<PGlite> {
  // By default V8 optimises much of Postgres during start-up, which costs more time and memory than it ever returns.
  setFlagsFromString("--wasm-tiering-budget=1000000000");
  return PGlite.create({
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...Object.entries(SETTINGS).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
    ],
    initDbStartParams: ["--wal-segsize=4"],
    ...options,
  });
}

/** An empty database as a gzipped tar. Unpacking one takes a fraction of the time and memory of `initdb`. */
export async function createEmptyImage(): Promise<Uint8Array> {
  const pglite = await startPglite({});
  // The templates are two thirds of the files, and serve only CREATE DATABASE.
  for (const template of ["template0", "template1"]) {
    await pglite.exec(`alter database ${template} is_template false`);
    await pglite.exec(`drop database ${template}`);
  }
  const image = await pglite.dumpDataDir("gzip");
  await pglite.close();
  return new Uint8Array(await image.arrayBuffer());
}
