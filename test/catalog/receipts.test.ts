import { inArray, sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { branches, receipts } from "../../src/db/schema/tables.ts";
import { branchAt, commits, expireBelow, forward } from "../support/history.ts";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer();
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

function onMain({ id }) {
  const { db } = server.services;
  const isMain = sql`${branches.tableId} = ${id} and ${branches.name} = 'main'`;
  return inArray(receipts.branchId, db.select({ id: branches.id }).from(branches).where(isMain));
}

/** Sweeps as if so much time had passed on the database's clock. Returns the ids whose commits are still remembered. */
async function rememberedAfter(table, milliseconds) {
  const { db } = server.services;
  const earlier = (column) => sql`${column} - ${milliseconds}`;
  await db
    .update(receipts)
    .set({ createdAt: earlier(receipts.createdAt), reviewAt: earlier(receipts.reviewAt) })
    .where(onMain(table));
  await sweep(server.services);
  const rows = await db.select().from(receipts).where(onMain(table)).orderBy(receipts.snapshotId);
  return rows.map(({ snapshotId }) => snapshotId);
}

it("forgets a commit only when it is over an hour old and its snapshot has expired", async () => {
  const table = await newTable(server);
  const bodies = await commits(table, 3);
  await table.files.delete("snapshot/snapshot-1");

  expect(await rememberedAfter(table, 59 * MINUTE)).toEqual([1, 2, 3]);
  expect(await table.send(bodies[0])).toBe(true);

  expect(await rememberedAfter(table, 10 * MINUTE)).toEqual([2, 3]);
  expect((await table.fail("commitTable", { body: bodies[0] })).status).toBe(500);
  expect(await table.send(bodies[1])).toBe(true);
});

it("goes on forgetting expired commits after a fast-forward has left a gap", async () => {
  const main = await newTable(server);
  await commits(main, 2);
  await commits(await branchAt(main, main, "b", 2), 4);
  await expireBelow(main, "b", 5);
  await forward(main, "b");
  await commits(main, 2);
  await main.files.delete("snapshot/snapshot-5", "snapshot/snapshot-6");
  await main.files.write("snapshot/EARLIEST", "7");
  expect(await rememberedAfter(main, 70 * MINUTE)).toEqual([7, 8]);
});

it("takes neither a missing head nor a hole in the history for expiry", async () => {
  const table = await newTable(server);
  await commits(table, 4);
  const [first, head] = await Promise.all([1, 4].map((id) => table.files.read(`snapshot/snapshot-${id}`)));
  await table.files.delete("snapshot/snapshot-1", "snapshot/snapshot-2", "snapshot/snapshot-4");
  expect(await rememberedAfter(table, DAY)).toEqual([1, 2, 3, 4]);

  await table.files.write("snapshot/snapshot-1", first);
  await table.files.write("snapshot/snapshot-4", head);
  expect(await rememberedAfter(table, DAY)).toEqual([1, 2, 3, 4]);
});

it.each([-8, 8])("forgets and expires nothing early on a replica whose clock is %i days off", async (days) => {
  const table = await newTable(server);
  const replica = await server.replica({ now: () => Date.now() + days * DAY });
  const send = async (body) => (await table.via(replica).call("commitTable", { body })).success;
  const loser = await table.nextCommit();
  expect([await send(await table.nextCommit()), await send(loser)]).toEqual([true, false]);
  await table.commit();
  await table.via(replica).call("createTag", { body: { tagName: "v", timeRetained: "1 d" } });
  await table.files.delete("snapshot/snapshot-1");

  await sweep(replica.services);
  expect(await rememberedAfter(table, 0)).toEqual([1, 1, 2]);
  const { tagCreateTime } = await table.call("getTag", { path: { tag: "v" } });
  expect(Math.abs(tagCreateTime - Date.now())).toBeLessThan(MINUTE);
});
