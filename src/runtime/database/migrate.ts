import { createHash } from "node:crypto";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { integer, pgTable, text } from "drizzle-orm/pg-core";
import type { Database } from "../../db/database.ts";
import { packageFile } from "../package-files.ts";
import { SetupError } from "../setup-error.ts";

export interface Migration {
  readonly hash: string;
  readonly statements: readonly string[];
}

const history = pgTable("lakeward_migrations", { position: integer().primaryKey(), hash: text().notNull() });

/** "lakeward" in ASCII. */
const ADVISORY_LOCK = 0x6c616b6577617264n;

/** This release's migrations, in order. A hash is the same whichever line ends the checkout has. */
export function readMigrations(): Migration[] {
  return readMigrationFiles({ migrationsFolder: packageFile("drizzle") }).map((file) => ({
    hash: createHash("sha256").update(file.sql.join("").replaceAll("\r\n", "\n")).digest("hex"),
    statements: file.sql,
  }));
}

/**
 * Applies the migrations that the database lacks, all or none, and returns how many. Replicas may call it at once.
 * Drizzle's own migrator takes no lock, and does not notice a database that is ahead of it.
 */
export function migrate(db: Database, migrations: readonly Migration[] = readMigrations()): Promise<number> {
  return db.transaction(
    async (tx) => {
      await tx.execute(sql`select pg_advisory_xact_lock(${sql.raw(ADVISORY_LOCK.toString())})`);
      const applied = await appliedHashes(tx);
      refuseForeignHistory(applied, migrations);
      for (const [position, { hash, statements }] of [...migrations.entries()].slice(applied.length)) {
        for (const statement of statements) await tx.execute(sql.raw(statement));
        await tx.insert(history).values({ position, hash });
      }
      return migrations.length - applied.length;
    },
    // A stricter level would read the history as it was before the wait for the lock.
    { isolationLevel: "read committed" },
  );
}

async function appliedHashes(tx: Database): Promise<string[]> {
  // CREATE TABLE IF NOT EXISTS needs the right to create even when the table is there, which a serving role may lack.
  const [table] = await tx.select({ name: sql`name` }).from(sql`to_regclass('lakeward_migrations') as name`);
  if (!table?.name) await tx.execute(sql`create table ${history} (position integer primary key, hash text not null)`);
  return (await tx.select().from(history).orderBy(history.position)).map((row) => row.hash);
}

function refuseForeignHistory(applied: readonly string[], migrations: readonly Migration[]): void {
  const differing = migrations.slice(0, applied.length).findIndex(({ hash }, position) => hash !== applied[position]);
  if (differing >= 0) {
    throw new SetupError(
      `The database was set up by another build of Lakeward: its migration ${differing + 1} differs from this one's. Run that build, or use an empty database.`,
    );
  }
  if (applied.length > migrations.length) {
    throw new SetupError(
      `The database is from a newer release of Lakeward (it has ${applied.length} migrations, this release knows ${migrations.length}). Upgrade Lakeward.`,
    );
  }
}
