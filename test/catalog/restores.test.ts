import { describe, expect, it, onTestFinished } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { auditOf, backUp, filesUnder, restored, vanish } from "../support/copies.ts";
import { testDatabase } from "../support/database.ts";
import { startServer } from "../support/server.ts";
import { newDatabase, newTable, snapshot } from "../support/tables.ts";
import { ageTrash, heartbeats } from "../support/time.ts";

const NOT_OWNER = { status: 400, message: expect.stringContaining("take-over") };
const toFirst = { body: { instant: { type: "snapshot", snapshotId: 1 } } };
const rescuing = (id) => ["restoreFromTrash", { path: { id }, body: {} }];
const purging = (id) => ["purgeFromTrash", { path: { id } }];
const takeOver = ({ admin }) => admin.call("takeOverWarehouse", { body: { force: true } });
const stateOf = async ({ admin }) => (await admin.call("listWarehouses")).warehouses[0].state;

async function production() {
  const server = await startServer();
  onTestFinished(server.close);
  const table = await newTable(server);
  await table.commitReadable();
  await table.commitReadable();
  return { server, table, warehouse: server.platform.warehouse };
}

async function letTrashRunOut(replica) {
  await ageTrash(replica);
  await sweep(replica.services);
  await sweep(replica.services);
}

describe.each([
  ["a restored backup", false],
  ["an older copy of the database's files", true],
])("%s", (_, physically) => {
  async function copyOf(server, file) {
    await heartbeats(server, 2);
    return restored(server, file, { physically });
  }

  it("reads and commits, but destroys nothing until it takes over, which fences the former owner", async () => {
    const { server, table } = await production();
    await table.call("createTag", { body: { tagName: "v" } });
    await table.call("createBranch", { body: { branch: "b", fromTag: "v" } });
    await table.alter({ action: "updateComment", comment: "second" });
    const copy = await copyOf(server, await backUp(server));
    const there = table.via(copy);
    const destructive = [
      ["rollbackTable", toFirst],
      ["rollbackSchema", { body: { schemaId: 0 } }],
      ["forwardBranch", { path: { branch: "b" }, body: {} }],
      ["renameBranch", { path: { branch: "b" }, body: { toBranch: "c" } }],
      ["dropBranch", { path: { branch: "b" } }],
      ["deleteTag", { path: { tag: "v" } }],
      ["resetConsumer", { body: { consumerId: "job", nextSnapshotId: 1 } }],
      ["resetConsumer", { body: { consumerId: "job" } }],
    ];
    const before = await filesUnder(server, table.root);
    for (const call of destructive) expect(await there.fail(...call), call[0]).toMatchObject(NOT_OWNER);
    expect(await filesUnder(server, table.root)).toEqual(before);
    expect(await there.call("commitTable", { body: await table.nextCommit() })).toEqual({ success: true });
    expect([await stateOf(server), await stateOf(copy)]).toEqual(["owned", "foreign"]);

    expect((await there.fail("takeOverWarehouse", { body: {} })).message).toMatch(/was running \d+ seconds ago/);
    await takeOver(copy);
    await heartbeats(server, 2);
    expect([await stateOf(server), await stateOf(copy)]).toEqual(["foreign", "owned"]);
    for (const call of destructive) expect(await table.fail(...call), call[0]).toMatchObject(NOT_OWNER);
    await there.call("rollbackTable", toFirst);
    expect(await auditOf(there, "takeOverWarehouse")).toMatchObject([{ actor: "admin", detail: { was: "foreign" } }]);
  });

  it("changes no file in a drill, whatever is due in its trash", async () => {
    const { server, table, warehouse } = await production();
    const [dropped, live] = [await newTable(server, {}, table), await newTable(server, {}, table)];
    await table.call("dropTable");
    await dropped.call("dropTable");
    const file = await backUp(server);
    await table.call(...rescuing(table.id));
    await table.commitReadable();
    const drill = await copyOf(server, file);

    const before = await filesUnder(server, warehouse);
    const { findings, purgePaused } = await drill.admin.call("runDoctor", { body: { repair: true } });
    expect([findings.map(({ problem }) => problem), purgePaused]).toEqual([["unprovenDrop"], true]);
    await live.via(drill).call("dropTable");
    await letTrashRunOut(drill);
    await heartbeats(drill, 2);
    for (const { id } of [table, dropped, live])
      expect(await drill.admin.fail(...purging(id))).toMatchObject(NOT_OWNER);
    expect(await filesUnder(server, warehouse)).toEqual(before);
  });

  it.each(["table", "database"])("spares a %s that was rescued since, even as the owner", async (kind) => {
    const { server, table } = await production();
    const other = await newTable(server);
    const { id } = kind === "table" ? table : await table.call("getDatabase");
    await table.call(kind === "table" ? "dropTable" : "dropDatabase");
    await other.call("dropTable");
    const file = await backUp(server);
    await table.call(...rescuing(id));
    const before = await filesUnder(server, table.root);

    const copy = await copyOf(server, file);
    await takeOver(copy);
    await letTrashRunOut(copy);
    const inUse = expect.stringContaining("may be in use");
    expect(await copy.admin.fail(...purging(id))).toMatchObject({ status: 400, message: inUse });
    expect((await copy.admin.call("listTrash")).entries).toMatchObject([{ id, purgeBlocker: inUse }]);
    expect([await filesUnder(server, table.root), await filesUnder(server, other.root)]).toEqual([before, {}]);

    await copy.admin.call(...rescuing(id));
    await table.via(copy).call("dropTable");
    await copy.admin.call(...purging(table.id));
    expect(await filesUnder(server, table.root)).toEqual({});
    expect((await auditOf(copy.admin, "deleteTableFiles")).map(({ detail }) => detail.location)).toEqual([
      other.root,
      table.root,
    ]);
  });
});

it("spares a rescued table whose drop mark has come back with a copy of its directory", async () => {
  const { server, table } = await production();
  await table.call("dropTable");
  const file = await backUp(server);
  const copyBack = await vanish(server, table.root);
  await table.call(...rescuing(table.id));
  await copyBack();
  const copy = await restored(server, file);
  await takeOver(copy);
  expect((await copy.admin.fail(...purging(table.id))).message).toContain("may be in use");
});

it("spares a dropped table that a database from before the drop has gone on writing to", async () => {
  const { server, table } = await production();
  const [earlier, next] = [await backUp(server), await table.nextCommit()];
  await table.call("dropTable");
  await table.via(await restored(server, earlier)).call("commitTable", { body: next });
  await table.call("runDoctor", { body: { repair: true } });
  expect((await table.fail(...purging(table.id))).message).toContain("may be in use");
});

it("spares a dropped table whose branch has been written since", async () => {
  const { table } = await production();
  await table.call("createBranch", { body: { branch: "b" } });
  await table.call("dropTable");
  await table.files.write("branch/branch-b/snapshot/snapshot-1", stringifyJson(snapshot(1)));
  expect((await table.fail(...purging(table.id))).message).toContain("may be in use");
});

it("lets no deployment roll back another's table by registering it", async () => {
  const { server, table, warehouse } = await production();
  const { db, close } = await testDatabase();
  onTestFinished(close);
  const api = (await server.replica({ db, warehouse: `${warehouse}-second` })).admin.at({
    database: "default",
    table: "t",
  });
  await api.call("registerTable", { body: { identifier: { database: "default", object: "t" }, path: table.root } });
  expect(await api.fail("rollbackTable", toFirst)).toMatchObject(NOT_OWNER);
});

it("purges a table that an engine wrote directly before the drop", async () => {
  const { server, table } = await production();
  await table.files.write("snapshot/snapshot-3", stringifyJson(snapshot(3)));
  await table.call("dropTable");
  await table.call(...purging(table.id));
  expect(await filesUnder(server, table.root)).toEqual({});
});

it("recovers tables made after the backup by importing them, once it has taken over", async () => {
  const { server, table, warehouse } = await production();
  const file = await backUp(server);
  const later = await newTable(server, {}, table, "later");
  const copy = await restored(server, file);
  const advice = async () => (await copy.admin.call("runDoctor", { body: {} })).findings.map(({ detail }) => detail);
  expect(await advice()).toEqual([expect.stringContaining("another deployment")]);
  await takeOver(copy);
  expect(await advice()).toEqual([expect.stringContaining("lakeward import")]);
  await copy.admin.call("importWarehouse", { body: { warehouse } });
  expect((await later.via(copy).call("getTable")).id).toBe(later.id);
});

it("stays the owner through a failover that loses its last heartbeat, and when storage comes back older", async () => {
  const { server, table, warehouse } = await production();
  await heartbeats(server, 2);
  const olderMarks = await vanish(server, `${warehouse}/.lakeward`);
  await olderMarks();
  const file = await backUp(server);
  await heartbeats(server, 1);
  const standby = await restored(server, file, { physically: true });
  await heartbeats(standby, 3);
  await olderMarks();
  await table.via(standby).call("rollbackTable", toFirst);
  expect(await auditOf(standby.admin, "recognizeCopy")).toEqual([]);
});

it("lets neither of two deployments on one warehouse import the other's tables", async () => {
  const { server, table, warehouse } = await production();
  const { db, close } = await testDatabase();
  onTestFinished(close);
  const second = await server.replica({ db });
  const theirs = await newTable(server, {}, await newDatabase(second.admin, table.path.database));

  for (const [{ admin }, foreign] of [
    [server, theirs],
    [second, table],
  ]) {
    const { findings } = await admin.call("runDoctor", { body: {} });
    expect(findings).toMatchObject([{ subject: foreign.root, detail: expect.stringMatching(/another deployment/i) }]);
    expect(findings[0].detail).not.toContain("lakeward import");
    const { tables } = await admin.call("importWarehouse", { body: { warehouse } });
    expect(tables.find(({ location }) => location === foreign.root).outcome).toBe("skipped");
  }
});

it("claims no unmarked warehouse that holds another deployment's tables", async () => {
  const { server, warehouse } = await production();
  await vanish(server, `${warehouse}/.lakeward`);
  const { db, close } = await testDatabase();
  onTestFinished(close);
  const second = await server.replica({ db });
  expect(await stateOf(second)).toBe("unclaimed");
  const outcomes = async () => (await second.admin.call("importWarehouse", { body: { warehouse } })).tables;
  expect(await outcomes()).toMatchObject([{ outcome: "skipped" }]);
  await second.admin.call("takeOverWarehouse", { body: {} });
  const found = async () => (await second.admin.call("search", { query: { q: "name", kind: "TABLE" } })).total;
  expect(await found()).toBe(0);
  expect(await outcomes()).toMatchObject([{ outcome: "imported" }]);
  expect(await found()).toBe(1);
});

it.each([
  ["drops it", -8, 0],
  ["sweeps", 0, 8],
])("keeps a table its full time although the replica that %s has the wrong date", async (_, dropping, sweeping) => {
  const { server, table } = await production();
  const offBy = (days) => server.replica({ now: () => Date.now() + days * 24 * 3_600_000 });
  await table.via(await offBy(dropping)).call("dropTable");
  await sweep((await offBy(sweeping)).services);
  await table.call(...rescuing(table.id));
  expect((await table.latest()).snapshot.id).toBe(2);
});
