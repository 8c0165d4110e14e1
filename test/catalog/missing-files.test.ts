import { describe, expect, it } from "vitest";
import { measureBacklog } from "../../src/catalog/backlog.ts";
import { sweep } from "../../src/catalog/sweep.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { avroFile, record } from "../paimon/manifest/avro-files.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { auditOf, filesUnder, vanish } from "../support/copies.ts";
import { useServer } from "../support/server.ts";
import { added, FIELDS, newDatabase, newTable, openTable, snapshot, uniqueName } from "../support/tables.ts";
import { ageTrash, heartbeats } from "../support/time.ts";

const server = useServer();
const UNAVAILABLE = { status: 503, message: expect.stringMatching(/missing|is empty/) };
const toSnapshot = (snapshotId) => ({ body: { instant: { type: "snapshot", snapshotId } } });
const afterTenSeconds = () => server.advance(10_000);

async function doctor(table, options) {
  const { database, table: name } = table.path;
  const { findings } = await table.call("runDoctor", { body: { database, table: name, ...options } });
  return findings.map(({ problem, repaired }) => (repaired ? `${problem} repaired` : problem));
}

async function withCommits(count, schema = {}, api = undefined) {
  const table = await newTable(server, schema, api);
  const commits = [];
  for (let done = 0; done < count; done++) commits.push(await table.commitReadable([added({})]));
  return { ...table, commits };
}

describe("a table that is being copied back", () => {
  it.each([
    ["nothing yet", /^$/],
    ["its schemas", /^schema\//],
    ["its schemas and first snapshots", /^schema\/|snapshot-[12]$/],
    ["its snapshots", /^snapshot\//],
    ["its snapshots and first schema", /^snapshot\/|schema-0$/],
  ])("is unavailable while it has %s, and whole afterwards", async (_, arrived) => {
    const table = await withCommits(5);
    await table.alter({ action: "updateComment", comment: "second" });
    const next = await table.nextCommit();
    const before = await filesUnder(server, table.root);
    const copyBack = await vanish(server, table.root);
    await copyBack(arrived);
    const partial = await filesUnder(server, table.root);
    afterTenSeconds();

    for (const [operation, input] of [
      ...["getLatestSnapshot", "listSnapshots", "listSchemas", "listTags", "listConsumers"].map((name) => [name]),
      ...["listBranches", "listPartitions"].map((name) => [name]),
      ["getTag", { path: { tag: "v" } }],
      ["getSnapshot", { path: { version: "4" } }],
      ["commitTable", { body: next }],
      ["alterTable", { body: { changes: [] } }],
      ["createTag", { body: { tagName: "v" } }],
      ["createBranch", { body: { branch: "b" } }],
      ["rollbackTable", toSnapshot(1)],
      ["rollbackSchema", { body: { schemaId: 0 } }],
      ["replaceTable", { body: { schema: { fields: FIELDS } } }],
    ]) {
      expect(await table.fail(operation, input), operation).toMatchObject(UNAVAILABLE);
    }
    expect(await doctor(table, { repair: true })).toEqual(["missingFiles"]);
    await sweep(server.services);
    expect(await filesUnder(server, table.root)).toEqual(partial);

    await copyBack();
    expect(await table.latest()).toMatchObject({ snapshot: table.commits[4].snapshot, fileCount: 5 });
    expect([await filesUnder(server, table.root), await table.send(table.commits[4])]).toEqual([before, true]);
    expect([(await table.call("getTable")).schemaId, await table.send(next)]).toEqual([1, true]);
  });

  it("is unavailable while its head's file is cut short", async () => {
    const table = await withCommits(2);
    const whole = await table.files.read("snapshot/snapshot-2");
    await table.files.write("snapshot/snapshot-2", whole.slice(0, 40));
    afterTenSeconds();
    expect(await table.fail("getLatestSnapshot")).toMatchObject(UNAVAILABLE);
    await table.files.write("snapshot/snapshot-2", whole);
    expect((await table.latest()).snapshot.id).toBe(2);
  });

  it("is not taken back to an older copy that ends in snapshots since rolled back", async () => {
    const table = await withCommits(3);
    const olderCopy = await vanish(server, table.root);
    await olderCopy();
    await table.call("rollbackTable", toSnapshot(1));
    await table.commit();
    await vanish(server, table.root);
    await olderCopy();
    afterTenSeconds();
    expect((await table.fail("getLatestSnapshot")).message).toContain("older copy");
    expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-1", "snapshot-2", "snapshot-3"]);
  });

  it("keeps a branch whose folder is away, and lets nobody drop, rename or merge it meanwhile", async () => {
    const table = await withCommits(1);
    await table.call("createBranch", { body: { branch: "b" } });
    const branch = await table.onBranch("b");
    const { snapshot: head } = await branch.commit();
    const copyBack = await vanish(server, `${table.root}/branch`);
    afterTenSeconds();

    expect((await table.call("listBranches")).branches).toEqual(["b"]);
    expect(await branch.fail("getLatestSnapshot")).toMatchObject(UNAVAILABLE);
    for (const [operation, body] of [["dropBranch"], ["renameBranch", { toBranch: "c" }], ["forwardBranch", {}]])
      expect(await table.fail(operation, { path: { branch: "b" }, body }), operation).toMatchObject(UNAVAILABLE);
    await table.commit();
    await copyBack();
    expect((await branch.latest()).snapshot).toEqual(head);
  });
});

describe("a warehouse that is an empty mount point", () => {
  it("takes no first commit, table, catalog, restore or purge, shows as missing, and is whole afterwards", async () => {
    const api = await newDatabase(await inNewCatalog(server.admin));
    const { warehouse } = await api.call("getCatalog");
    const [empty, dropped] = [await newTable(server, {}, api), await newTable(server, {}, api)];
    const first = await empty.nextCommit();
    await dropped.call("dropTable");
    const mountAgain = await vanish(server, warehouse);

    const creation = (options) => ({
      body: { identifier: { database: api.path.database, object: "t" }, schema: { fields: FIELDS, options } },
    });
    for (const [operation, input] of [
      ["commitTable", { body: first }],
      ...["getLatestSnapshot", "listSnapshots", "listTags", "listConsumers"].map((name) => [name]),
      ["createTable", creation({})],
      ["createTable", creation({ type: "format-table" })],
      ["createCatalog", { body: { name: uniqueName("c"), warehouse: `${warehouse}/inner` } }],
      ["purgeFromTrash", { path: { id: dropped.id } }],
      ["restoreFromTrash", { path: { id: dropped.id }, body: {} }],
    ]) {
      expect(await empty.fail(operation, input), operation).toMatchObject(UNAVAILABLE);
    }
    expect((await api.fail("takeOverWarehouse", { body: {} })).message).toContain("--force");
    await ageTrash(server);
    await sweep(server.services);
    expect((await api.call("listTrash")).entries).toMatchObject([{ purgeBlocker: UNAVAILABLE.message }]);
    await heartbeats(server);
    expect((await measureBacklog(server.services)).warehouseStates).toContain("missing");
    expect(await filesUnder(server, warehouse)).toEqual({});

    await mountAgain();
    expect(await empty.send(first)).toBe(true);
    await sweep(server.services);
    expect([(await api.call("listTrash")).entries, await filesUnder(server, dropped.root)]).toEqual([[], {}]);
  });

  it("lets a table be dropped, and purges it once its files are back", async () => {
    const api = await inNewCatalog(server.admin, { trashRetentionSeconds: 0 });
    const table = await withCommits(1, {}, api);
    const mountAgain = await vanish(server, (await api.call("getCatalog")).warehouse);
    await table.call("dropTable");
    await sweep(server.services);
    expect([(await api.call("listTrash")).entries.length, await filesUnder(server, table.root)]).toEqual([1, {}]);
    await mountAgain();
    await sweep(server.services);
    expect([(await api.call("listTrash")).entries, await filesUnder(server, table.root)]).toEqual([[], {}]);
  });
});

describe("accepting a loss", () => {
  it("carries on from the newest snapshot left, is audited, and deletes none that returns", async () => {
    const table = await withCommits(4);
    await table.call("resetConsumer", { body: { consumerId: "job", nextSnapshotId: 5 } });
    const copyBack = await vanish(server, `${table.root}/snapshot`);
    await copyBack(/snapshot-[12]$|LATEST/);

    expect(await doctor(table, { acceptLoss: true })).toEqual(["missingFiles repaired"]);
    expect([(await table.latest()).snapshot.id, await table.files.read("snapshot/LATEST")]).toEqual([2, "2"]);
    expect((await table.call("listConsumers")).consumers).toEqual([{ consumerId: "job", nextSnapshot: 3 }]);
    expect((await auditOf(table, "acceptLoss")).at(-1)).toMatchObject({
      actor: "admin",
      detail: { formerSnapshotId: 4, snapshotId: 2 },
    });

    await copyBack();
    afterTenSeconds();
    expect((await table.latest()).snapshot).toEqual(table.commits[3].snapshot);
  });

  it("leaves an empty table, without its branches, when the whole directory is gone", async () => {
    const table = await withCommits(2);
    await table.alter({ action: "updateComment", comment: "kept" });
    await table.call("createBranch", { body: { branch: "b" } });
    await vanish(server, table.root);
    expect(await doctor(table, { acceptLoss: true })).toEqual(["missingFiles repaired", "missingFiles repaired"]);
    expect([await table.latest(), (await table.call("listBranches")).branches]).toEqual([undefined, []]);
    await table.commitReadable([], { schemaId: 1 });
    expect([(await table.call("getTable")).schema.comment, await doctor(table)]).toEqual(["kept", []]);
  });

  it("clears from the trash a table whose files are gone, which a purge does not", async () => {
    const table = await withCommits(1);
    await table.call("dropTable");
    await vanish(server, table.root);
    expect(await table.fail("purgeFromTrash", { path: { id: table.id } })).toMatchObject(UNAVAILABLE);
    expect(await doctor(table, { acceptLoss: true })).toEqual(["missingFiles repaired"]);
    expect((await table.fail("restoreFromTrash", { path: { id: table.id }, body: {} })).status).toBe(404);
  });

  it("of a whole warehouse takes a forced take-over first", async () => {
    const api = await inNewCatalog(server.admin);
    const table = await withCommits(1, {}, api);
    await vanish(server, (await api.call("getCatalog")).warehouse);
    expect(await doctor(table, { acceptLoss: true })).toEqual(["missingFiles"]);
    expect((await api.call("takeOverWarehouse", { body: { force: true } })).state).toBe("owned");
    expect(await doctor(table, { acceptLoss: true })).toEqual(["missingFiles repaired"]);
    expect((await table.commit()).snapshot.id).toBe(1);
  });
});

it("shows readers a commit that went past the server within ten seconds, and asks storage no sooner", async () => {
  const table = await withCommits(1);
  await table.latest();
  const direct = snapshot(2);
  await table.files.write("snapshot/snapshot-2", stringifyJson(direct));
  expect((await table.latest()).snapshot.id).toBe(1);
  afterTenSeconds();
  expect((await table.latest()).snapshot).toEqual(direct);
});

it("puts its deletion of a rolled-back snapshot that was written again in the audit log", async () => {
  const table = await withCommits(2);
  await table.call("rollbackTable", toSnapshot(1));
  await table.files.write("snapshot/snapshot-2", stringifyJson(table.commits[1].snapshot));
  afterTenSeconds();
  expect([(await table.latest()).snapshot.id, await table.files.read("snapshot/snapshot-2")]).toEqual([1, undefined]);
  const { deleted, keptAs } = (await auditOf(table, "undoLateWrites")).at(-1).detail;
  expect([deleted, await table.files.read(keptAs)]).toEqual([
    ["snapshot/snapshot-2"],
    stringifyJson(table.commits[1].snapshot),
  ]);
});

it.each([4, 2])("adopts a copy that is put back to undo a rollback to snapshot %i", async (snapshotId) => {
  const table = await withCommits(5);
  const copyBack = await vanish(server, table.root);
  await copyBack();
  await table.call("rollbackTable", toSnapshot(snapshotId));
  await copyBack();
  afterTenSeconds();
  expect([(await table.latest()).snapshot, await table.send(table.commits[4])]).toEqual([
    table.commits[4].snapshot,
    true,
  ]);
});

it("adopts no snapshots that return after another commit has taken their place", async () => {
  const table = await withCommits(5);
  const copyBack = await vanish(server, `${table.root}/snapshot`);
  await copyBack(/snapshot-[12]$/);
  await doctor(table, { acceptLoss: true });
  const { snapshot: own } = await table.commitReadable([], { timeMillis: table.commits[4].snapshot.timeMillis + 1 });
  await copyBack(/snapshot-[45]$/);
  afterTenSeconds();
  expect(await table.fail("getLatestSnapshot")).toMatchObject({
    status: 503,
    message: expect.stringContaining("snapshot-4"),
  });
  await table.files.delete("snapshot/snapshot-4", "snapshot/snapshot-5");
  expect((await table.latest()).snapshot).toEqual(own);
});

it("purges no table while its own directory is away, though the drop came meanwhile", async () => {
  const table = await withCommits(1);
  const copyBack = await vanish(server, table.root);
  await table.call("dropTable");
  expect(await table.fail("purgeFromTrash", { path: { id: table.id } })).toMatchObject(UNAVAILABLE);
  await copyBack();
  await table.call("purgeFromTrash", { path: { id: table.id } });
  expect(await filesUnder(server, table.root)).toEqual({});
});

it.each(["snapshot/snapshot-2", "schema/schema-0", "snapshot/snapshot-3"])(
  "names %s while it is cut short, and mends the table when that is accepted",
  async (path) => {
    const table = await withCommits(2);
    const before = await filesUnder(server, `${table.root}/snapshot`);
    await table.files.write(path, '{"version": 3,');
    afterTenSeconds();
    expect(await table.fail("getLatestSnapshot")).toMatchObject({
      status: 503,
      message: expect.stringContaining(path),
    });
    expect(await doctor(table, { acceptLoss: true })).toEqual(["missingFiles repaired"]);
    expect([await filesUnder(server, `${table.root}/snapshot`), await doctor(table)]).toEqual([before, []]);
  },
);

describe("a registered table", () => {
  const LIST = record("list", { _FILE_NAME: "string", _NUM_ADDED_FILES: "long", _NUM_DELETED_FILES: "long" });
  const FILE = record("file", { _FILE_SIZE: "long", _ROW_COUNT: "long" });
  const MANIFEST = record("entry", { _KIND: "int", _PARTITION: "bytes", _TOTAL_BUCKETS: "int", _FILE: FILE });
  const DAY_A = Buffer.from("0000000100000000000000006100000000000081", "hex");

  /** It has one data file, in the partition dt=a, and nobody has asked for its partitions yet. */
  async function registered() {
    const path = `${server.platform.warehouse}-${uniqueName("registered")}`;
    const model = await newTable(server, { partitionKeys: ["dt"] });
    const entry = { _KIND: 0, _PARTITION: DAY_A, _TOTAL_BUCKETS: -1, _FILE: { _FILE_SIZE: 100, _ROW_COUNT: 3 } };
    const files = {
      "schema/schema-0": await model.files.read("schema/schema-0"),
      "snapshot/snapshot-1": stringifyJson(snapshot(1, { baseManifestList: "base", deltaManifestList: "delta" })),
      "manifest/base": avroFile(LIST, []),
      "manifest/delta": avroFile(LIST, [{ _FILE_NAME: "one", _NUM_ADDED_FILES: 1, _NUM_DELETED_FILES: 0 }]),
      "manifest/one": avroFile(MANIFEST, [entry]),
    };
    for (const [name, content] of Object.entries(files))
      await server.storeOf(path).write(`${path}/${name}`, Buffer.from(content));
    await model.call("registerTable", { body: { identifier: { database: model.path.database, object: "r" }, path } });
    return openTable(server, model.at({ table: "r" }));
  }

  const PARTITIONS = { partitions: [{ spec: { dt: "a" }, recordCount: 3 }] };

  it.each([
    ["nothing", /^$/],
    ["only its schema", /^schema/],
    ["no manifests", /^schema|^snapshot/],
  ])("lists no partitions while storage has %s, and all of them afterwards", async (_, arrived) => {
    const table = await registered();
    const copyBack = await vanish(server, table.root);
    await copyBack(arrived);
    expect(await table.fail("listPartitions")).toMatchObject(UNAVAILABLE);
    expect((await table.call("getTable")).isExternal).toBe(true);
    await copyBack();
    expect(await table.call("listPartitions")).toMatchObject(PARTITIONS);
  });

  it("reads a manifest again that it found half copied, by itself or for doctor", async () => {
    for (const mend of [afterTenSeconds, (table) => doctor(table, { statistics: true, repair: true })]) {
      const table = await registered();
      const copyBack = await vanish(server, `${table.root}/manifest`);
      await copyBack();
      await table.files.write("manifest/one", "Obj");
      expect((await table.fail("listPartitions")).status).toBe(503);
      await copyBack();
      await mend(table);
      expect(await table.call("listPartitions")).toMatchObject(PARTITIONS);
    }
  });

  it("takes no first commit anew while its snapshots are away", async () => {
    const table = await registered();
    await vanish(server, `${table.root}/snapshot`);
    const body = { tableId: table.id, snapshot: snapshot(1), statistics: [] };
    for (const call of [["getLatestSnapshot"], ["listTags"], ["commitTable", { body }]])
      expect(await table.fail(...call)).toMatchObject(UNAVAILABLE);
  });
});
