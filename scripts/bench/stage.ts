/** The servers under test, with their data. Each starts when it is first asked for. */
import { randomBytes, randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eq, sql } from "drizzle-orm";
import { build } from "esbuild";
import type { Database } from "../../src/db/database.ts";
import { branches } from "../../src/db/schema/tables.ts";
import { openPostgres } from "../../src/runtime/database/postgres.ts";
import { packageFile } from "../../src/runtime/package-files.ts";
import { startPostgres } from "../services/postgres.ts";
import { type Program, startProgram } from "../services/program.ts";
import { startReference } from "../services/reference.ts";
import { AILING_EVERY, copyHealth, copyPartition, copyTable, partitionValue } from "./copies.ts";
import * as data from "./dataset.ts";
import { parentOf, residentMb } from "./usage.ts";
import { CONNECTIONS, latePartitionsPath, readPaths, readText } from "./workloads.ts";

export const TABLES = 1_000;
export const FEW_GRANTS = 100;
const FLOOR = join(import.meta.dirname, "floor.ts");

/** What serves a workload. `pids` is empty for a server that the benchmark did not start. */
export interface Serving {
  readonly urls: readonly string[];
  readonly pids: readonly number[];
  readonly postgresPid?: number | undefined;
}

export interface Catalog extends Serving {
  /** Who the workloads run as. */
  readonly user: data.Endpoint;
  readonly readTables: readonly data.Table[];
  readonly writeTables: readonly data.Table[];
}

interface Lakeward extends Serving {
  readonly admin: data.Endpoint;
  readonly user: data.Endpoint;
}

interface OnPostgres extends Lakeward {
  readonly db: Database;
  readonly databaseUrl: string;
}

export interface LargeCatalog extends OnPostgres {
  readonly database: string;
  readonly tableCount: number;
  readonly partitioned: data.Table;
  /** A user with grants on single tables, of which every second one needs something. */
  readonly fewGrants: data.Endpoint;
}

export interface Peer {
  readonly url: string;
  readonly token: string;
  readonly warehouse: string | undefined;
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

async function fill(
  owner: data.Endpoint,
  name: string,
  clients?: number,
): Promise<Pick<Catalog, "readTables" | "writeTables">> {
  return {
    readTables: await data.fillDatabase(owner, `${name}_reads`, TABLES, clients),
    writeTables: await data.fillDatabase(owner, `${name}_writes`, CONNECTIONS, clients),
  };
}

/** The new tables' first health checks would otherwise run during the rounds, other servers' included. */
async function fillAndCheck(admin: data.Endpoint): ReturnType<typeof fill> {
  const tables = await fill(admin, "bench");
  const all = [...tables.readTables, ...tables.writeTables];
  for (const table of all) await data.writeManifests(admin, table);
  await data.settleHealth(admin, all);
  return tables;
}

export class Stage {
  readonly directory = realpathSync(mkdtempSync(join(tmpdir(), "lakeward-bench-")));
  private readonly adminToken = randomUUID();
  private readonly undo: (() => Promise<unknown>)[] = [];
  private readonly onPostgres = new Map<string, Program>();

  constructor(private readonly peerAddress: Peer | undefined) {
    process.once("exit", () => rmSync(this.directory, { recursive: true, force: true, maxRetries: 5 }));
    // From a copy, so that a build during the run changes nothing.
    for (const part of ["dist", "drizzle", "openapi.yaml", "package.json"]) {
      cpSync(packageFile(part), join(this.directory, part), { recursive: true });
    }
    symlinkSync(packageFile("node_modules"), join(this.directory, "node_modules"));
  }

  /** Steps run last to first when the stage closes. */
  defer(step: () => Promise<unknown>): void {
    this.undo.push(step);
  }

  async close(): Promise<void> {
    for (const step of this.undo.splice(0).reverse()) await step().catch(console.error);
  }

  /** The most memory that each Lakeward process on Postgres has had so far. */
  peakMemoryMb(): Record<string, number> {
    return Object.fromEntries([...this.onPostgres].map(([name, { pid }]) => [name, residentMb(pid, "VmHWM")]));
  }

  private readonly postgres = once(async () => {
    const service = await startPostgres({ fsync: true });
    this.undo.push(service.stop);
    const { db, close } = await openPostgres(service.url);
    this.undo.push(close);
    const [backend] = await db.select({ pid: sql<number>`pid` }).from(sql`pg_backend_pid() as pid`);
    return { ...service, db, pid: parentOf(backend?.pid ?? 0) };
  });

  private async startNode(name: string, args: string[], settings?: NodeJS.ProcessEnv): Promise<Program> {
    const inherited = Object.entries(process.env).filter(([variable]) => !variable.startsWith("LAKEWARD_"));
    const env = { ...Object.fromEntries(inherited), ...settings, LAKEWARD_ADMIN_TOKEN: this.adminToken };
    const program = await startProgram(process.execPath, args, { env, log: join(this.directory, `${name}.log`) });
    this.undo.push(program.stop);
    return program;
  }

  /** A server of the benchmark's own, bundled as the command is. */
  async startScript(name: string, script: string, args: string[], settings?: NodeJS.ProcessEnv): Promise<Program> {
    const outfile = join(this.directory, "dist", `${name}.mjs`);
    await build({
      entryPoints: [script],
      outfile,
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
    });
    return this.startNode(name, [outfile, ...args], settings);
  }

  /** A `lakeward` command that runs until it is stopped, with the administrator's token. */
  startCommand(name: string, args: string[], settings?: NodeJS.ProcessEnv): Promise<Program> {
    return this.startNode(name, [join(this.directory, "dist/lakeward.cjs"), ...args], settings);
  }

  /** A server for requests at the limits, which is left out of `peakMemoryMb`. */
  async startApart(name: string, databaseUrl?: string): Promise<Program & { token: string }> {
    const program = await this.startProcess(name, name, databaseUrl, {
      LAKEWARD_SECRET_KEY: randomBytes(32).toString("base64"),
    });
    this.onPostgres.delete(name);
    return { ...program, token: this.adminToken };
  }

  private async startProcess(
    name: string,
    dataDir: string,
    databaseUrl?: string,
    settings?: NodeJS.ProcessEnv,
  ): Promise<Program> {
    const args = ["serve", "--port=0", `--data-dir=${join(this.directory, dataDir)}`];
    const program = await this.startCommand(
      name,
      databaseUrl ? [...args, `--database-url=${databaseUrl}`] : args,
      settings,
    );
    if (databaseUrl) this.onPostgres.set(name, program);
    return program;
  }

  private async startLakeward(name: string, databaseUrl?: string, settings?: NodeJS.ProcessEnv): Promise<Lakeward> {
    const { url, pid } = await this.startProcess(name, name, databaseUrl, settings);
    const admin = { url, token: this.adminToken, prefix: "default" };
    const grants = (["SELECT", "UPDATE"] as const).map((access) => ({
      resource: { type: "CATALOG_ALL" } as const,
      access,
    }));
    return { urls: [url], pids: [pid], admin, user: await data.createUser(admin, "engine", grants) };
  }

  async newDatabase(name: string): Promise<Pick<OnPostgres, "db" | "databaseUrl" | "postgresPid">> {
    const postgres = await this.postgres();
    await postgres.db.execute(sql`create database ${sql.identifier(name)}`);
    const databaseUrl = new URL(name, postgres.url).href;
    const { db, close } = await openPostgres(databaseUrl, { queryTimeout: 0 });
    this.undo.push(close);
    return { db, databaseUrl, postgresPid: postgres.pid };
  }

  async startOnPostgres(name: string, settings?: NodeJS.ProcessEnv): Promise<OnPostgres> {
    const database = await this.newDatabase(name);
    return { ...(await this.startLakeward(name, database.databaseUrl, settings)), ...database };
  }

  readonly lakeward = once(async (): Promise<Catalog & OnPostgres> => {
    const server = await this.startOnPostgres("lakeward");
    const tables = await fillAndCheck(server.admin);
    // Now, so that autovacuum does not do it during a round.
    await server.db.execute(sql`vacuum analyze`);
    return { ...server, ...tables };
  });

  readonly twoProcesses = once(async (): Promise<Catalog> => {
    const first = await this.lakeward();
    const { url, pid } = await this.startProcess("second", "lakeward", first.databaseUrl);
    return { ...first, urls: [...first.urls, url], pids: [...first.pids, pid] };
  });

  readonly embedded = once(async (): Promise<Catalog> => {
    const server = await this.startLakeward("embedded");
    return { ...server, ...(await fillAndCheck(server.admin)) };
  });

  /** Its replies are Lakeward's own, and what it commits is read back through Lakeward. */
  readonly floor = once(async (): Promise<Catalog> => {
    const { db, user, readTables } = await this.lakeward();
    const replies: [path: string, body: string][] = [];
    for (const path of readTables.flatMap((table) => readPaths(user, table)))
      replies.push([path, await readText(user, path)]);
    await db.execute(sql`create table floor_replies (path text collate "C" primary key, body text not null)`);
    await db.execute(sql`
      insert into floor_replies select reply->>0, reply->>1 from json_array_elements(${JSON.stringify(replies)}::text::json) as reply`);
    await db.execute(sql`vacuum analyze floor_replies`);

    return this.startFloor("floor");
  });

  /** The floor with as many file threads as the `lakeward` command gives itself, where Node's default is four. */
  readonly threadedFloor = once(() => this.startFloor("threaded_floor", { UV_THREADPOOL_SIZE: "64" }));

  private async startFloor(name: string, settings?: NodeJS.ProcessEnv): Promise<Catalog> {
    const lakeward = await this.lakeward();
    const { url, pid } = await this.startScript(name, FLOOR, [lakeward.databaseUrl], settings);
    const writeTables = await data.fillDatabase(lakeward.admin, `${name}_writes`, CONNECTIONS);
    return { ...lakeward, urls: [url], pids: [pid], writeTables };
  }

  readonly reference = once(async (): Promise<Catalog> => {
    const { url, pid, token, warehouse, stop } = await startReference();
    this.undo.push(stop);
    const user = { url, token, prefix: warehouse };
    // Its maps are not thread-safe.
    return { urls: [url], pids: [pid], user, ...(await fill(user, "bench", 1)) };
  });

  /** Its two databases are dropped at the end. */
  readonly peer = once(async (): Promise<Catalog | undefined> => {
    if (!this.peerAddress) return undefined;
    const { url, token, warehouse } = this.peerAddress;
    const client = data.clientOf({ url, token });
    const { defaults, overrides } = await client.call("getConfig", { query: { warehouse } });
    const user = { url, token, prefix: overrides?.prefix ?? defaults?.prefix ?? warehouse ?? "" };
    const name = `bench_${randomUUID().slice(0, 8)}`;
    for (const database of [`${name}_reads`, `${name}_writes`]) {
      this.undo.push(() => client.call("dropDatabase", { path: { prefix: user.prefix, database } }));
    }
    return { urls: [url], pids: [], user, ...(await fill(user, name, 1)) };
  });

  /** A catalog in a database of its own, with this many tables, and ten times as many partitions in one more. */
  private async startLarge(name: string, tableCount: number): Promise<LargeCatalog> {
    const server = await this.startOnPostgres(name);
    const { admin, db } = server;
    const database = "many";
    await data.createDatabase(admin, database);
    const first = await data.createTable(admin, database, data.tableName(0));
    await data.commit(admin, first, undefined);
    const partitioned = await data.createTable(admin, database, "partitioned", [data.PARTITION_KEY]);
    await data.commit(admin, partitioned, undefined, [{ [data.PARTITION_KEY]: partitionValue(0) }]);
    const ailing = await data.createTable(admin, database, "ailing");
    await data.commit(admin, ailing, undefined, data.MANY_FILES);
    for (const table of [first, partitioned, ailing]) await data.writeManifests(admin, table);
    await data.settleHealth(admin, [first, partitioned, ailing]);
    await Promise.all([copyTable(db, first, tableCount), copyPartition(db, partitioned, 10 * tableCount)]);
    const grants = Array.from({ length: FEW_GRANTS }, (_, at) => ({
      resource: { type: "TABLE", database, table: data.tableName(((at + 1) * AILING_EVERY) / 2) } as const,
      access: "SELECT" as const,
    }));
    const fewGrants = await data.createUser(admin, "few_tables", grants);
    await data.settleHealth(admin, []);
    await copyHealth(db, first, ailing, tableCount);
    await db.execute(sql`vacuum analyze`);
    await db.execute(sql`checkpoint`);
    return { ...server, database, tableCount, partitioned, fewGrants };
  }

  readonly medium = once(() => this.startLarge("medium", 10_000));
  readonly large = once(() => this.startLarge("large", 100_000));

  /** It lists the medium catalog's partitions, and must give the very text that Lakeward gives. */
  readonly partitionFloor = once(async (): Promise<LargeCatalog> => {
    const medium = await this.medium();
    const { db, databaseUrl, partitioned } = medium;
    const [branch] = await db.select({ id: branches.id }).from(branches).where(eq(branches.tableId, partitioned.id));
    const { url, pid } = await this.startScript("partition-floor", FLOOR, [databaseUrl, branch?.id ?? ""]);
    const user = { ...medium.user, url };
    const path = latePartitionsPath(user, partitioned);
    if ((await readText(user, path)) !== (await readText(medium.user, path)))
      throw new Error("The floor's page of partitions differs from Lakeward's.");
    return { ...medium, urls: [url], pids: [pid], user };
  });
}
