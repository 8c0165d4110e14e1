import { isNotNull } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { tables } from "../../src/db/schema/tables.ts";
import { stringifyJson } from "../../src/paimon/json.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { StorageError } from "../../src/storage/store.ts";
import { auditOf, backUp, filesUnder, restored, vanish } from "../support/copies.ts";
import { testDatabase } from "../support/database.ts";
import { startServer } from "../support/server.ts";
import { newDatabase, newTable, snapshot } from "../support/tables.ts";
import { endLeases } from "../support/time.ts";

const TO_FIRST = { body: { instant: { type: "snapshot", snapshotId: 1 } } };

async function tableWith(commits) {
  const server = await startServer({ storage: undefined });
  onTestFinished(server.close);
  const table = await newTable(server);
  for (let done = 0; done < commits; done++) await table.commitReadable();
  return { server, table };
}

/** A replica that runs `before` ahead of each call of one kind to its disk. */
function replicaWith(server, method, before) {
  const disk = diskStore();
  const intercepted = async (...args) => {
    await before(...args);
    return disk[method](...args);
  };
  return server.replica({ disk: { ...disk, [method]: intercepted } });
}

it("a backup that holds a rollback which then failed does not carry it out over later commits", async () => {
  const { server, table } = await tableWith(3);
  let file = "";
  const failing = await replicaWith(server, "write", async () => {
    file = await backUp(server);
    throw new StorageError("The disk is full.", "no");
  });
  expect((await table.via(failing).fail("rollbackTable", TO_FIRST)).status).toBe(503);
  await table.commitReadable();
  const before = await filesUnder(server, table.root);

  const copy = await restored(server, file);
  await copy.admin.call("takeOverWarehouse", { body: { force: true } });
  await endLeases(copy);
  await sweep(copy.services);
  expect(await filesUnder(server, table.root)).toEqual(before);
  expect(await auditOf(copy.admin, "abandonChange")).toHaveLength(1);
});

it("a restored database puts no commit into the gap that a fast-forward left above its head", async () => {
  const { server, table } = await tableWith(1);
  await table.call("createTag", { body: { tagName: "v" } });
  await table.call("createBranch", { body: { branch: "b", fromTag: "v" } });
  const [file, stale] = [await backUp(server), await table.nextCommit()];
  const branch = await table.onBranch("b");
  for (let done = 0; done < 3; done++) await branch.commitReadable();
  await table.files.delete(...[1, 2].map((id) => `branch/branch-b/snapshot/snapshot-${id}`));
  await table.call("forwardBranch", { path: { branch: "b" }, body: {} });
  const before = await filesUnder(server, table.root);

  const writing = table.via(await restored(server, file));
  expect(await writing.fail("commitTable", { body: stale })).toMatchObject({ status: 500 });
  expect(await filesUnder(server, table.root)).toEqual(before);
  const reading = table.via(await restored(server, file));
  expect((await reading.call("getLatestSnapshot")).snapshot.snapshot.id).toBe(4);
});

it("a rollback repeats the steps that went to an empty directory before storage failed", async () => {
  const { server, table } = await tableWith(3);
  let copyBack: (() => Promise<void>) | undefined;
  const failing = await replicaWith(server, "delete", async () => {
    if (copyBack) throw new StorageError("The disk is read-only.", "no");
    copyBack = await vanish(server, table.root);
  });
  expect((await table.via(failing).fail("rollbackTable", TO_FIRST)).status).toBe(500);
  await copyBack?.();
  await sweep(server.services);
  expect(await server.services.db.$count(tables, isNotNull(tables.intent))).toBe(0);
  expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-1"]);
});

it("an import skips a table that another deployment creates while it runs", async () => {
  const { server, table } = await tableWith(0);
  const { db, close } = await testDatabase();
  onTestFinished(close);
  const database = await newDatabase((await server.replica({ db })).admin, table.path.database);
  const { warehouse } = server.platform;
  let theirs: ReturnType<typeof newTable> | undefined;
  const importing = await replicaWith(server, "list", async (directory) => {
    if (directory.endsWith(".db")) theirs ??= newTable(server, {}, database);
    await theirs;
  });
  const { tables: found } = await importing.admin.call("importWarehouse", { body: { warehouse } });
  const root = (await theirs)?.root;
  expect(found.find(({ location }) => location === root).outcome).toBe("skipped");
});

it("a purge is not stopped by the snapshot of a commit that was unfinished at the drop", async () => {
  const { server, table } = await tableWith(1);
  const body = await table.nextCommit();
  const failing = await replicaWith(server, "create", () => {
    throw new StorageError("The write timed out.", "unknown");
  });
  expect((await table.via(failing).fail("commitTable", { body })).status).toBe(500);
  await table.call("dropTable");
  await table.files.write("snapshot/snapshot-2", stringifyJson(body.snapshot));
  await endLeases(server);
  await server.admin.call("purgeFromTrash", { path: { id: table.id } });
  expect(await filesUnder(server, table.root)).toEqual({});
});

it("a restored database refuses an old client once, if the head that it recorded has been replaced", async () => {
  const { server, table } = await tableWith(2);
  const file = await backUp(server);
  const stale = { tableId: table.id, snapshot: snapshot(3, { uuid: undefined }), statistics: [] };
  await table.call("rollbackTable", TO_FIRST);
  await table.commitReadable();
  const copy = table.via(await restored(server, file));
  expect(await copy.call("commitTable", { body: stale })).toEqual({ success: false });
});

it("a rollback that was planned while the mark of the last change was away is finished after its return", async () => {
  const { server, table } = await tableWith(3);
  await table.call("createTag", { body: { tagName: "v" } });
  const mark = await table.files.read(".lakeward-change");
  await table.files.delete(".lakeward-change");
  const failing = await replicaWith(server, "delete", () => {
    throw new StorageError("The disk is read-only.", "no");
  });
  expect((await table.via(failing).fail("rollbackTable", TO_FIRST)).status).toBe(500);
  await table.files.write(".lakeward-change", mark);
  await sweep(server.services);
  expect(await table.files.list("snapshot")).toEqual(["LATEST", "snapshot-1"]);
});
