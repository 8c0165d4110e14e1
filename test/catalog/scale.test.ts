import { sql } from "drizzle-orm";
import { PgPreparedQuery } from "drizzle-orm/pg-core";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { copyPartition, copyReceipt, copyTable, partitionValue } from "../../scripts/bench/copies.ts";
import { PARTITION_KEY, tableName } from "../../scripts/bench/dataset.ts";
import { followChanges } from "../../src/catalog/health/follow.ts";
import { maintainHealth } from "../../src/catalog/health/sweep.ts";
import { maintainSearch } from "../../src/catalog/search/follow.ts";
import { sweep } from "../../src/catalog/sweep.ts";
import { health } from "../../src/db/schema/health.ts";
import { grant } from "../access/grants.ts";
import type { Api } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { added, FIELDS, newDatabase, newTable, openTable } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";

/** As many snapshots, and ten times as many partitions. Up to about 4,000, Postgres rightly finds a scan as cheap. */
const TABLES = Number(process.env.LAKEWARD_TEST_TABLES ?? 8_000);
/** Far more than a page of ten needs, and far fewer than a scan reads. */
const FEW_ROWS = 1_000;
/** Postgres may change to a generic plan at a statement's sixth run. */
const RUNS = 7;

const server = useServer({ storage: undefined });
const query = { maxResults: 10 };
const spec = (number) => ({ [PARTITION_KEY]: partitionValue(number) });
const partitioned = {
  fields: [...FIELDS, { id: 3, name: PARTITION_KEY, type: "STRING" }],
  partitionKeys: [PARTITION_KEY],
};
let database: Api;
let users: Record<string, { name: string; token: string }>;

beforeAll(async () => {
  const { db } = server.services;
  database = await newDatabase(server.admin);
  const first = await newTable(server, {}, database, tableName(0));
  const wide = await newTable(server, partitioned, database, "wide");
  await first.commit();
  await wide.commit([added(spec(0))]);
  users = { few: await newUser(server), all: await newUser(server), many: await newUser(server) };
  await grant(database, "DATABASE_ALL", "SELECT", await newRole(server, [users.all]));

  for (const table of [
    "objects",
    "tables",
    "branches",
    "locations",
    "partitions",
    "receipts",
    "health",
    "search_entries",
  ]) {
    await db.execute(sql`alter table ${sql.identifier(table)} set (autovacuum_enabled = false)`);
  }
  await db.execute(sql`analyze`);
  await copyTable(db, { id: first.id, name: tableName(0) }, TABLES);
  await copyPartition(db, wide, 10 * TABLES);
  await copyReceipt(db, wide, TABLES);
  // As after an upgrade, every table gets a row of health, and is listed until it has been checked.
  await followChanges(server.services);
  await maintainSearch({ ...server.services, now: () => 0 });
  const role = await newRole(server, [users.few]);
  for (const number of [1, TABLES / 2, TABLES - 1])
    await grant(database.at({ table: tableName(number) }), "TABLE", "SELECT", role);
  const many = Array.from({ length: 100 }, (_, at) => tableName((at * TABLES) / 100));
  await db.execute(sql`
    insert into grants select id, 'self', ${`user:${users.many.name}`}, 'SELECT' from objects where name in ${many}`);
}, 600_000);

const middle = { table: tableName(TABLES / 2) };
const wide = { table: "wide" };

const LISTS = {
  "list tables": (api) => api.call("listTables", { query }),
  "list a later page of tables": (api) => api.call("listTables", { query: { ...query, pageToken: middle.table } }),
  "list tables by prefix": (api) =>
    api.call("listTables", { query: { ...query, tableNamePattern: `${tableName(TABLES - 1).slice(0, -1)}%` } }),
  "list table details": (api) => api.call("listTableDetails", { query }),
  "list tables across databases": (api) => api.call("listTablesGlobally", { query }),
  "list health": (api) => api.call("listHealth", { query }),
  "list a database's health": (api) => api.call("listHealth", { query: { ...query, database: api.path.database } }),
  "list a later page of health": (api) =>
    api.call("listHealth", { query: { ...query, pageToken: "1.80000000-0000-4000-8000-000000000000" } }),
  "list table summaries": (api) => api.call("listTableSummaries", { query }),
  "search by name": (api) => api.call("search", { query: { q: middle.table } }),
  "search by a qualified name": (api) =>
    api.call("search", { query: { q: `${api.path.database}.${middle.table}.id` } }),
  "search for two letters that no table has": (api) => api.call("search", { query: { q: "zq" } }),
  "list views": (api) => api.call("listViews", { query }),
  "list databases": (api) => api.call("listDatabases", { query }),
  "get the database": (api) => api.call("getDatabase"),
  "get a table": (api) => api.at(middle).call("getTable"),
  "ask for a missing table": (api) => api.at({ table: "missing" }).fail("getTable"),
  "ask what may be read": (api) => api.at(middle).call("authTableQuery", { body: {} }),
};

const OTHERS = {
  // Before the commit to the wide table, whose check reads all its partitions.
  sweep: (_api, replica) => sweep(replica.services),
  "create a table, and check its health": async (api, replica) => {
    await newTable(server, {}, api);
    await maintainHealth(replica.services);
  },
  "get the latest snapshot": (api) => api.at(wide).call("getLatestSnapshot"),
  "commit, and send the commit again": async (api) => {
    const table = await openTable(server, api.at(wide));
    await api.at(wide).call("commitTable", { body: await table.commit([added(spec(5)), added(spec(TABLES))]) });
  },
  "list partitions": (api) => api.at(wide).call("listPartitions", { query }),
  "list a late page of partitions": (api) =>
    api
      .at(wide)
      .call("listPartitions", { query: { ...query, pageToken: `${PARTITION_KEY}=${partitionValue(TABLES)}` } }),
  "get partitions by name": (api) =>
    api.at(wide).call("listPartitionsByNames", { body: { specs: [spec(1), spec(2)] } }),
};

/** Those of the works that read many rows or index entries. Postgres counts them by transaction, so they run in one. */
function scansAmong(works, user) {
  return server.services.db.transaction(async (tx) => {
    const replica = await server.replica({ db: tx });
    const api = (user ? database.as(user.token) : database).via(replica);
    const readSoFar = async () => {
      const [{ rows }] = await tx
        .select({ rows: sql`sum(pg_stat_get_xact_tuples_returned(oid))::int` })
        .from(sql`pg_class where relnamespace = 'public'::regnamespace`);
      return rows;
    };
    const scans = {};
    for (const [name, work] of Object.entries(works)) {
      for (let run = 0; run < RUNS; run++) {
        // The server tells a changed row by the transaction that wrote it.
        await tx.execute(sql`savepoint run`);
        const before = await readSoFar();
        await work(api, replica);
        const rows = (await readSoFar()) - before;
        expect(rows).toBeGreaterThan(0);
        if (rows > FEW_ROWS) scans[name] = rows;
      }
    }
    return scans;
  });
}

describe.each(["from when it was nearly empty", "that are fresh"])(
  "a large catalog, with statistics %s",
  (statistics) => {
    beforeAll(async () => {
      await followChanges(server.services);
      await server.services.db.update(health).set({ dueAt: null, changed: false });
      // The first sweep steps over the index entries that this has left.
      await sweep(server.services);
      if (statistics === "that are fresh") await server.services.db.execute(sql`analyze`);
    }, 600_000);

    it("is never scanned for an administrator", async () => {
      expect(await scansAmong(LISTS)).toEqual({});
    });

    it.each(["all", "few"])("is never scanned for a user who sees %s of its tables", async (sees) => {
      expect(await scansAmong(LISTS, users[sees])).toEqual({});
    });

    it("is never scanned to list tables for a user with many grants", async () => {
      const ofRareType = (api) => api.call("listTables", { query: { ...query, tableType: "object-table" } });
      const lists = Object.entries(LISTS).filter(([name]) =>
        /^list (a later page of )?tables( by prefix)?$/.test(name),
      );
      expect(await scansAmong({ ...Object.fromEntries(lists), ofRareType }, users.many)).toEqual({});
    });

    it("is never scanned to create, commit, read partitions or sweep", async () => {
      expect(await scansAmong(OTHERS)).toEqual({});
    });
  },
);

it("lists no folder to commit or to give the latest snapshot, so the number of snapshots does not matter", async () => {
  const table = await newTable(server);
  await table.commit();
  await table.latest();
  const listed = vi.spyOn(server.services.disk, "list");
  await table.commit();
  await table.latest();
  expect(listed).not.toHaveBeenCalled();
  await table.call("listSnapshots");
  expect(listed).toHaveBeenCalled();
  listed.mockRestore();
});

describe("the number of statements", () => {
  async function statementsFor(work) {
    const executed = vi.spyOn(PgPreparedQuery.prototype, "queryWithCache");
    await work();
    const { length } = executed.mock.calls;
    executed.mockRestore();
    return length;
  }

  const asReplica = () => server.replica({ writesFinished: undefined });

  it.each(["getTable", "getLatestSnapshot"])("is one for %s, once the table has been read", async (operation) => {
    const replica = await asReplica();
    const read = () => database.as(users.all.token).via(replica).at(wide).call(operation);
    // The second may find that the first has brought the table up to date.
    await read().then(read);
    expect(await statementsFor(read)).toBe(1);
  });

  it("is the same for a commit to 10,000 partitions as for one to a single partition", async () => {
    const table = await newTable(server, partitioned, (await asReplica()).admin);
    const counts = [];
    for (const length of [1, 1, 10_000]) {
      const body = await table.nextCommit(Array.from({ length }, (_, number) => added(spec(number))));
      counts.push(await statementsFor(() => table.send(body)));
    }
    expect(counts.slice(1)).toEqual([3, 3]);
  });
});
