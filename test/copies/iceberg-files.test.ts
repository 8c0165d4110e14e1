import { eq, sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { sweepDerivedFiles } from "../../src/catalog/iceberg/sweep.ts";
import { icebergViews } from "../../src/db/schema/iceberg.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { watching } from "../health/support.ts";
import { readerOf } from "../iceberg/reader.ts";
import { locationsOf } from "./scenes.ts";
import { ageCopies, copiedTable, settle, tree, useCopyServer } from "./setup.ts";

const { server } = useCopyServer({ storage: undefined });
const MINUTE = 60_000;

/** A copy that was read through Iceberg before and after its table lost partition a. */
async function readCopy() {
  const { table, reader, files } = await copiedTable(server, 60);
  const [location] = await locationsOf(server, table);
  const folder = `${location}/iceberg/${location.slice(-36)}`;
  const store = server.storeOf(location);
  const through = (replica) => readerOf(server, table, { url: replica.url, token: reader.token });
  const iceberg = through(server);
  const first = await iceberg.load();
  await table.commit({ remove: [files[0]] });
  await settle(server);

  /** Time passes for the derived files alone, and their sweep runs. */
  async function sweepAfter(milliseconds) {
    const noted = await store.read(`${folder}/stale.json`, MAX_READ_BYTES);
    const list = noted && JSON.parse(Buffer.from(noted).toString());
    if (list)
      await store.write(`${folder}/stale.json`, Buffer.from(JSON.stringify({ ...list, at: list.at - milliseconds })));
    await server.services.db.update(icebergViews).set({ sweepAt: sql`${icebergViews.sweepAt} - ${milliseconds}` });
    await sweepDerivedFiles(server.services);
  }

  async function elapse(milliseconds) {
    server.advance(milliseconds);
    await ageCopies(server, milliseconds);
    await settle(server);
    await sweepAfter(milliseconds);
  }

  /** The derived files that name a data file of partition a, and so hold its bounds. */
  async function withLostRows() {
    const found = [];
    for (const name of (await tree(server, folder)).filter((name) => name.endsWith(".avro"))) {
      const records = await iceberg.records(`${folder}/${name}`);
      if (records.some(({ data_file }) => data_file?.file_path.includes("/dt=a/"))) found.push(name);
    }
    return found;
  }
  const view = () => server.services.db.select().from(icebergViews).where(eq(icebergViews.tableId, table.id));
  return { table, folder, iceberg, through, first, elapse, sweepAfter, withLostRows, view };
}

it.each([
  ["nobody loads it again", false],
  ["it has been loaded since", true],
])("the bounds of a copy's expired snapshot go a minute after it, if %s", async (_, isLoaded) => {
  const { iceberg, first, elapse, withLostRows } = await readCopy();
  const current = isLoaded ? await iceberg.load() : undefined;
  await elapse(MINUTE / 2);
  expect(await iceberg.ids("main", first)).toEqual([1, 2]);
  await elapse(MINUTE / 2 + 1_000);
  expect(await withLostRows()).not.toEqual([]);
  await elapse(MINUTE + 6_000);
  expect(await withLostRows()).toEqual([]);
  if (current) expect(await iceberg.ids("main", current)).toEqual([2]);
  expect(await iceberg.ids()).toEqual([2]);
});

it("then costs nothing while the copy is idle, and goes with the copy", async () => {
  const { table, folder, iceberg, elapse, view } = await readCopy();
  await iceberg.load();
  for (let minutes = 0; minutes < 4; minutes++) await elapse(MINUTE + 6_000);
  const resting = await view();
  await elapse(60 * MINUTE);
  expect(await view()).toEqual([{ ...resting[0], sweepAt: resting[0].sweepAt - 60 * MINUTE }]);

  await table.call("deleteProtectedCopies");
  await settle(server);
  expect([await view(), await tree(server, folder)]).toEqual([[], []]);
});

it("a load that outlasts two sweeps begins again, and gives no file that they have deleted", async () => {
  const { through, sweepAfter } = await readCopy();
  let hasStalled = false;
  const slow = await watching(server, async (call, location) => {
    if (hasStalled || call !== "create" || !location.endsWith(".checkpoint.json")) return;
    hasStalled = true;
    for (let sweeps = 0; sweeps < 2; sweeps++) await sweepAfter(MINUTE + 6_000);
  });
  expect(await through(slow).ids()).toEqual([2]);
  expect(hasStalled).toBe(true);
});
