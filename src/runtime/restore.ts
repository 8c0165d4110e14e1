import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { sql } from "drizzle-orm";
import type { Secrets } from "../access/secrets.ts";
import { applySecretKey, type Forgotten, forgetOtherKeys, forgetUnreadable } from "../catalog/identities/secret-key.ts";
import { TABLE_NAMES } from "../db/all-tables.ts";
import type { Database } from "../db/database.ts";
import { type DumpHeader, loadDump, parseHeader, tableNames } from "../db/dump.ts";
import { serverState } from "../db/schema/server.ts";
import { CatalogError, messageOf } from "../paimon/errors.ts";
import { history } from "./database/history.ts";
import { type Migration, migrate, readMigrations } from "./database/migrate.ts";
import { RestoreError } from "./setup-error.ts";

async function* linesOf(file: string): AsyncGenerator<string, undefined> {
  const text = pipeline(createReadStream(file), createGunzip(), () => undefined).setEncoding("utf8");
  let rest = "";
  try {
    for await (const chunk of text) {
      const [first = "", ...others] = String(chunk).split("\n");
      rest += first;
      for (const line of others) {
        yield rest;
        rest = line;
      }
    }
  } catch (cause) {
    throw new RestoreError("unusable", `Cannot read ${file} as a backup: ${messageOf(cause)}.`, { cause });
  }
}

/** The dump's reader refuses what is not a whole backup. */
function asUnusable(error: unknown): never {
  throw error instanceof CatalogError ? new RestoreError("unusable", error.message) : error;
}

function migrationsOf(header: DumpHeader, known: readonly Migration[]): readonly Migration[] {
  if (header.migrations.every((hash, position) => known[position]?.hash === hash))
    return known.slice(0, header.migrations.length);
  throw new RestoreError(
    "unusable",
    "The backup is from a newer release or another build of Lakeward. Restore it with that one.",
  );
}

async function requireEmpty(tx: Database): Promise<void> {
  if (!(await tableNames(tx)).includes("server_state") || (await tx.$count(serverState)) === 0) return;
  throw new RestoreError(
    "occupied",
    "The database already holds a catalog. Restore into a new data directory or an empty database or schema.",
  );
}

export interface RestoreOptions {
  readonly secrets: Secrets;
  /** Leave out the access keys, storage settings and engine tokens that no key can read, rather than refuse. */
  readonly forgetSecrets?: boolean | undefined;
  readonly migrations?: readonly Migration[];
}

/** All or nothing. The rows are loaded into the tables of the release that made them, and then migrated. */
export async function restoreBackup(
  db: Database,
  file: string,
  options: RestoreOptions,
): Promise<{ createdAt: number; forgotten?: Forgotten }> {
  const { secrets, forgetSecrets, migrations = readMigrations() } = options;
  const lines = linesOf(file);
  const header = await lines
    .next()
    .then(({ value }) => parseHeader(value))
    .catch(asUnusable);
  return db.transaction(async (tx) => {
    await requireEmpty(tx);
    await migrate(tx, migrationsOf(header, migrations));
    // A server that starts meanwhile reads the history first, and so waits instead of initialising the database.
    await tx.execute(sql`lock table ${history} in access exclusive mode`);
    await loadDump(tx, header, lines).catch(asUnusable);
    await migrate(tx, migrations);
    // The encrypted values name their keys too, so a backup that holds none restores under any key.
    await forgetOtherKeys(secrets, tx);
    const forgotten = forgetSecrets ? await forgetUnreadable(secrets, tx) : undefined;
    await applySecretKey({ secrets }, tx);
    // No database has this identity, so the first replica to start takes it for a copy.
    await tx.update(serverState).set({ checkedIn: "", databaseFiles: null });
    await tx.execute(sql`analyze ${sql.join(TABLE_NAMES.map(sql.identifier), sql`, `)}`);
    return { createdAt: header.createdAt, forgotten };
  });
}
