import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { eq } from "drizzle-orm";
import { describe, expect, it, onTestFinished } from "vitest";
import { initialize } from "../../src/catalog/initialize.ts";
import { runMove } from "../../src/client/move.ts";
import { tables } from "../../src/db/schema/tables.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { inNewCatalog } from "../support/catalogs.ts";
import { postgresUrl } from "../support/database.ts";
import { commitFiles, movingScene } from "../support/moving.ts";
import { startServer, useServer } from "../support/server.ts";
import { FIELDS, newTable, openTable } from "../support/tables.ts";

const server = useServer();
const onDisk = () => `file://${server.directory}/${randomUUID()}`;
const filesOf = ({ problems }) => problems.map(({ file }) => file).sort();
const withoutMarks = (path) => !path.startsWith(".lakeward/");

describe("a whole copy", () => {
  it("need not have what was derived for Iceberg readers, but must have other files in that directory", async () => {
    const { table, copy, move, write } = await movingScene(server);
    await copy();
    await write(`${table.root}/iceberg/${randomUUID()}/manifest.avro`, "derived");
    await write(`${table.root}/iceberg/notes/readme`, "somebody's own");
    expect(filesOf(await move({ dryRun: true }))).toEqual(["iceberg/notes/readme"]);
  });

  it("becomes the catalog's, with its branches and trash, after a dry run that changes nothing", async () => {
    const { from, to, api, database, table, copy, copied, contents, move, warehouses, write } =
      await movingScene(server);
    await table.call("createBranch", { body: { branch: "dev" } });
    const dropped = await newTable(server, {}, database, "old");
    await dropped.call("dropTable");
    await copy();
    await write(`${table.root}/snapshot/.left-behind.tmp`, "");
    const [source, copyBefore] = [await contents(from), await contents(to)];

    expect(await move({ dryRun: true })).toMatchObject({ checked: 2, problems: [], moved: false });
    expect([await warehouses(), await contents(to)]).toEqual([[[from, "owned"]], copyBefore]);
    expect(await move()).toMatchObject({ from, to, checked: 2, problems: [], moved: true, notes: [] });
    expect(await warehouses()).toEqual([[to, "owned"]]);

    const moved = await openTable(server, table);
    expect([moved.root, (await table.onBranch("dev")).root]).toEqual([copied(table.root), copied(table.root)]);
    await commitFiles(server.storeOf, moved, "data-3");
    await expect(commitFiles(server.storeOf, { ...moved, root: table.root }, "stale")).rejects.toThrow("Restart it");
    expect((await newTable(server, {}, database)).root).toContain(`${to}/shop.db/`);
    await api.call("purgeFromTrash", { path: { id: dropped.id } });
    expect(await contents(copied(dropped.root))).toEqual({});
    expect(await contents(from)).toMatchObject(source);
    expect((await api.call("runDoctor", { body: { catalog: api.path.catalog } })).findings).toEqual([]);
    const query = { catalog: api.path.catalog, operation: "moveWarehouse" };
    await expect.poll(async () => (await api.call("listAuditEntries", { query })).entries).toHaveLength(1);
  });

  it("gets the owner's mark, the records of restores and the empty directories that it lacks", async () => {
    const { from, to, api, database, table, copy, copied, contents, move, warehouses } = await movingScene(server);
    await table.call("dropTable");
    await api.call("restoreFromTrash", { path: { id: table.id }, body: {} });
    const csv = await newTable(server, { options: { type: "format-table", "file.format": "csv" } }, database);
    await copy(withoutMarks);
    await move();
    expect(await warehouses()).toEqual([[to, "owned"]]);
    const restores = await contents(`${from}/.lakeward/restored`);
    expect([Object.keys(restores).length, await contents(`${to}/.lakeward/restored`)]).toEqual([1, restores]);
    const { directories } = await server.storeOf(to).list(`${to}/shop.db`);
    expect(directories.map((name) => `${to}/shop.db/${name}`)).toContain(copied(csv.root));
  });

  it("comes with notes on what stays behind, and a database's stored location follows", async () => {
    const { from, to, api, database, copy, move } = await movingScene(server);
    const inner = await inNewCatalog(server.admin, { warehouse: `${from}/inner` });
    const external = await newTable(server, { options: { path: `${from}/kept` } }, database);
    const updates = { location: `${from}/shop.db`, other: `${from}/shop.dbx`, odd: "\u0000" };
    await database.call("alterDatabase", { body: { updates, removals: [] } });
    await copy();
    expect((await move()).notes).toEqual([
      expect.stringContaining(`Catalog ${inner.path.catalog} still has a warehouse at ${from}/inner`),
      expect.stringContaining("(1 in all)"),
    ]);
    expect((await external.call("getTable")).path).toBe(`${from}/kept`);
    expect((await database.call("getDatabase")).options).toEqual({ ...updates, location: `${to}/shop.db` });
    expect((await api.call("getCatalog")).warehouse).toBe(to);
  });

  it("is not undone by a server that still starts with the old warehouse", async () => {
    const own = await startServer();
    onTestFinished(() => own.close());
    const [from, to] = [own.platform.warehouse, `${own.platform.warehouse}-new`];
    const table = await newTable(own);
    const schema = await own.storeOf(from).read(`${table.root}/schema/schema-0`, MAX_READ_BYTES);
    await own.storeOf(to).write(`${to}${table.root.slice(from.length)}/schema/schema-0`, schema);
    expect((await runMove(own.admin.call, "default", { to })).notes).toEqual([expect.stringContaining("--warehouse")]);

    await initialize(own.services, { moveWarehouse: true });
    expect((await own.admin.call("getCatalog")).warehouse).toBe(to);
    expect(own.logs).toContainEqual(expect.objectContaining({ level: "warn", setting: from }));
  });
});

describe("a faulty copy", () => {
  it("is reported file by file, the trash included, and nothing changes", async () => {
    const { from, to, database, table, copy, copied, contents, move, warehouses, write, remove } =
      await movingScene(server);
    await table.call("createBranch", { body: { branch: "dev" } });
    const dropped = await newTable(server, {}, database, "old");
    await dropped.call("dropTable");
    await newTable(server, {}, database, "skipped");
    await copy((path) => withoutMarks(path) && !/\.lakeward-dropped|\/skipped-/.test(path));
    const root = copied(table.root);
    await remove(`${root}/bucket-0/data-1`);
    await remove(`${root}/branch/branch-dev/schema/schema-0`);
    await write(`${root}/bucket-0/data-2`, "ro");
    await write(`${root}/.lakeward-change`, randomUUID());
    await write(`${root}/tag/tag-deleted`, "{}");
    await write(
      `${root}/snapshot/snapshot-1`,
      (await table.files.read("snapshot/snapshot-1")).replace("writer", "WRITER"),
    );
    await write(
      `${root}/schema/schema-0`,
      (await table.files.read("schema/schema-0")).replace(
        /\d(\s*}\s*)$/,
        (end) => (end[0] === "1" ? "2" : "1") + end.slice(1),
      ),
    );
    const before = await contents(to);

    const report = await move();
    expect(
      report.problems.map(({ table, file }) => `${table}: ${file.replace(/dropped-.*/, "dropped")}`).sort(),
    ).toEqual([
      "shop.old (in the trash): .lakeward-dropped",
      "shop.orders: .lakeward-change",
      "shop.orders: branch/branch-dev/schema/schema-0",
      "shop.orders: bucket-0/data-1",
      "shop.orders: bucket-0/data-2",
      "shop.orders: schema/schema-0",
      "shop.orders: snapshot/snapshot-1",
      "shop.orders: tag/tag-deleted",
      "shop.skipped: ",
    ]);
    expect([report.moved, await warehouses(), await contents(to)]).toEqual([false, [[from, "owned"]], before]);
  });

  it("is checked against its manifests once the source has gone", async () => {
    const { to, table, copy, copied, contents, loseSource, move, warehouses, write, remove } =
      await movingScene(server);
    await copy(withoutMarks);
    await loseSource();
    const root = copied(table.root);
    await expect(move({ to: `${to}-typo` })).rejects.toThrow("holds no directory named NAME.db");
    await remove(`${root}/bucket-0/data-1`);
    await write(`${root}/bucket-0/data-2`, "ro");
    expect(filesOf(await move())).toEqual(["data-1", "data-2"]);
    for (const name of ["data-1", "data-2"]) await write(`${root}/bucket-0/${name}`, "rows");

    const [name, content] = Object.entries(await contents(root)).find(([path]) => path.includes("/manifest-"));
    await remove(`${root}/${name}`);
    expect(filesOf(await move())).toEqual([name]);
    await write(`${root}/${name}`, "Obj");
    expect((await move()).problems[0].detail).toContain("cannot be read");
    await server.storeOf(root).write(`${root}/${name}`, content);

    expect(await move()).toMatchObject({ moved: true, notes: [expect.stringContaining("is missing")] });
    expect(await warehouses()).toEqual([[to, "owned"]]);
  });
});

describe("a destination", () => {
  it("is refused if it overlaps the source, lies in a table or is reserved", async () => {
    const { from, to, database, table, copy, copied, move } = await movingScene(server);
    await expect(move({ to: from })).rejects.toThrow("already");
    await expect(move({ to: `${from}/copy` })).rejects.toThrow("overlaps the warehouse");
    await expect(move({ to: `${(await newTable(server)).root}/copy` })).rejects.toThrow("within a table");
    await expect(move({ to: `${server.platform.dataDirectory}/copy` })).rejects.toThrow("data directory");
    await expect(move({ to: "hdfs://cluster/copy" })).rejects.toThrow("--storage");
    await expect(move({ from: `${from}-other` })).rejects.toThrow(`Choose from ${from}`);
    await expect(move({ pageToken: "x" })).rejects.toThrow("page marker");

    await copy();
    const identifier = { database: "shop", object: "peek" };
    await database.call("registerTable", { body: { identifier, path: copied(table.root) } });
    expect(await move({ to })).toMatchObject({
      moved: false,
      problems: [{ detail: expect.stringContaining("overlaps") }],
    });
  });

  it("is refused if links lead from it back to the source", async () => {
    const { from, to, move } = await movingScene(server, { from: onDisk(), to: onDisk() });
    const [source, copy] = [from.slice(7), to.slice(7)];
    symlinkSync(source, `${copy}-link`);
    await expect(move({ to: `${to}-link` })).rejects.toThrow("link to it");
    mkdirSync(copy);
    symlinkSync(`${source}/shop.db`, `${copy}/shop.db`);
    expect((await move()).problems[0].detail).toContain("through a link");
  });

  it("is refused if a file, a folder or a mark in it is a link", async () => {
    const { from, table, copy, copied, move } = await movingScene(server, { from: onDisk(), to: onDisk() });
    await copy();
    const link = (location) => {
      rmSync(copied(location).slice(7), { recursive: true });
      symlinkSync(location.slice(7), copied(location).slice(7));
    };
    link(`${from}/.lakeward/owner`);
    await expect(move()).rejects.toThrow(".lakeward/owner is a link");
    link(`${table.root}/bucket-0/data-1`);
    link(`${table.root}/manifest`);
    const report = await move();
    expect([report.moved, filesOf(report)]).toEqual([false, ["bucket-0/data-1", "manifest"]]);
    expect(report.problems[0].detail).toContain("It is a link");
  });

  it("is refused to the source's owner if another deployment has marked it", async () => {
    const { from, to, copy, move, write, warehouses } = await movingScene(server);
    await copy();
    await write(`${to}/.lakeward/owner`, randomUUID());
    await expect(move({ dryRun: true })).rejects.toThrow("names another deployment");
    await expect(move()).rejects.toThrow("names another deployment");
    expect(await warehouses()).toEqual([[from, "owned"]]);
  });

  it.each([
    ["owned", "without marks", withoutMarks, "makes it the owner"],
    ["foreign", "with the source's marks", undefined, "take-over"],
  ])("is %s after a guest moves to a copy %s, and the source is untouched", async (state, _, wanted, note) => {
    const { from, to, copy, contents, move, write, warehouses } = await movingScene(server);
    await write(`${from}/.lakeward/owner`, randomUUID());
    expect(await warehouses()).toEqual([[from, "foreign"]]);
    await copy(wanted);
    const source = await contents(from);
    expect(await move()).toMatchObject({ moved: true, notes: [expect.stringContaining(note)] });
    expect([await warehouses(), await contents(from)]).toEqual([[[to, state]], source]);
  });

  it("is not claimed if it is an unclaimed source under another name", async () => {
    const { from, to, api, copy, contents, move, write, remove, warehouses } = await movingScene(server, {
      from: onDisk(),
      to: onDisk(),
    });
    // As a second mount does, which no link gives away.
    const disk = diskStore();
    const unalias = (location) => (Array.isArray(location) ? location.map(unalias) : location.replace(to, from));
    const mounted = Object.entries(disk).map(([name, call]) => [name, (at, ...more) => call(unalias(at), ...more)]);
    const replica = await server.replica({ disk: { ...Object.fromEntries(mounted), resolve: disk.resolve } });
    await write(`${from}/.lakeward/owner`, randomUUID());
    await warehouses();
    await remove(`${from}/.lakeward/owner`);
    const source = await contents(from);
    await copy();
    const { moved, notes } = await move({}, api.via(replica));
    expect([moved, notes.join("\n")]).toEqual([true, expect.stringMatching(/under another name.*take-over/s)]);
    expect([await warehouses(), await contents(from)]).toEqual([[[to, "unclaimed"]], source]);
  });
});

describe("work that races with a move", () => {
  /** A replica that stops at the first call to its disk that matches, until it is let go. */
  async function pausing(method, pattern) {
    const disk = diskStore();
    const gate = {};
    const reached = new Promise((resolve) => Object.assign(gate, { reach: resolve }));
    const opened = new Promise((resolve) => Object.assign(gate, { open: resolve }));
    async function paused(location, ...more) {
      if (pattern.test(location)) await Promise.all([gate.reach(), opened]);
      return disk[method](location, ...more);
    }
    return { replica: await server.replica({ disk: { ...disk, [method]: paused } }), reached, resume: gate.open };
  }

  it("stops it from an earlier page of a long catalog", async () => {
    const { to, api, database, table, copy, move, write, copied } = await movingScene(server);
    const all = [table];
    for (let count = 1; count < 22; count++) all.push(await newTable(server, {}, database));
    const [first] = all.sort((a, b) => (a.id < b.id ? -1 : 1));
    await copy();
    await write(`${copied(first.root)}/schema/schema-0`, "{");
    expect(await move()).toMatchObject({ checked: 22, moved: false, problems: [{ file: "schema/schema-0" }] });

    await copy();
    const { checked, nextPageToken: pageToken } = await api.call("moveWarehouse", { body: { to } });
    await first.commit();
    expect([checked, (await api.fail("moveWarehouse", { body: { to, pageToken } })).status]).toEqual([20, 503]);
    await copy();
    expect(await move()).toMatchObject({ checked: 22, moved: true });
  });

  it.each([
    ["commit", ({ table }) => table.commit()],
    ["create", ({ database }) => newTable(server, {}, database)],
    ["drop", ({ table }) => table.call("dropTable")],
  ])("stops it if a %s lands just before the switch", async (_, act) => {
    const scene = await movingScene(server, { to: onDisk() });
    await scene.copy();
    const { replica, reached, resume } = await pausing("write", new RegExp(`^${scene.to}/.lakeward/heartbeat`));
    const moving = scene.move({}, scene.api.via(replica));
    await reached;
    await act(scene);
    resume();
    await expect(moving).rejects.toThrow("have changed since the check began");
    expect(await scene.warehouses()).toEqual([[scene.from, "owned"]]);
  });

  // The embedded database runs one transaction at a time.
  it.runIf(postgresUrl)("stops it, without waiting, while an open transaction has a table's row", async () => {
    const { table, copy, move } = await movingScene(server);
    await copy();
    await server.services.db.transaction(async (tx) => {
      await tx.select().from(tables).where(eq(tables.id, table.id)).for("no key update");
      await expect(move()).rejects.toThrow("have changed since the check began");
    });
    expect((await move()).moved).toBe(true);
  });

  it("stops it while a table is held", async () => {
    const { table, copy, move } = await movingScene(server, { from: onDisk() });
    await copy();
    const { replica, reached, resume } = await pausing("create", /snapshot-2$/);
    const committing = table.via(replica).call("commitTable", { body: await table.nextCommit() });
    await reached;
    expect((await move()).problems[0].detail).toContain("under way");
    resume();
    expect(await committing).toEqual({ success: true });
  });

  it("is turned away if it is a create that began before the switch", async () => {
    const { to, database, copy, move } = await movingScene(server, { from: onDisk() });
    await copy();
    const { replica, reached, resume } = await pausing("resolve", /\/late-/);
    const body = { identifier: { database: "shop", object: "late" }, schema: { fields: FIELDS } };
    const creating = database.via(replica).fail("createTable", { body });
    await reached;
    expect((await move()).moved).toBe(true);
    resume();
    expect(await creating).toMatchObject({ status: 503, message: expect.stringContaining("has just moved") });
    expect((await newTable(server, {}, database, "late")).root).toContain(to);
  });

  it("is turned away if it is a commit that began before the switch", async () => {
    const { table, copy, move } = await movingScene(server, { from: onDisk() });
    await copy();
    const { replica, reached, resume } = await pausing("read", /schema-0$/);
    const late = await table.nextCommit();
    const committing = table.via(replica).fail("commitTable", { body: late });
    await reached;
    expect((await move()).moved).toBe(true);
    await table.files.write(`manifest/${late.snapshot.deltaManifestList}`, "");
    resume();
    expect((await committing).message).toContain("Restart it");
    expect([(await table.latest()).snapshot.id, await table.files.read("snapshot/snapshot-2")]).toEqual([1, undefined]);
  });
});
