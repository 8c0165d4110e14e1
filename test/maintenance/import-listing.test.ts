import { randomUUID } from "node:crypto";
import { cpSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { runMove } from "../../src/client/move.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { openStorage } from "../../src/storage/providers.ts";
import { MAX_READ_BYTES, StorageError } from "../../src/storage/store.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { backUp, filesUnder, restored, vanish } from "../support/copies.ts";
import { oldWarehouse, SCHEMA } from "../support/old-warehouse.ts";
import { useServer } from "../support/server.ts";
import { openTable } from "../support/tables.ts";
import { vendingStore } from "../support/vending.ts";

const server = useServer();

async function scene(root = undefined) {
  const [api, old] = [await inNewCatalog(server.admin), oldWarehouse(server, root)];
  /** Imports `{name: directory}` into the database `shop`, and gives each table's reason, note or outcome. */
  async function run(directories, { external = undefined, caller = api, ...request } = {}) {
    const tables = Object.entries(directories).map(([name, directory]) => ({
      ...{ database: "shop", name, external },
      location: directory.includes(":") ? directory : `${old.root}/${directory}`,
    }));
    const reply = await caller.call("importListing", { body: { tables, ...request } });
    return Object.fromEntries(reply.tables.map((one) => [one.table, one.reason ?? one.note ?? one.outcome]));
  }
  const warehouses = async () =>
    (await api.call("listWarehouses")).warehouses
      .filter(({ catalog, location }) => catalog === api.path.catalog && location.startsWith(old.root))
      .map(({ location, state }) => [location.slice(old.root.length), state]);
  return { ...old, api, run, warehouses, table: (table) => api.at({ database: "shop", table }) };
}

const onDisk = () => scene(`file://${server.directory}/${randomUUID()}`);
const pathOf = (location) => location.slice("file://".length);

it("adopts tables under their listed names wherever they lie, and no later import brings them in again", async () => {
  const { api, root, run, table, warehouses, writeTable } = await scene();
  const listed = { orders: "sales.db/orders_v2", events: "events", deep: "team/a/b/deep" };
  for (const directory of Object.values(listed)) await writeTable(directory);
  const before = await filesUnder(server, root);
  const all = (outcome) => ({ orders: outcome, events: outcome, deep: outcome });

  expect(await run(listed, { dryRun: true })).toEqual(all("importable"));
  expect(await filesUnder(server, root)).toEqual(before);
  expect([await run(listed), await run(listed)]).toEqual([all("imported"), all("present")]);
  expect(await warehouses()).toEqual([
    ["", "owned"],
    ["/team/a/b", "owned"],
  ]);
  expect((await api.call("runDoctor", { body: { catalog: api.path.catalog } })).findings).toEqual([]);
  for (const [name, directory] of Object.entries(listed)) {
    expect(await table(name).call("getTable")).toMatchObject({ path: `${root}/${directory}`, isExternal: false });
    expect((await (await openTable(server, table(name))).commit()).snapshot.id).toBe(8);
  }

  const { tables } = await api.call("importWarehouse", { body: { warehouse: root } });
  expect(tables).toMatchObject([{ outcome: "present", note: "The catalog has it as shop.orders." }]);
  expect(await run({ again: "events/" })).toEqual({ again: "The catalog has it as shop.events." });
  expect(await run({ events: "events" }, { caller: await inNewCatalog(server.admin) })).toEqual({
    events: `Its directory is that of table shop.events in catalog ${api.path.catalog}.`,
  });
});

it("brings a database's comment and properties, and overwrites none that the catalog has", async () => {
  const { api } = await scene();
  const options = { comment: "Sales", tier: "gold", location: "hdfs://nn/sales", owner: "etl" };
  const databases = [{ name: "sales", options }, { name: "default", options }, { name: "sys" }];
  await api.at({ database: "default" }).call("alterDatabase", { body: { updates: { tier: "ours" } } });
  const run = async (dryRun) => (await api.call("importListing", { body: { databases, dryRun } })).databases;
  const outcomes = (outcome) => [
    { database: "sales", outcome },
    { database: "default", outcome, note: "The catalog keeps its own, different value of: tier." },
    { database: "sys", outcome: "skipped", reason: expect.stringContaining("reserved") },
  ];
  expect([await run(true), await run(false), await run(false)]).toEqual(
    ["importable", "imported", "present"].map(outcomes),
  );
  const kept = { comment: "Sales", "metastore.location": "hdfs://nn/sales", "metastore.owner": "etl" };
  const optionsOf = async (database) => (await api.at({ database }).call("getDatabase")).options;
  expect(await optionsOf("sales")).toEqual({ ...kept, tier: "gold" });
  expect(await optionsOf("default")).toEqual({ ...kept, tier: "ours" });
});

it("refuses to drop an EXTERNAL table until an administrator agrees, and then purges its directory alone", async () => {
  const { api, root, run, table, write, writeTable } = await scene();
  await writeTable("data/orders");
  await writeTable("data/orders_old");
  await write("data/readme", "keep");
  expect(await run({ orders: "data/orders" }, { external: true })).toEqual({
    orders: expect.stringContaining("protected from drop"),
  });
  expect((await table("orders").fail("dropTable")).message).toContain("protected from drop");
  expect((await table("orders").fail("dropDatabase")).message).toContain("protected from drop");

  const { id } = await table("orders").call("getTable");
  const resource = { type: "TABLE", database: "shop", table: "orders" };
  await api.call("setProtection", { body: { resource, protected: false } });
  await table("orders").call("dropTable");
  expect(await run({ orders: "data/orders" })).toEqual({ orders: "It belongs to a table that is in the trash." });
  await api.call("purgeFromTrash", { path: { id } });
  expect(
    Object.keys(await filesUnder(server, root))
      .filter((file) => !file.includes(".lakeward/"))
      .sort(),
  ).toEqual([
    "data/orders_old/manifest/list",
    "data/orders_old/schema/schema-0",
    "data/orders_old/snapshot/LATEST",
    "data/orders_old/snapshot/snapshot-7",
    "data/readme",
  ]);
});

it("protects a table whose directory holds somebody else's, which its own data directory is not", async () => {
  const { run, table, write, writeTable } = await scene();
  await writeTable("mixed");
  await write("mixed/exports/report.csv", "1");
  await writeTable("own", { "data-file.path-directory": "data/files" });
  await write("own/data/files/bucket-0/data-0.parquet", "1");
  expect(await run({ mixed: "mixed", own: "own" }, { external: false })).toEqual({
    mixed: expect.stringContaining("such as exports,"),
    own: "imported",
  });
  expect((await table("mixed").fail("dropTable")).message).toContain("protected from drop");
  await table("own").call("dropTable");
});

it("takes what a server derived for Iceberg readers for the table's own, and nothing else in that directory", async () => {
  const { write, writeTable, run } = await scene();
  const derived = "iceberg/0b56a6f4-e42d-4127-9962-6cd1129c7b67/manifest.avro";
  for (const name of ["read", "mixed"]) {
    await writeTable(`data/${name}`);
    await write(`data/${name}/${derived}`, "derived");
  }
  await write("data/mixed/iceberg/exports/rows.parquet", "keep");
  expect(await run({ read: "data/read", mixed: "data/mixed" })).toEqual({
    read: "imported",
    mixed: expect.stringMatching(/such as iceberg,.*protected/),
  });
});

it("takes neither a loose file, a hidden directory nor another key's partition for Paimon's own", async () => {
  const { run, write, writeTable } = await scene();
  const strays = { loose: "export.csv", hidden: "_old/part-0", hive: "dt=1/part-0", tidy: "a%3Ab=1/bucket-0/data-0" };
  for (const [name, path] of Object.entries(strays)) await write(`${name}/${path}`, "1");
  for (const name of [...Object.keys(strays), "host", "host/_backup"]) await writeTable(name);
  for (const path of ["_SUCCESS", "schema_$folder$", "_temporary/0/x", ".lakeward-undone/x"])
    await write(`tidy/${path}`, "1");
  const fields = [...SCHEMA.fields, { id: 3, name: "a:b", type: "STRING" }];
  await write("tidy/schema/schema-0", JSON.stringify({ ...SCHEMA, fields, highestFieldId: 3, partitionKeys: ["a:b"] }));
  expect(await run({ loose: "loose", hidden: "hidden", hive: "hive", tidy: "tidy", host: "host" })).toEqual({
    loose: expect.stringMatching(/such as export\.csv,.*protected/),
    hidden: expect.stringMatching(/such as _old,.*protected/),
    hive: expect.stringMatching(/such as dt=1,.*protected/),
    tidy: "imported",
    host: expect.stringMatching(/holds another table, at .*\/_backup\./),
  });
});

it("follows a warehouse's links to where the files lie, and leaves another deployment's alone", async () => {
  const { api, root, table, warehouses, write, writeTable } = await onDisk();
  for (const directory of ["wh/shop.db/real", "disk/far", "theirs/live.db/t", "theirs/sub/x.db/t"])
    await writeTable(directory);
  await write("theirs/.lakeward/owner", randomUUID());
  const links = {
    ...{ "wh/shop.db/alias": "wh/shop.db/real", "wh/shop.db/far": "disk/far", "wh/live.db": "theirs/live.db" },
    ...{ named: "wh", inside: "theirs/sub" },
  };
  for (const [link, target] of Object.entries(links))
    symlinkSync(pathOf(`${root}/${target}`), pathOf(`${root}/${link}`));
  const imported = async (name) =>
    (await api.call("importWarehouse", { body: { warehouse: `${root}/${name}` } })).tables;
  const theirs = { table: "t", outcome: "skipped", reason: expect.stringContaining("another deployment") };

  expect(await imported("inside")).toMatchObject([theirs]);
  expect(await imported("named")).toMatchObject([
    theirs,
    { table: "alias", outcome: "skipped", reason: expect.stringContaining("only a link") },
    { table: "far", outcome: "imported", note: expect.stringContaining(`a link to ${root}/disk/far,`) },
    { table: "real", outcome: "imported" },
  ]);
  expect((await warehouses()).map(([name]) => name)).toEqual(["/disk", "/named"]);
  expect((await table("far").call("getTable")).path).toBe(`${root}/disk/far`);
  expect((await table("far").fail("dropTable")).message).toContain("protected from drop");
  await table("real").call("dropTable");
});

it("destroys nothing of a table whose recorded location leads by a link into another deployment's warehouse", async () => {
  const { api, root, run, table, write, writeTable } = await onDisk();
  await writeTable("wh/live.db/t");
  await run({ t: "wh/live.db/t" });
  await table("t").call("createTag", { body: { tagName: "kept" } });
  await write("theirs/.lakeward/owner", randomUUID());
  renameSync(pathOf(`${root}/wh/live.db`), pathOf(`${root}/theirs/live.db`));
  symlinkSync(pathOf(`${root}/theirs/live.db`), pathOf(`${root}/wh/live.db`));
  const theirs = `${root}/theirs belongs to another deployment`;

  expect((await table("t").fail("deleteTag", { path: { tag: "kept" } })).message).toContain(theirs);
  const { id } = await table("t").call("getTable");
  await table("t").call("dropTable");
  expect((await api.fail("purgeFromTrash", { path: { id } })).message).toContain(theirs);
  await api.call("restoreFromTrash", { path: { id }, body: {} });
  expect((await table("t").call("listTags")).tags).toEqual(["kept"]);
});

it("skips, with the reason, what cannot be a managed table", async () => {
  const { run, warehouses, write, writeTable } = await scene();
  for (const directory of ["outer", "outer/more/inner", "host"]) await writeTable(directory);
  await write("host/wh/.lakeward/owner", randomUUID());
  await writeTable("objects", { type: "object-table", path: "s3://elsewhere/pictures" });
  const listed = {
    ...{ outer: "outer", inner: "outer/more/inner", host: "host", objects: "objects", gone: "gone" },
    ...{ remote: "gs://bucket/t", top: "file:/top", dots: "a/../b" },
  };
  const expected = {
    outer: expect.stringMatching(/holds another table, at .*\/outer\/more\/inner\./),
    inner: expect.stringMatching(/lies within the table at .*\/outer\./),
    host: expect.stringMatching(/holds the warehouse .*\/host\/wh\./),
    objects: expect.stringContaining("its files are at s3://elsewhere/pictures"),
    gone: expect.stringMatching(/^The server finds nothing at .*\/gone\.$/),
    remote: expect.stringContaining("gs://bucket/t: Google Cloud Storage is not supported"),
    top: expect.stringContaining("at the root of its storage"),
    dots: expect.stringContaining("a . or .. segment"),
  };
  expect([await run(listed, { dryRun: true }), await run(listed)]).toEqual([expected, expected]);
  expect(await warehouses()).toEqual([]);
});

it("takes no table from another deployment's warehouse, however deep it lies or whatever link leads there", async () => {
  const { api, root, run, write, writeTable } = await onDisk();
  for (const directory of ["wh/a.db/t", "wh/t", "wh/x/y/t"]) await writeTable(directory);
  await write("wh/.lakeward/owner", randomUUID());
  symlinkSync(`${pathOf(root)}/wh/a.db`, `${pathOf(root)}/link`);
  const theirs = expect.stringContaining("another deployment");
  const listed = { a: "wh/a.db/t", b: "wh/t", c: "wh/x/y/t", d: "link/t" };
  expect(await run(listed)).toEqual({ a: theirs, b: theirs, c: theirs, d: theirs });

  await api.call("takeOverWarehouse", { body: { warehouse: `${root}/wh/x/y`, force: true } });
  expect(await run(listed)).toEqual({ a: theirs, b: theirs, c: "imported", d: theirs });
});

it("treats the directory above such a table as a warehouse: when it is missing, and in a restored database", async () => {
  const { api, root, run, table, warehouses, writeTable } = await scene();
  await writeTable("data/orders");
  await run({ orders: "data/orders" });
  const bringBack = await vanish(server, `${root}/data`);
  expect(await warehouses()).toEqual([["/data", "missing"]]);
  await bringBack();

  const copy = (await restored(server, await backUp(server))).admin.at(table("orders").path);
  const { id } = await copy.call("getTable");
  await copy.call("dropTable");
  expect((await copy.fail("purgeFromTrash", { path: { id } })).message).toContain("another deployment");
  expect((await api.call("runDoctor", { body: { catalog: api.path.catalog } })).findings).toEqual([]);
});

it("moves such a warehouse, also once its source is gone", async () => {
  const { api, root, run, table, warehouses, writeTable } = await onDisk();
  await writeTable("from/orders");
  await run({ orders: "from/orders" });
  const move = (to) => {
    cpSync(`${pathOf(root)}/spare`, `${pathOf(root)}/${to}`, { recursive: true });
    return runMove(api.call, api.path.catalog, { from: `${root}/from`, to: `${root}/${to}` });
  };
  cpSync(`${pathOf(root)}/from`, `${pathOf(root)}/spare`, { recursive: true });
  rmSync(`${pathOf(root)}/from`, { recursive: true });
  expect((await move("to.db")).problems).toMatchObject([{ detail: expect.stringContaining("does not end in .db") }]);
  expect(await move("to")).toMatchObject({ moved: true, checked: 1 });
  expect((await table("orders").call("getTable")).path).toBe(`${root}/to/orders`);
  expect(await warehouses()).toEqual([["/to", "owned"]]);
});

it("confines the keys of a table in another bucket to it, and purges it only on that bucket's mark", async () => {
  const { fake, storage } = await vendingStore();
  const api = await inNewCatalog(server.admin, { warehouse: "s3://lake/w", storage });
  const { store } = openStorage(storage, server.platform);
  const old = oldWarehouse({ storeOf: () => store }, "s3://other");
  for (const directory of ["orders", "orders_old"]) await old.writeTable(directory);
  const tables = [{ database: "shop", name: "orders", location: "s3a://other/orders" }];
  await api.call("importListing", { body: { tables } });

  const table = api.at({ database: "shop", table: "orders" });
  const { id, path } = await table.call("getTable");
  expect(path).toBe("s3://other/orders");
  await table.call("getTableToken");
  const allowed = JSON.parse(fake.sessions.at(-1).Policy).Statement.filter(({ Effect }) => Effect === "Allow");
  const patterns = JSON.stringify(allowed).match(/(?<=s3:::)[^"]*\/[^"]*/g);
  expect(patterns).toContain("other/orders/*");
  expect(patterns.filter((pattern) => !/^other\/orders(\/|$)/.test(pattern))).toEqual([]);

  await table.call("dropTable");
  const mark = "s3://other/.lakeward/owner";
  const owner = await store.read(mark, MAX_READ_BYTES);
  await store.delete([mark]);
  expect((await api.fail("purgeFromTrash", { path: { id } })).message).toContain("s3://other is empty, or lacks");
  await store.write(mark, owner);
  await api.call("purgeFromTrash", { path: { id } });
  expect((await store.list("s3://other")).directories.sort()).toEqual([".lakeward", "orders_old"]);
  const { entries } = await api.call("listAuditEntries", { query: { operation: "deleteTableFiles" } });
  expect(entries.map(({ detail }) => detail)).toContainEqual({ id, location: path });
});

it("skips a table to which the server could not commit, and names one whose drop it cannot mark", async () => {
  const { api, root, run, table, writeTable } = await onDisk();
  for (const name of ["closed", "open"]) await writeTable(name);
  const before = await filesUnder(server, `${root}/open`);
  let closed = `${root}/closed/snapshot/`;
  const disk = diskStore();
  const create = (location, content) =>
    location.startsWith(closed) ? Promise.reject(new StorageError("Denied.", "no")) : disk.create(location, content);
  const caller = api.via(await server.replica({ disk: { ...disk, create } }));
  expect(await run({ closed: "closed", open: "open" }, { caller })).toEqual({ closed: "Denied.", open: "imported" });
  expect(await filesUnder(server, `${root}/open`)).toEqual(before);

  closed = `${root}/open/`;
  const { id } = await table("open").call("getTable");
  await caller.at({ database: "shop", table: "open" }).call("dropTable");
  expect((await caller.fail("purgeFromTrash", { path: { id } })).message).toContain(`can write in ${root}/open.`);
});

it("does not list the whole warehouse again for each part of a dry run", async () => {
  const { root, run, writeTable } = await onDisk();
  for (const directory of ["a.db/t", "b.db/t"]) await writeTable(directory);
  const list = vi.spyOn(server.platform.disk, "list");
  for (let part = 0; part < 3; part++)
    expect(await run({ t: "a.db/t" }, { dryRun: true })).toEqual({ t: "importable" });
  expect(list.mock.calls.filter(([directory]) => directory === `${root}/b.db`)).toHaveLength(1);
});
