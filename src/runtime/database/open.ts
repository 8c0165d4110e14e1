import type { Connection } from "./connection.ts";
import type { EmbeddedOptions } from "./embedded/open.ts";
import { migrate } from "./migrate.ts";

export interface DatabaseOptions extends EmbeddedOptions {
  readonly dataDir: string;
  /** Without one, the embedded database in the data directory is used. */
  readonly databaseUrl?: string | undefined;
  /** Keeps the embedded database in memory instead. */
  readonly inMemory?: boolean | undefined;
}

/** Opens the catalog's database, and brings its tables up to this release. Only the driver in use is loaded. */
export async function openDatabase(options: DatabaseOptions): Promise<Connection & { migrationsApplied: number }> {
  const { databaseUrl } = options;
  if (databaseUrl !== undefined) {
    const { openPostgres } = await import("./postgres.ts");
    // A migration, or the wait for another replica's, may take longer than any request's statement may.
    const { db, close } = await openPostgres(databaseUrl, { poolSize: 1, queryTimeout: 0 });
    const migrationsApplied = await migrate(db).finally(close);
    return { ...(await openPostgres(databaseUrl)), migrationsApplied };
  }
  const { openEmbedded, openInMemory } = await import("./embedded/open.ts");
  const connection = await (options.inMemory ? openInMemory(options) : openEmbedded(options.dataDir, options));
  try {
    return { ...connection, migrationsApplied: await migrate(connection.db) };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
