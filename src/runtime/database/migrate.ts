import { createHash } from "node:crypto";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import type { Database } from "../../db/database.ts";
import { packageFile } from "../package-files.ts";
import { appliedHashes, history, refuseForeignHistory } from "./history.ts";

export interface Migration {
  readonly hash: string;
  readonly statements: readonly string[];
}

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
      refuseForeignHistory(
        applied,
        migrations.map(({ hash }) => hash),
      );
      // Only if need be: this takes the right to create even when the table is there, which a serving role may lack.
      if (applied.length === 0) {
        await tx.execute(sql`create table if not exists ${history} (position integer primary key, hash text not null)`);
      }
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
