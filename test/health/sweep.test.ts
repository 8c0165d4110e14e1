import { renameSync } from "node:fs";
import { eq, sql } from "drizzle-orm";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { maintainHealth } from "../../src/catalog/health/sweep.ts";
import { sweep } from "../../src/catalog/sweep.ts";
import { eventCursors } from "../../src/db/schema/events.ts";
import { health } from "../../src/db/schema/health.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { StorageError } from "../../src/storage/store.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { adopt, tableFiles } from "../support/foreign-table.ts";
import { useServer } from "../support/server.ts";
import { added, newDatabase, newTable, snapshot } from "../support/tables.ts";
import { heartbeats } from "../support/time.ts";
import { ago, consumerAt, DAY, HOUR, kindsOf, listed, MINUTE, pass, settle, tableOf, watching } from "./support.ts";

const server = useServer({ storage: undefined });
let watched: { services };
let calls: string[];
let onCall: (name: string, location: string) => unknown;

beforeAll(async () => {
  watched = await watching(server, (name, location) => {
    calls.push(location);
    return onCall(name, location);
  });
});

beforeEach(async () => {
  await server.services.db.delete(health);
  await settle(server);
  await server.services.db.delete(health);
  calls = [];
  onCall = () => {};
});

/** Which of the tables one sweep of the watched replica reads. */
async function checkedOf(...tables) {
  calls = [];
  await maintainHealth(watched.services);
  return tables.filter(({ root }) => calls.some((location) => location.startsWith(`${root}/`)));
}

const rowOf = async (table) => (await server.services.db.select().from(health).where(eq(health.tableId, table.id)))[0];

test("a change shows after one sweep, and a table that has been idle for an hour is never read again", async () => {
  const table = await tableOf(server, 1);
  await sweep(server.services);
  expect(await listed(table)).toBeUndefined();
  await table.commitReadable([added({}, 30)], ago(0));
  await sweep(server.services);
  expect(kindsOf(await listed(table))).toEqual(["smallFiles"]);

  // Its writer read it, which earns it one thorough check.
  await pass(server, HOUR);
  expect(await checkedOf(table)).toEqual([table]);
  calls = [];
  await pass(server, 365 * DAY);
  await maintainHealth(watched.services);
  expect(calls).toEqual([]);
});

test("a table is due at the moment when time alone changes its health", async () => {
  const table = await newTable(server);
  const { timeMillis } = (await table.commitReadable([], ago(10 * MINUTE))).snapshot;
  await consumerAt(table, "etl", 1);
  await settle(server);
  expect(await rowOf(table)).toMatchObject({ status: "healthy", dueAt: timeMillis + HOUR });
});

test("a stalled consumer is looked at less and less often, and seen to have caught up", async () => {
  const table = await newTable(server);
  await table.commitReadable([], ago(2 * HOUR));
  await consumerAt(table, "etl", 1);
  await settle(server);
  const waits = [];
  while (waits.length < 8) {
    const { dueAt, checkedAt } = await rowOf(table);
    waits.push((dueAt - checkedAt) / MINUTE);
    await pass(server, dueAt - checkedAt);
    await maintainHealth(server.services);
  }
  expect(waits).toEqual([1, 2, 4, 8, 16, 32, 60, 60]);

  await consumerAt(table, "etl", 2);
  await pass(server, HOUR);
  await maintainHealth(server.services);
  expect(await rowOf(table)).toMatchObject({ status: "healthy", dueAt: null });
});

test("a change during a check is not lost, and another replica leaves that table alone meanwhile", async () => {
  const table = await tableOf(server, 1);
  let meanwhile: Promise<unknown> | undefined;
  onCall = () =>
    (meanwhile ??= (async () => {
      await table.commitReadable([added({}, 30)], ago(0));
      await maintainHealth(server.services);
      expect((await rowOf(table)).checkedAt).toBeNull();
    })());
  await maintainHealth(watched.services);
  await meanwhile;
  await maintainHealth(server.services);
  expect(kindsOf(await listed(table))).toEqual(["smallFiles"]);
});

test("the check of a replica that has died is made again, and its late result is not stored", async () => {
  const table = await tableOf(server, 1);
  let meanwhile: Promise<unknown> | undefined;
  onCall = () =>
    (meanwhile ??= (async () => {
      await table.commitReadable([added({}, 30)], ago(0));
      await server.services.db.update(health).set({ claimedUntil: sql`claimed_until - ${HOUR}::bigint` });
      await maintainHealth(server.services);
    })());
  await maintainHealth(watched.services);
  expect(kindsOf(await listed(table))).toEqual(["smallFiles"]);
});

test("of the tables that keep changing, a sweep checks a few, and all within a minute", async () => {
  const database = await newDatabase(server.admin);
  const tables = [];
  while (tables.length < 10) tables.push(await newTable(server, {}, database));
  await settle(server);
  for (const table of tables) await table.commitReadable([], ago(0));
  expect(await checkedOf(...tables)).toHaveLength(4);
  await pass(server, MINUTE);
  expect(await checkedOf(...tables)).toHaveLength(6);
});

test("a large table that keeps changing is checked once a minute", async () => {
  const table = await tableOf(server, 6_000);
  await settle(server);
  await table.commitReadable([], ago(0));
  expect(await checkedOf(table)).toEqual([]);
  await pass(server, MINUTE);
  expect(await checkedOf(table)).toEqual([table]);
});

test("with no cursor, as after an upgrade, every table is checked, and one that has changed goes first", async () => {
  const [idle, changed] = [await tableOf(server, 30), await tableOf(server, 1)];
  await server.services.db.delete(eventCursors);
  expect((await listed(idle)).status).toBe("unknown");
  await changed.commitReadable([], ago(0));
  await maintainHealth(watched.services);
  expect(calls[0]).toContain(changed.root);
  await settle(server);
  expect(kindsOf(await listed(idle))).toEqual(["smallFiles"]);
});

test.each([
  ["a request", (table) => table.fail("listSnapshots")],
  ["doctor", (table) => table.call("runDoctor", { body: { database: table.path.database } })],
])("files that %s finds missing show, until they return", async (_, meet) => {
  const table = await tableOf(server, 1);
  await settle(server);
  const head = await table.files.read("snapshot/snapshot-1");
  await table.files.delete("snapshot/snapshot-1");
  await meet(table);
  await maintainHealth(server.services);
  expect(kindsOf(await listed(table))).toEqual(["missingFiles"]);
  expect(await checkedOf(table)).toEqual([]);

  await table.files.write("snapshot/snapshot-1", head);
  await pass(server, MINUTE);
  await maintainHealth(server.services);
  expect(await listed(table)).toBeUndefined();
});

describe("a lost manifest, which only engines meet,", () => {
  async function damaged() {
    const table = await adopt(server, "import", tableFiles());
    await settle(server);
    await maintainHealth(server.services);
    await table.files.delete("manifest/files");
    return table;
  }

  test("shows within an hour of a read, though the table changes meanwhile", async () => {
    const table = await damaged();
    await table.call("getLatestSnapshot");
    await maintainHealth(server.services);
    await table.alter({ action: "setOption", key: "a", value: "b" });
    await settle(server);
    expect(await listed(table)).toBeUndefined();
    await pass(server, HOUR);
    await maintainHealth(server.services);
    expect(kindsOf(await listed(table))).toEqual(["missingFiles"]);
  });

  test("shows in the sweep after a read, if the table has long been idle", async () => {
    const table = await damaged();
    await server.services.db.update(health).set({ checkedAt: Date.now() - DAY });
    await table.call("getLatestSnapshot");
    await maintainHealth(server.services);
    expect(kindsOf(await listed(table))).toEqual(["missingFiles"]);
  });
});

test("reads cost one check an hour, and none once they have ended", async () => {
  const table = await tableOf(server, 1);
  await settle(server);
  await table.call("getLatestSnapshot");
  await maintainHealth(server.services);
  await table.call("getLatestSnapshot");
  await maintainHealth(server.services);
  expect(await rowOf(table)).toSatisfy(({ dueAt, checkedAt }) => dueAt === checkedAt + HOUR);
  await pass(server, HOUR);
  expect(await checkedOf(table)).toEqual([table]);
  expect(await rowOf(table)).toMatchObject({ status: "healthy", dueAt: null });
});

test("a table whose storage fails is unknown, and is tried again", async () => {
  const table = await tableOf(server, 1);
  onCall = () => Promise.reject(new StorageError("The store is down.", "no"));
  await maintainHealth(watched.services);
  expect(await listed(table)).toMatchObject({ status: "unknown", findings: [{ detail: "The store is down." }] });
  await pass(server, MINUTE);
  await maintainHealth(server.services);
  expect(await listed(table)).toBeUndefined();
});

test("an unreachable warehouse's tables are unknown until it answers, without being checked again", async () => {
  const table = await tableOf(server, 1);
  await heartbeats(server);
  await settle(server);
  onCall = () => Promise.reject(new StorageError("The store is down.", "no"));
  await heartbeats(watched);
  expect((await listed(table)).status).toBe("unknown");
  onCall = () => {};
  await heartbeats(watched);
  expect([await listed(table), await checkedOf(table)]).toEqual([undefined, []]);
});

test("a missing warehouse's tables are not healthy until it is back and they have been checked", async () => {
  const directory = `${server.directory}/mounted`;
  const table = await tableOf(server, 1, await inNewCatalog(server.admin, { warehouse: `file://${directory}` }));
  await settle(server);
  renameSync(directory, `${directory}-away`);
  await heartbeats(server);
  expect((await listed(table)).status).toBe("unknown");
  await maintainHealth(server.services);
  expect(kindsOf(await listed(table))).toEqual(["missingFiles"]);

  renameSync(`${directory}-away`, directory);
  await heartbeats(server);
  await maintainHealth(server.services);
  expect(await listed(table)).toBeUndefined();
});

test("an external table gets its statistics computed, and is checked again though nothing tells of its commits", async () => {
  const table = await adopt(server, "register", tableFiles());
  await settle(server);
  await maintainHealth(server.services);
  expect((await table.call("listTableSummaries")).tables).toMatchObject([
    { health: "healthy", figures: { fileCount: 1 } },
  ]);

  await table.files.write("snapshot/snapshot-2", stringifyJson(snapshot(2)));
  await pass(server, 15 * MINUTE);
  await maintainHealth(server.services);
  expect(kindsOf(await listed(table))).toEqual(["missingFiles"]);
});
