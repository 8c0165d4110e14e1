import { expect, it } from "vitest";
import { purgeDue } from "../../src/catalog/trash/purge.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { StorageError } from "../../src/storage/store.ts";
import { auditOf, vanish } from "../support/copies.ts";
import { ageTrash } from "../support/time.ts";
import { copiedInCatalog, doctor, locationsOf, ownServer, storedCopies } from "./scenes.ts";
import { copiedTable, row, seen, settle, sweepCopies, tree, useCopyServer } from "./setup.ts";

const { server, engine } = useCopyServer({ storage: undefined });

async function entryOf(table) {
  return { path: { id: (await table.call("listTrash")).entries[0].id } };
}

it.each(["dropTable", "dropDatabase"])("%s deletes the copies, and a restore brings them back", async (drop) => {
  const { table, reader, warehouse } = await copiedInCatalog(server);
  await table.call(drop);
  await settle(server);
  expect(await storedCopies(server, warehouse)).toEqual([]);
  await table.call("restoreFromTrash", { ...(await entryOf(table)), body: {} });
  await settle(server);
  expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
});

it.each(["dropTable", "dropDatabase"])("a purge right after %s deletes the copies itself", async (drop) => {
  const { table, warehouse, location } = await copiedInCatalog(server);
  await table.call(drop);
  await table.call("purgeFromTrash", await entryOf(table));
  expect([await storedCopies(server, warehouse), await tree(server, table.root)]).toEqual([[], []]);
  expect((await auditOf(table, "deleteProtectedCopy")).at(-1).detail).toMatchObject({ location });
  if (drop === "dropTable") {
    await table.call("dropDatabase");
    await table.call("purgeFromTrash", await entryOf(table));
  }
  await table.call("dropCatalog");
});

it("a purge waits until a running refresh has stopped, and then leaves none of its files", async () => {
  const { table, warehouse, location } = await copiedInCatalog(server);
  await table.append([row(3)]);
  engine.busy = true;
  await sweepCopies(server);
  await table.call("dropTable");
  await ageTrash(server);
  await purgeDue(server.services);
  expect(await locationsOf(server, table)).toEqual([location]);
  await server.storeOf(location).write(`${location}/dt=a/bucket-0/late.parquet`, Buffer.from("rows"));

  await sweepCopies(server);
  await purgeDue(server.services);
  expect([await storedCopies(server, warehouse), await tree(server, table.root)]).toEqual([[], []]);
});

it("a purge keeps the table's row for as long as a copy cannot be deleted, and says why", async () => {
  const { table, warehouse, location } = await copiedInCatalog(server);
  const disk = diskStore();
  const deleteTree = async (directory, sparing) => {
    if (directory === location) throw new StorageError("The copy's directory is read-only.", "no");
    return disk.deleteTree(directory, sparing);
  };
  const hindered = await server.replica({ disk: { ...disk, deleteTree } });
  await table.call("dropTable");
  await table.via(hindered).call("purgeFromTrash", await entryOf(table));
  expect(await doctor(table)).toMatchObject([
    { problem: "blockedPurge", detail: expect.stringContaining("read-only") },
  ]);
  expect(await locationsOf(server, table)).toEqual([location]);

  await purgeDue(server.services);
  expect([await storedCopies(server, warehouse), await doctor(table)]).toEqual([[], []]);
});

it("a dropped table whose loss is accepted leaves no copy", async () => {
  const { table, warehouse } = await copiedInCatalog(server);
  await table.call("dropTable");
  await vanish(server, table.root);
  expect(await doctor(table, { acceptLoss: true })).toMatchObject([{ problem: "missingFiles", repaired: true }]);
  expect(await storedCopies(server, warehouse)).toEqual([]);
});

it("an engine cannot be removed while a table's copies name it, in the trash too", async () => {
  const { server } = await ownServer();
  const { table } = await copiedTable(server);
  const memory = { path: { name: "memory" } };
  const message = expect.stringContaining(
    `protected copies of ${table.path.database}.${table.path.table} in catalog default`,
  );
  expect(await table.fail("deleteEngine", memory)).toMatchObject({ status: 400, message });
  await table.call("dropTable");
  expect(await table.fail("deleteEngine", memory)).toMatchObject({ status: 400, message });
  await table.call("purgeFromTrash", await entryOf(table));
  await table.call("deleteEngine", memory);
});
