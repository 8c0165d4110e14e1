import { setFlagsFromString } from "node:v8";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";

const SETTINGS = {
  fsync: "on",
  // The default, fdatasync, does nothing under Emscripten.
  wal_sync_method: "fsync",
  shared_buffers: "16MB",
  min_wal_size: "32MB",
  // ANALYZE holds up every statement while it runs, so it takes a small sample.
  default_statistics_target: "10",
};

/** Starts Postgres on this thread: in memory, unless the options give a file system. */
export async function startPglite(options: PGliteOptions): Promise<PGlite> {
  // By default V8 optimises much of Postgres during start-up, which costs more time and memory than it ever returns.
  setFlagsFromString("--wasm-tiering-budget=1000000000");
  // It would also check all 9 MB of Postgres before running any, and not each function as it is first called.
  setFlagsFromString("--wasm-lazy-validation");
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
    ...Object.entries(SETTINGS).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
  ];
  // Postgres says why it cannot start only on its standard error.
  let reason: string | undefined;
  const onStderr = (line: string): boolean => {
    reason ??= /\b(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
    return false;
  };
  const pglite = new PGlite({ startParams, initDbStartParams: ["--wal-segsize=4"], onStderr, ...options });
  await pglite.waitReady.catch((cause) => {
    throw reason ? new Error(reason, { cause }) : cause;
  });
  return pglite;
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
