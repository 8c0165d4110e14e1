import { PgDialect } from "drizzle-orm/pg-core";
import { THIS_DATABASE } from "../../src/db/this-database.ts";
import type { SimulatedDatabase } from "./database.ts";
import type { Fault } from "./faults.ts";
import type { Branch, Table } from "./model.ts";
import type { Stage } from "./stage.ts";

/** Those that a schedule writes to, each after the ones that it refers to. */
export const TABLES = [
  "server_state",
  "objects",
  "catalogs",
  "warehouses",
  "locations",
  "tables",
  "drops",
  "branches",
  "receipts",
  "partitions",
  "audit_entries",
  "audit_state",
  "event_cursors",
  "health",
  "engines",
  "maintenance_policies",
  "jobs",
  "job_tokens",
];

export interface Backup {
  /** The rows of each table, as JSON. */
  readonly rows: ReadonlyMap<string, string>;
  readonly heartbeats: number;
  readonly holdsCommit: boolean;
  /** The request whose intent it holds. */
  readonly unfinished: string | undefined;
  /** How many heads each branch had had. */
  readonly heads: ReadonlyMap<Branch, number>;
}

/** A dump that is loaded into a new database, or a copy of the server's files. */
export type Restore = "logical" | "physical";

const CHECK_IN = `update server_state set checked_in = ${new PgDialect().sqlToQuery(THIS_DATABASE).sql}`;

/** The rows now seem to have been written in this very database. */
export function checkIn(database: SimulatedDatabase): void {
  database.rows(CHECK_IN);
}

/** The server tells a restart by Postgres's start time, which cannot be changed here. So its notes of that time are. */
export function restartServer(database: SimulatedDatabase): void {
  database.rows("update server_state set heartbeat_server = 'earlier', epoch = gen_random_uuid()");
}

export function heartbeats(database: SimulatedDatabase): number {
  return database.rows<{ count: number }>("select heartbeat::int as count from server_state")[0]?.count ?? 0;
}

function backUp({ world, database }: Stage, table: Table): Backup {
  const rowsOf = (name: string): string =>
    database.rows<{ json: string | null }>(`select json_agg(t)::text as json from ${name} t`)[0]?.json ?? "[]";
  const [doing] = database.rows<{ what: string; request: string | null }>(
    `select case when purging then 'a purge' when dropped_at is not null then 'a drop'
     else coalesce(intent::json #>> '{audit,operation}', 'rest') end as what,
     intent::json #>> '{audit,requestId}' as request from tables join objects using (id)`,
  );
  world.note(`the database is backed up during ${doing?.what}`);
  world.count(`backups during ${doing?.what ?? "rest"}`);
  return {
    rows: new Map(TABLES.map((name) => [name, rowsOf(name)])),
    heartbeats: heartbeats(database),
    unfinished: doing?.request ?? undefined,
    heads: new Map([...table.branches.values()].map((branch) => [branch, branch.heads.length])),
    holdsCommit: database.rows("select from tables where intent_kind = 'commit'").length > 0,
  };
}

/**
 * Takes one at some write of a replica, most likely amid a change that destroys, or else when `work` ends.
 * @param certainFault What befalls that write, in place of a random choice.
 */
export function backUpDuring(
  stage: Stage,
  table: Table,
  work: Promise<unknown>,
  certainFault?: Fault,
): Promise<Backup> {
  const { world, storage } = stage;
  const { random } = world;
  const otherwise = random.pick([0, 0, 0.2]);
  // The backup may then hold an intent that the original gives up, or a drop whose mark lands after the rescue.
  const fault = certainFault ?? (random.chance(0.5) ? random.pick(["refused", "late"] as const) : undefined);
  return new Promise((resolve) => {
    let isTaken = false;
    // An event of its own, so that no transaction is open.
    const takeAfter = (milliseconds: number): void => {
      if (!isTaken) world.after(milliseconds, () => resolve(backUp(stage, table)));
      isTaken = true;
    };
    storage.faultAt = (location, changes) => {
      if (isTaken || !changes || !location.startsWith(table.root)) return undefined;
      if (!random.chance(table.isBeingRewritten || table.state !== "live" ? 0.5 : otherwise)) return undefined;
      takeAfter(fault ? 0 : random.pick([0, 3, 10]));
      return fault;
    };
    const atTheLatest = (): void => takeAfter(0);
    work.then(atTheLatest, atTheLatest);
  });
}

export function load(database: SimulatedDatabase, { rows }: Backup, restore: Restore): void {
  for (const table of TABLES.toReversed()) database.rows(`delete from ${table}`);
  for (const [table, json] of rows)
    database.rows(`insert into ${table} select * from json_populate_recordset(null::${table}, $1::text::json)`, json);
  database.rows(
    "select setval('audit_entries_id_seq', greatest(max(id), nextval('audit_entries_id_seq'))) from audit_entries",
  );
  restartServer(database);
  if (restore === "physical") checkIn(database);
  else database.rows("update server_state set checked_in = 'another database'");
}
