import { setFlagsFromString } from "node:v8";
import { PGlite, type PGliteOptions, type QueryOptions, type Results, type Transaction } from "@electric-sql/pglite";
import { mayWrite, WriteCounter } from "./write-counter.ts";

const SETTINGS = {
  fsync: "on",
  // The default, fdatasync, does nothing under Emscripten.
  wal_sync_method: "fsync",
  shared_buffers: "16MB",
  min_wal_size: "32MB",
  // ANALYZE blocks every request while it runs, so it takes a small sample.
  default_statistics_target: "10",
};

/**
 * After a PANIC, which a full disk causes, stock PGlite spins for ever on the next statement and so freezes the whole
 * process. This one fails every later statement instead. Only a new start, which recovers from the log, helps.
 */
export class FailStopPglite extends PGlite {
  readonly writes = new WriteCounter();
  private crash: Error | undefined;

  constructor(
    options: PGliteOptions,
    private readonly onCrash: (error: Error) => void,
  ) {
    super(options);
  }

  override async execProtocolStream(
    ...parameters: Parameters<PGlite["execProtocolStream"]>
  ): ReturnType<PGlite["execProtocolStream"]> {
    if (this.crash) throw this.crash;
    try {
      return await super.execProtocolStream(...parameters);
    } catch (error) {
      if (error instanceof Error && "severity" in error && (error.severity === "PANIC" || error.severity === "FATAL")) {
        this.crash = new Error(`The embedded database has stopped: ${error.message}`);
        this.writes.stop();
        this.onCrash(this.crash);
      }
      throw error;
    }
  }

  override query<T>(text: string, parameters?: unknown[], options?: QueryOptions): Promise<Results<T>> {
    const result = super.query<T>(text, parameters, options);
    return mayWrite(text) ? result.finally(() => this.writes.finished()) : result;
  }

  override transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return super.transaction(work).finally(() => this.writes.finished());
  }

  override async close(): Promise<void> {
    this.writes.stop();
    if (!this.crash) await super.close();
  }
}

/** Starts Postgres inside this process: in memory, unless the options give a file system. */
export async function startPglite(
  options: PGliteOptions,
  onCrash: (error: Error) => void = () => {},
): Promise<FailStopPglite> {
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
  const pglite = new FailStopPglite(
    { startParams, initDbStartParams: ["--wal-segsize=4"], onStderr, ...options },
    onCrash,
  );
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
