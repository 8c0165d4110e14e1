import { EventEmitter, once } from "node:events";
import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { tables } from "../../src/db/schema/tables.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { MAX_READ_BYTES, StorageError } from "../../src/storage/store.ts";
import { useServer } from "../support/server.ts";
import { added, FIELDS, newDatabase, newTable } from "../support/tables.ts";

const server = useServer({ storage: undefined });

/** A replica whose disk lets `fault` stand in for the calls of one method on matching files. */
async function faulty(method, pattern, fault) {
  const disk = diskStore();
  const call = (target, ...rest) => {
    const real = () => disk[method](target, ...rest);
    return pattern.test(String(target)) ? fault(real) : real();
  };
  return server.replica({ disk: { ...disk, [method]: call } });
}

const refuse = () => Promise.reject(new StorageError("The disk is full.", "no"));
const timeOut = () => Promise.reject(new StorageError("Timed out.", "unknown"));
const landThenTimeOut = (real) => real().then(timeOut);

/** Lets time pass for the table's lease, which runs on the database's clock. */
async function age(table, milliseconds) {
  const earlier = (column) => sql`${column} - ${milliseconds}`;
  const aged = { leaseUntil: earlier(tables.leaseUntil), lateWritesUntil: earlier(tables.lateWritesUntil) };
  await server.services.db.update(tables).set(aged).where(eq(tables.id, table.id));
}

describe("an interrupted commit", () => {
  it.each([
    ["before its file", "create", /snapshot-2/, timeOut],
    ["after its file", "create", /snapshot-2/, landThenTimeOut],
    ["at the hint", "write", /LATEST/, refuse],
  ])("%s gets 500, and another replica finishes it once", async (_, ...fault) => {
    const table = await newTable(server);
    await table.commit([added({})]);
    const body = await table.nextCommit([added({})]);
    expect((await table.via(await faulty(...fault)).fail("commitTable", { body })).status).toBe(500);

    expect(await table.latest()).toMatchObject({ snapshot: body.snapshot, fileCount: 2 });
    expect(await table.send(body)).toBe(true);
    expect([(await table.latest()).fileCount, await table.files.read("snapshot/LATEST")]).toEqual([2, "2"]);
  });

  it("is aborted with 503 if its file certainly was not written, and may be sent again", async () => {
    const table = await newTable(server);
    const body = await table.nextCommit();
    const error = await table.via(await faulty("create", /snapshot/, refuse)).fail("commitTable", { body });
    expect(error).toMatchObject({ status: 503, message: "The disk is full." });
    expect(await table.latest()).toBeUndefined();
    expect(await table.send(body)).toBe(true);
  });

  it("is aborted with 503 if storage is down altogether", async () => {
    const table = await newTable(server);
    const down = await server.replica({ disk: { ...diskStore(), create: refuse, exists: refuse } });
    expect((await table.via(down).fail("commitTable", { body: await table.nextCommit() })).status).toBe(503);
    expect(await table.latest()).toBeUndefined();
  });

  it("is kept if a file was in its way that could not be read, since that may be its own", async () => {
    const table = await newTable(server);
    const disk = diskStore();
    const create = (...put) => disk.create(...put).then(() => false);
    const body = await table.nextCommit([added({})]);
    const read = (location) => (location.endsWith("/snapshot-1") ? refuse() : disk.read(location, MAX_READ_BYTES));
    const blind = await server.replica({ disk: { ...disk, create, read } });
    expect((await table.via(blind).fail("commitTable", { body })).status).toBe(500);
    expect(await table.latest()).toMatchObject({ snapshot: body.snapshot, fileCount: 1 });
  });

  it("is kept if the file that was in its way has gone missing, since that may be its own", async () => {
    const table = await newTable(server);
    const body = await table.nextCommit([added({})]);
    const vanishing = await faulty("create", /snapshot-1/, async () => false);
    expect((await table.via(vanishing).fail("commitTable", { body })).status).toBe(500);
    expect(await table.latest()).toMatchObject({ snapshot: body.snapshot, fileCount: 1 });
  });

  it("has an expired snapshot that it wrote back removed, and no readable one with it", async () => {
    const table = await newTable(server);
    const { snapshot: readable } = await table.commit();
    await table.files.write(`manifest/${readable.baseManifestList}`, "");
    for (let i = 0; i < 2; i++) await table.commit();
    await table.files.write("snapshot/EARLIEST", "3");
    await server.services.db.update(tables).set({ lateWritesUntil: 0 }).where(eq(tables.id, table.id));
    await sweep(server.services);
    expect(await table.files.list("snapshot")).toEqual(["EARLIEST", "LATEST", "snapshot-1", "snapshot-3"]);
  });

  it("is finished by the sweep when nobody asks for the table", async () => {
    const table = await newTable(server);
    await table
      .via(await faulty("create", /snapshot/, timeOut))
      .fail("commitTable", { body: await table.nextCommit() });
    await age(table, 60_000);
    await sweep(server.services);
    expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-1"]);
  });

  it("is acknowledged if another replica finished it, though the table has been dropped since", async () => {
    const table = await newTable(server);
    const slow = await faulty("write", /LATEST/, async (real) => {
      await table.latest();
      await table.call("dropTable");
      return real();
    });
    expect(await table.via(slow).call("commitTable", { body: await table.nextCommit() })).toEqual({ success: true });
  });

  it("holds up no other table, and its late hint is put right", async () => {
    const [table, other] = [await newTable(server), await newTable(server)];
    const signals = new EventEmitter();
    const reached = once(signals, "stalled");
    const slow = await faulty("write", new RegExp(`${table.id}.*LATEST`), (real) => {
      signals.emit("stalled");
      return once(signals, "resume").then(real);
    });
    const first = table.via(slow).call("commitTable", { body: await table.nextCommit() });
    await reached;
    expect(await other.via(slow).call("commitTable", { body: await other.nextCommit() })).toEqual({ success: true });

    await table.commit();
    signals.emit("resume");
    expect(await first).toEqual({ success: true });
    expect(await table.files.read("snapshot/LATEST")).toBe("1");
    await age(table, 60_000);
    await sweep(server.services);
    expect(await table.files.read("snapshot/LATEST")).toBe("2");
  });
});

describe("another interrupted change", () => {
  it("a rollback is finished before the next commit is judged", async () => {
    const table = await newTable(server);
    for (let i = 0; i < 3; i++) await table.commit([added({})]);
    const onOldHead = await table.nextCommit();
    const body = { instant: { type: "snapshot", snapshotId: 1 } };
    expect((await table.via(await faulty("delete", /snapshot-2/, refuse)).fail("rollbackTable", { body })).status).toBe(
      500,
    );

    expect(await table.send(onOldHead)).toBe(false);
    expect(await table.latest()).toMatchObject({ snapshot: { id: 1 }, fileCount: 1 });
    expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-1"]);
  });

  it.each([
    ["a fast-forward", "forwardBranch", {}, ""],
    ["a rename", "renameBranch", { toBranch: "c" }, "branch/branch-c/"],
  ])("%s whose source expires meanwhile points EARLIEST past the gap", async (_, operation, body, target) => {
    const table = await newTable(server);
    await table.call("createBranch", { body: { branch: "b" } });
    const branch = await table.onBranch("b");
    for (let i = 0; i < 3; i++) await branch.commit();
    const expiring = await faulty("read", /branch-b\/snapshot\/snapshot-2/, (real) =>
      table.files.delete("branch/branch-b/snapshot/snapshot-2").then(real),
    );
    await table.via(expiring).call(operation, { path: { branch: "b" }, body });
    expect(await table.files.read(`${target}snapshot/EARLIEST`)).toBe("3");
  });

  it("a creation that could not write leaves the name free", async () => {
    const api = await newDatabase(server.admin);
    const body = { identifier: { database: api.path.database, object: "t" }, schema: { fields: FIELDS } };
    expect((await api.via(await faulty("create", /schema/, refuse)).fail("createTable", { body })).status).toBe(503);
    expect((await api.call("listTables")).tables).toEqual([]);
    await api.call("createTable", { body });
  });

  it("does not keep the table from being read or dropped", async () => {
    const table = await newTable(server);
    const broken = table.via(await faulty("create", /schema/, timeOut));
    expect((await broken.fail("alterTable", { body: { changes: [] } })).status).toBe(500);
    expect((await broken.call("getTable")).schemaId).toBe(0);
    await broken.call("dropTable");
  });
});

describe("a replace that is abandoned leaves no manifest list", () => {
  const body = { schema: { fields: FIELDS } };

  it.each([
    ["its snapshot", "create", /snapshot-2/],
    ["its second list", "write", /manifest-list-.*-1$/],
  ])("when storage refuses %s", async (_, method, pattern) => {
    const table = await newTable(server);
    await table.commit();
    const failing = table.via(await faulty(method, pattern, refuse));
    expect((await failing.fail("replaceTable", { body })).status).toBe(503);
    expect(await table.files.list("manifest")).toEqual([]);
  });

  it("when its table is dropped and purged during a slow write", async () => {
    const table = await newTable(server);
    await table.commit();
    const purgeFirst = async (real) => {
      await age(table, 5_000);
      await table.call("dropTable");
      await table.call("purgeFromTrash", { path: { id: table.id } });
      await real();
      throw new StorageError("Timed out.", "unknown");
    };
    // Deleting its staged files fails too, as it would if the replica died.
    const disk = diskStore();
    const write = (target, bytes) => purgeFirst(() => disk.write(target, bytes));
    const slow = await server.replica({ disk: { ...disk, write, delete: refuse } });
    await table.via(slow).fail("replaceTable", { body });
    await sweep(server.services);
    expect(await table.files.list("manifest")).toEqual([]);
  });

  it("when an engine takes its snapshot's id, and it is planned again", async () => {
    const table = await newTable(server);
    await table.commit();
    const theirs = stringifyJson((await table.nextCommit()).snapshot);
    const overtake = (real) => table.files.write("snapshot/snapshot-2", theirs).then(real);
    await table.via(await faulty("create", /snapshot-2/, overtake)).call("replaceTable", { body });
    const { id, baseManifestList, deltaManifestList } = (await table.latest()).snapshot;
    expect([id, await table.files.list("manifest")]).toEqual([3, [baseManifestList, deltaManifestList]]);
  });
});
