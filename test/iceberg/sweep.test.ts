import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { sweepDerivedFiles } from "../../src/catalog/iceberg/sweep.ts";
import { icebergViews } from "../../src/db/schema/iceberg.ts";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { MAX_READ_BYTES, StorageError } from "../../src/storage/store.ts";
import { Dice } from "../paimon/schema/random/dice.ts";
import { useServer } from "../support/server.ts";
import { paimonTable } from "./paimon-table.ts";
import { readerOf, withIds } from "./reader.ts";

const server = useServer({ storage: undefined });
const HOUR = 3_600_000;

/** A table that has been loaded at snapshots 2 and 4, of which only 4 survives. */
async function withStaleFiles() {
  const table = await paimonTable(server, { options: { "deletion-vectors.enabled": "true" } });
  const reader = readerOf(server, table);
  const file = await table.append(withIds(1, 2, 3));
  await table.commit({ vectors: [[file, [0]]] });
  const former = await reader.load();
  await table.commit({ vectors: [[file, [0, 1]]] });
  await table.append(withIds(4));
  await table.files.delete("snapshot/snapshot-1", "snapshot/snapshot-2", "snapshot/snapshot-3");
  const folder = `iceberg/${(await reader.load())["table-uuid"]}`;
  const own = eq(icebergViews.tableId, table.id);

  async function sweepAfter(milliseconds) {
    const list = JSON.parse((await table.files.read(`${folder}/stale.json`)) ?? "null");
    if (list) await table.files.write(`${folder}/stale.json`, JSON.stringify({ ...list, at: list.at - milliseconds }));
    const readAt = sql`${icebergViews.readAt} - ${milliseconds}`;
    await server.services.db.update(icebergViews).set({ sweepAt: 0, readAt }).where(own);
    await sweepDerivedFiles(server.services);
  }
  const hasRow = async () => (await server.services.db.$count(icebergViews, own)) > 0;
  return { table, reader, former, folder, sweepAfter, hasRow, names: () => table.files.list(folder) };
}

test("stale files stay for an hour after a sweep finds them, and then go, with an audit entry", async () => {
  const { table, reader, former, folder, sweepAfter, names } = await withStaleFiles();
  await table.files.write(`${folder}/notes.txt`, "not the server's");
  await sweepAfter(2 * HOUR);
  await sweepAfter(HOUR / 2);
  expect(await reader.ids("main", former)).toEqual([2, 3]);

  await sweepAfter(HOUR);
  const endings = (await names()).map((name) => name.split(".").at(-1)).sort();
  expect(endings).toEqual(["avro", "avro", "avro", "json", "json", "parquet", "txt"]);
  expect(await reader.ids()).toEqual([3, 4]);
  const { entries } = await server.admin.call("listAuditEntries", { query: { operation: "sweepIcebergFiles" } });
  expect(entries[0]).toMatchObject({ resourceName: `${table.path.database}.${table.path.table}` });
});

test("a table that nobody has read for 30 days loses all its derived files, and gets them back when it is read", async () => {
  const { reader, sweepAfter, names, hasRow } = await withStaleFiles();
  for (const hours of [31 * 24, 1, 1]) await sweepAfter(hours * HOUR);
  expect([await names(), await hasRow()]).toEqual([[], false]);
  server.advance(11_000);
  expect(await reader.ids()).toEqual([3, 4]);
});

test("a database that is older than a sweep derives the table anew", async () => {
  const { table, reader, sweepAfter } = await withStaleFiles();
  const own = eq(icebergViews.tableId, table.id);
  const [{ checkpoint }] = await server.services.db.select().from(icebergViews).where(own);
  await table.append(withIds(5));
  await reader.load();
  for (const hours of [1, 1]) await sweepAfter(hours * HOUR);
  await server.services.db.update(icebergViews).set({ checkpoint }).where(own);
  server.advance(11_000);
  expect([await reader.ids(), await reader.ids(4)]).toEqual([
    [3, 4, 5],
    [3, 4],
  ]);
});

test.each([
  ["all", () => true],
  ["the manifests", (name) => name.endsWith(".avro")],
])("the table is served again after %s of its derived files were deleted by hand", async (_, isDeleted) => {
  const { table, reader, folder, names } = await withStaleFiles();
  await table.files.delete(...(await names()).filter(isDeleted).map((name) => `${folder}/${name}`));
  server.advance(11_000);
  expect(await reader.ids()).toEqual([3, 4]);
});

test.each([".json", ".avro"])("the table is served again after its %s files were cut short", async (ending) => {
  const { table, reader, folder, names } = await withStaleFiles();
  for (const name of await names()) if (name.endsWith(ending)) await table.files.write(`${folder}/${name}`, "{");
  server.advance(11_000);
  expect(await reader.ids()).toEqual([3, 4]);
});

test("only the warehouse's owner sweeps", async () => {
  const { sweepAfter, names } = await withStaleFiles();
  const before = await names();
  const mark = `${(await server.admin.call("getCatalog")).warehouse}/.lakeward/owner`;
  const store = server.storeOf(mark);
  const owner = await store.read(mark, MAX_READ_BYTES);
  await store.delete([mark]);
  for (const hours of [1, 1]) await sweepAfter(hours * HOUR);
  await store.write(mark, owner);
  expect(await names()).toEqual(before);
});

test.each([1, 2, 3])(
  "a load that commits, loads, sweeps, hours and faults interrupt leaves whole snapshots (seed %i)",
  async (seed) => {
    const dice = new Dice(seed);
    const { table, reader, sweepAfter } = await withStaleFiles();
    const expected = [3, 4];
    async function commit() {
      const id = expected.at(-1) + 1;
      const remove = dice.chance(40) ? table.state.live.slice(1, 2) : [];
      const rows = [...remove.flatMap((file) => file.rows), ...withIds(id)];
      await table.commit({ remove, add: [await table.file(rows)] });
      expected.push(id);
      await table.files.delete(`snapshot/snapshot-${table.state.snapshot.id - 2}`);
    }
    async function passHour() {
      server.advance(HOUR);
      await sweepAfter(HOUR);
    }
    const events = [
      async () => commit().then(reader.load),
      passHour,
      async () => passHour().then(passHour),
      async () => Promise.reject(new StorageError("simulated: storage failed.", "unknown")),
    ];
    let turn = Promise.resolve();
    const interrupted =
      (name, call) =>
      async (location, ...rest) => {
        const isOwnWrite = name === "create" && location.includes("/iceberg/");
        if (isOwnWrite && dice.chance(25)) {
          turn = turn.catch(() => undefined).then(dice.pick(events));
          await turn;
        }
        return call(location, ...rest);
      };
    const disk = Object.fromEntries(Object.entries(diskStore()).map(([name, call]) => [name, interrupted(name, call)]));
    const troubled = readerOf(server, table, (await server.replica({ disk })).admin);

    for (let round = 0; round < 8; round++) {
      await commit();
      expect([200, 503]).toContain((await troubled.send()).status);
      await passHour();
      const metadata = await reader.load();
      expect(await reader.ids("main", metadata)).toEqual(expected);
      expect(await reader.ids(table.state.snapshot.id - 1, metadata)).toEqual(expected.slice(0, -1));
    }
  },
);
