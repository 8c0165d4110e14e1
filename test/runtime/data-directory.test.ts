import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { warehouses } from "../../src/db/schema/catalogs.ts";
import { serverState } from "../../src/db/schema/server.ts";
import { openEmbedded } from "../../src/runtime/database/embedded/open.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { createLog } from "../../src/runtime/log.ts";
import { startServer } from "../../src/runtime/server.ts";
import { apiOf } from "../support/api.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { newTable, openTable } from "../support/tables.ts";

const TOKEN = "admin-token-for-tests";
const log = createLog("silent");
const toFirst = { body: { instant: { type: "snapshot", snapshotId: 1 } } };
const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true });
const pathOf = (location) => location.slice("file://".length);

async function serve(dataDir, options = {}) {
  const { url, close } = await startServer({ dataDir, host: "127.0.0.1", port: 0, adminToken: TOKEN, log, ...options });
  onTestFinished(close);
  const server = { url, close, admin: apiOf(url, TOKEN), storeOf: () => diskStore() };
  return {
    ...server,
    open: (table) => openTable(server, server.admin.at(table.path)),
    states: async () => (await server.admin.call("listWarehouses")).warehouses.map(({ state }) => state),
  };
}

/** A data directory that is not being served, with a table of two snapshots. */
async function stoppedServer(optionsIn = (_root) => ({}), more = async (_server) => ({})) {
  const root = scratchDirectory();
  const server = await serve(`${root}/original`, optionsIn(root));
  const table = await newTable(server);
  await table.commitReadable();
  await table.commitReadable();
  const made = await more(server);
  await server.close();
  return { root, original: `${root}/original`, table, ...made };
}

async function expectToWorkOnItsOwn(server, directory, table) {
  const there = await server.open(table);
  expect([there.root.startsWith(`file://${directory}/`), (await there.latest()).snapshot.id]).toEqual([true, 2]);
  expect((await newTable(server, {}, there)).root).toContain(`file://${directory}/`);
  await there.call("rollbackTable", toFirst);
  await there.call("dropTable");
  await there.call("purgeFromTrash", { path: { id: there.id } });
  expect(existsSync(pathOf(there.root))).toBe(false);
}

it("a copy works on its own warehouses, and leaves the original's alone", async () => {
  const { root, original, table, nested } = await stoppedServer(undefined, async (server) => ({
    nested: await newTable(server, {}, await inNewCatalog(server.admin)),
  }));
  const before = readdirSync(`${original}/warehouse`, { recursive: true });
  copy(original, `${root}/copy`);
  const server = await serve(`${root}/copy`);
  await expectToWorkOnItsOwn(server, `${root}/copy`, table);
  expect((await server.open(nested)).root).toContain(`${root}/copy/`);
  expect(readdirSync(`${original}/warehouse`, { recursive: true })).toEqual(before);

  const stale = await (await server.open(nested)).nextCommit();
  await nested.files.write(`manifest/${stale.snapshot.deltaManifestList}`, "");
  expect((await nested.via(server).fail("commitTable", { body: stale })).message).toContain("has moved");
  expect([await server.states(), await (await serve(original)).states()]).toEqual([
    ["owned", "owned"],
    ["owned", "owned"],
  ]);
});

/** As after the migration: nothing is recorded of its files, and its warehouse has no marks. */
async function asReleased(directory, warehouse) {
  const { db, close } = await openEmbedded(directory, { log });
  await db.update(serverState).set({ dataDirectory: null, dataDirectoryId: null, databaseFiles: null });
  await db.update(warehouses).set({ mark: "due" });
  await close();
  rmSync(`${warehouse}/.lakeward`, { recursive: true });
}

it("a copy of one that release 0.1 left does too", async () => {
  const { root, original, table } = await stoppedServer();
  await asReleased(original, `${original}/warehouse`);
  copy(original, `${root}/copy`);
  await expectToWorkOnItsOwn(await serve(`${root}/copy`), `${root}/copy`, table);
  expect(await table.files.list("snapshot")).toContain("snapshot-2");
});

it("an upgrade that is rehearsed on a copy claims no warehouse outside it, and the real one does", async () => {
  const { root, original } = await stoppedServer((root) => ({ warehouse: `${root}/lake` }));
  await asReleased(original, `${root}/lake`);
  copy(original, `${root}/copy`);
  expect(await (await serve(`${root}/copy`, { warehouse: `${root}/lake` })).states()).toEqual(["unclaimed"]);
  expect(await (await serve(original, { warehouse: `${root}/lake` })).states()).toEqual(["owned"]);
});

it("one that is renamed works where it now lies, and still owns a warehouse outside it", async () => {
  const { root, original, table } = await stoppedServer(undefined, (server) =>
    inNewCatalog(server.admin, { warehouse: `${scratchDirectory()}/outside` }).then(() => ({})),
  );
  renameSync(original, `${root}/moved`);
  const server = await serve(`${root}/moved`);
  expect(await server.states()).toEqual(["owned", "owned"]);
  await expectToWorkOnItsOwn(server, `${root}/moved`, table);
  expect(existsSync(original)).toBe(false);
});

it.each([
  ["outside it", (root) => ({ warehouse: `${root}/lake` })],
  [
    "behind a link in it",
    (root) => {
      for (const name of ["original", "lake"]) mkdirSync(`${root}/${name}`);
      symlinkSync(`${root}/lake`, `${root}/original/warehouse`);
      return {};
    },
  ],
])("a copy does not own a warehouse %s, even if it starts first", async (_, optionsIn) => {
  const { root, original, table } = await stoppedServer(optionsIn);
  copy(original, `${root}/copy`);
  const server = await serve(`${root}/copy`);
  expect((await table.via(server).fail("rollbackTable", toFirst)).message).toContain("another deployment");
  await table.via(await serve(original)).call("rollbackTable", toFirst);
});

it.each([
  ["in place of the present one", true],
  ["over the present one's files", false],
])("an older database that is put back %s owns nothing, and spares a table rescued since", async (_, replaces) => {
  const { root, original, table } = await stoppedServer();
  const first = await serve(original);
  await table.via(first).call("dropTable");
  await first.close();
  copy(`${original}/database`, `${root}/older`);
  const second = await serve(original);
  await second.admin.call("restoreFromTrash", { path: { id: table.id }, body: {} });
  expect(await second.states()).toEqual(["owned"]);
  await second.close();

  // Only PG_VERSION's identity matters, and `cp` over an existing file keeps it.
  const version = `${original}/database/PG_VERSION`;
  if (!replaces) renameSync(version, `${root}/version`);
  rmSync(`${original}/database`, { recursive: true });
  copy(`${root}/older`, `${original}/database`);
  if (!replaces) renameSync(`${root}/version`, version);
  const third = await serve(original);
  expect(await third.states()).toEqual(["foreign"]);
  await third.admin.call("takeOverWarehouse", { body: { force: true } });
  expect((await third.admin.fail("purgeFromTrash", { path: { id: table.id } })).message).toContain("may be in use");
});

it("the metrics show a warehouse that is an empty mount point, also after a start on it", async () => {
  const warehouseIn = (root) => ({ warehouse: `${root}/mount`, sweepSeconds: 1 });
  const { root, original } = await stoppedServer(warehouseIn);
  renameSync(`${root}/mount`, `${root}/away`);
  const { url } = await serve(original, warehouseIn(root));
  const metrics = () => expect.poll(async () => (await fetch(`${url}/metrics`)).text(), { timeout: 60_000 });
  await metrics().toContain('lakeward_warehouses{state="missing"} 1');
  renameSync(`${root}/away`, `${root}/mount`);
  await metrics().toContain('lakeward_warehouses{state="owned"} 1');
});
