import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import type { DataFiles } from "../../catalog/core/services.ts";
import { messageOf } from "../../paimon/errors.ts";
import { syncPath } from "../durable-files.ts";
import { packageFile } from "../package-files.ts";
import { SetupError } from "../setup-error.ts";
import type { Connection } from "./connection.ts";
import { lockDirectory } from "./directory-lock.ts";
import { DurableFS } from "./durable-fs.ts";
import { type FailStopPglite, startPglite } from "./pglite.ts";

/** Made by the build. Without it, a first start runs `initdb`. */
export const EMPTY_IMAGE = "dist/empty-database.tar.gz";

export interface EmbeddedOptions {
  readonly log: { error(fields: object, message: string): void };
  /** Called once if the database fails beyond use, as on a full disk. Opening it again recovers every commit. */
  readonly onCrash?: (error: Error) => void;
  /** How much is written between one vacuum and the next. The default is some 4,000 small transactions. */
  readonly vacuumAfterBytes?: number;
}

/** Opens the database kept in a data directory, making both if need be. One process at a time may have it open. */
export async function openEmbedded(dataDirectory: string, options: EmbeddedOptions): Promise<Connection> {
  const directory = resolve(dataDirectory);
  const failure = (cause: unknown): SetupError =>
    new SetupError(`Cannot open the database in ${directory}: ${messageOf(cause)}. Check --data-dir.`, { cause });

  const lock = await (async () => {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    return lockDirectory(directory);
  })().catch((error) => Promise.reject(failure(error)));
  if (!lock) {
    throw new SetupError(
      `The data directory ${directory} is in use by another Lakeward process. Stop that one, or choose another --data-dir.`,
    );
  }

  const upkeep = new Upkeep(options);
  try {
    const pglite = await start(directory, (files, loadDataDir) =>
      startPglite({ fs: new DurableFS(files, (bytes) => upkeep.wrote(bytes)), loadDataDir }, options.onCrash),
    );
    upkeep.watch(pglite);
    return {
      db: drizzle(pglite),
      writesFinished: pglite.writes.read,
      dataFiles: identify(directory),
      async close() {
        await upkeep.stop();
        await pglite.close();
        await lock.release();
      },
    };
  } catch (error) {
    await lock.release();
    throw failure(error);
  }
}

/** A rename keeps a file's inode and birth time, and no copy does. Inode numbers alone are reused. */
function identify(directory: string): DataFiles {
  const folder = statSync(directory, { bigint: true });
  const database = statSync(join(directory, "database", "PG_VERSION"), { bigint: true });
  return {
    directoryId: `${folder.ino} ${folder.birthtimeNs}`,
    databaseId: `${database.ino} ${database.birthtimeNs}`,
    directoryBornAt: Number(folder.birthtimeMs),
    databaseBornAt: Number(database.birthtimeMs),
  };
}

/** A database that is gone once it is closed. */
export async function openInMemory({ onCrash }: EmbeddedOptions): Promise<Connection> {
  const pglite = await startPglite({ loadDataDir: emptyImage() }, onCrash);
  return { db: drizzle(pglite), writesFinished: pglite.writes.read, close: () => pglite.close() };
}

function emptyImage(): Blob | undefined {
  const image = packageFile(EMPTY_IMAGE);
  return existsSync(image) ? new Blob([readFileSync(image)], { type: "application/gzip" }) : undefined;
}

async function start(
  directory: string,
  launch: (files: string, image?: Blob) => Promise<FailStopPglite>,
): Promise<FailStopPglite> {
  const files = join(directory, "database");
  // Present until a new database is wholly on disk, so that one cut short by a crash is made again.
  const unfinished = join(directory, "database.unfinished");
  if (existsSync(files) && readdirSync(files).length > 0 && !existsSync(unfinished)) {
    // PGlite would quietly initialise a new database over the old one's files.
    if (!existsSync(join(files, "PG_VERSION"))) throw new Error("it is damaged, as database/PG_VERSION is missing");
    return launch(files);
  }

  writeFileSync(unfinished, "");
  syncPath(directory);
  rmSync(files, { recursive: true, force: true });
  const pglite = await launch(files, emptyImage());
  for (const name of ["", ...readdirSync(files, { recursive: true, encoding: "utf8" })]) syncPath(join(files, name));
  rmSync(unfinished);
  syncPath(directory);
  return pglite;
}

/** PGlite has no autovacuum and no checkpointer, so without this its tables and its log grow with every write. */
class Upkeep {
  private written = 0;
  private pglite: PGlite | undefined;
  private running: Promise<void> | undefined;

  constructor(private readonly options: EmbeddedOptions) {}

  watch(pglite: PGlite): void {
    this.pglite = pglite;
    this.written = 0;
  }

  wrote(bytes: number): void {
    this.written += bytes;
    if (this.pglite && this.written >= (this.options.vacuumAfterBytes ?? 32 * 1024 * 1024)) {
      this.running ??= this.run(this.pglite);
    }
  }

  async stop(): Promise<void> {
    this.pglite = undefined;
    await this.running;
  }

  private async run(pglite: PGlite): Promise<void> {
    try {
      await pglite.exec("vacuum (analyze)");
      await pglite.exec("checkpoint");
    } catch (err) {
      this.options.log.error({ err }, "could not vacuum the embedded database");
    }
    this.written = 0;
    this.running = undefined;
  }
}
