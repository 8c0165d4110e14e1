import { existsSync, mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { DataFiles } from "../../../catalog/core/services.ts";
import { messageOf } from "../../../paimon/errors.ts";
import { packageFile } from "../../package-files.ts";
import { SetupError } from "../../setup-error.ts";
import type { Connection } from "../connection.ts";
import { lockDirectory } from "../directory-lock.ts";
import type { BackendOptions } from "./backend.ts";
import { type ConnectOptions, connect } from "./connect.ts";
import { startThreadBackend } from "./thread-backend.ts";

/** Made by the build. Without it, a first start runs `initdb`. */
export const EMPTY_IMAGE = "dist/empty-database.tar.gz";

export interface EmbeddedOptions extends ConnectOptions, Pick<BackendOptions, "vacuumAfterBytes"> {}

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

  try {
    const { vacuumAfterBytes } = options;
    const connection = await connect(startThreadBackend, { directory, image: emptyImage(), vacuumAfterBytes }, options);
    return { ...connection, dataFiles: identify(directory), close: () => connection.close().finally(lock.release) };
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
export function openInMemory(options: EmbeddedOptions): Promise<Connection> {
  return connect(startThreadBackend, { image: emptyImage() }, options);
}

function emptyImage(): string | undefined {
  const image = packageFile(EMPTY_IMAGE);
  return existsSync(image) ? image : undefined;
}
