import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { drizzle } from "drizzle-orm/pglite";
import postgres from "postgres";
import { cachedFile, emptyImage } from "../../scripts/database-image.ts";
import type { Connection } from "../../src/runtime/database/connection.ts";
import type { BackendOptions } from "../../src/runtime/database/embedded/backend.ts";
import { connect } from "../../src/runtime/database/embedded/connect.ts";
import { startLocalBackend } from "../../src/runtime/database/embedded/local-backend.ts";
import { startPglite } from "../../src/runtime/database/embedded/pglite.ts";
import { migrate, readMigrations } from "../../src/runtime/database/migrate.ts";
import { openPostgres } from "../../src/runtime/database/postgres.ts";

export interface TestDatabase extends Connection {
  /** Only on real Postgres. */
  readonly url?: string;
}

/** The real Postgres that this run of the suite uses, if any. */
export const postgresUrl = process.env.LAKEWARD_TEST_DATABASE_URL || undefined;

/** A migrated, empty database of the caller's own. Closing it deletes it. */
export async function testDatabase(): Promise<TestDatabase> {
  if (postgresUrl) return createPostgresDatabase(postgresUrl, `template ${await migratedTemplate(postgresUrl)}`);
  return onThisThread({ image: await migratedImage() });
}

/** Like `testDatabase`, but without any table. */
export async function unmigratedDatabase(): Promise<TestDatabase> {
  if (postgresUrl) return createPostgresDatabase(postgresUrl);
  return onThisThread({ image: await emptyImage() });
}

/** The embedded database without its thread, which would load and compile Postgres again for each test's database. */
export function onThisThread(options: BackendOptions, onCrash?: (error: Error) => void) {
  return connect(startLocalBackend, options, { log: console, onCrash });
}

/** A new database on the given server. `clause` is the rest of its CREATE DATABASE statement. */
export async function createPostgresDatabase(server: string, clause = ""): Promise<Connection & { url: string }> {
  const name = `lakeward_test_${randomBytes(8).toString("hex")}`;
  const drop = () => administer(server, (sql) => sql.unsafe(`drop database ${name} with (force)`));
  await administer(server, (sql) => sql.unsafe(`create database ${name} ${clause}`));
  const url = withDatabase(server, name);
  try {
    const { db, close } = await openPostgres(url);
    return { db, url, close: async () => void (await close().then(drop)) };
  } catch (error) {
    await drop();
    throw error;
  }
}

async function migratedImage() {
  return cachedFile("migrated-database.tar", [await emptyImage(), readMigrations()], async () => {
    const pglite = await startPglite({
      loadDataDir: new Blob([readFileSync(await emptyImage())], { type: "application/gzip" }),
    });
    await migrate(drizzle(pglite));
    const image = await pglite.dumpDataDir("none");
    await pglite.close();
    return new Uint8Array(await image.arrayBuffer());
  });
}

function migratedTemplate(server: string) {
  const name = `lakeward_template_${createHash("sha256").update(JSON.stringify(readMigrations())).digest("hex").slice(0, 16)}`;
  return administer(server, async (sql) => {
    await sql`select pg_advisory_lock(hashtext(${name}))`;
    if ((await sql`select from pg_database where datname = ${name}`).length > 0) return name;
    // Built under another name, so that a run that is cut short leaves no half-made template.
    const draft = `${name}_draft`;
    await sql.unsafe(`drop database if exists ${draft} with (force)`);
    await sql.unsafe(`create database ${draft}`);
    const { db, close } = await openPostgres(withDatabase(server, draft));
    await migrate(db).finally(close);
    await sql.unsafe(`alter database ${draft} rename to ${name}`);
    return name;
  });
}

async function administer<T>(server: string, work: (sql: postgres.Sql) => Promise<T>) {
  const sql = postgres(server, { max: 1, onnotice: () => {} });
  try {
    return await work(sql);
  } finally {
    await sql.end();
  }
}

function withDatabase(server: string, name: string) {
  const url = new URL(server);
  url.pathname = `/${name}`;
  return url.href;
}
