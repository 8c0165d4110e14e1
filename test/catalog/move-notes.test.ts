import { describe, expect, it } from "vitest";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { StorageError } from "../../src/storage/store.ts";
import { backUp, filesUnder, restored, vanish } from "../support/copies.ts";
import { expireBelow } from "../support/history.ts";
import { commitFiles, movingScene } from "../support/moving.ts";
import { useServer } from "../support/server.ts";
import { openTable } from "../support/tables.ts";

const server = useServer({ storage: undefined });

const notesIn = async (place) =>
  Object.keys(await filesUnder(server, `${place}/.lakeward`)).filter((name) => name.startsWith("moved-"));
const listed = async (api) =>
  (await api.call("listWarehouses")).warehouses.filter(({ catalog }) => catalog === api.path.catalog);
const examine = async (api) =>
  (await api.call("runDoctor", { body: { catalog: api.path.catalog, repair: true } })).findings;
const takeOver = (api) => api.call("takeOverWarehouse", { body: { force: true } });

async function copyAll(from, to) {
  for (const [path, content] of Object.entries(await filesUnder(server, from)))
    await server.storeOf(to).write(`${to}/${path}`, Buffer.from(content, "base64"));
}

/** The catalog is backed up at snapshot 1, moves, and goes on to snapshot 3 while the first expires. */
async function recovery() {
  const scene = await movingScene(server);
  const backup = await backUp(server);
  await scene.copy();
  await scene.move();
  const moved = await openTable(server, scene.table);
  for (const name of ["data-3", "data-4"]) await commitFiles(server.storeOf, moved, name);
  await expireBelow(moved, "main", 2);
  const replica = await restored(server, backup);
  return { ...scene, moved, recovered: scene.api.via(replica), orders: scene.table.via(replica) };
}

describe("a database from before a move", { timeout: 60_000 }, () => {
  it("is told of it, cannot take the source over, and follows to a destination that is ahead", async () => {
    const { from, to, move, recovered, orders } = await recovery();
    const wayOut = expect.stringContaining(`lakeward warehouses move ${to}`);
    expect(await listed(recovered)).toMatchObject([{ location: from, movedTo: to, detail: wayOut }]);
    expect(await examine(recovered)).toMatchObject([{ problem: "movedWarehouse", detail: wayOut, repaired: false }]);
    for (const force of [false, true])
      expect(await recovered.fail("takeOverWarehouse", { body: { force } })).toMatchObject({
        status: 400,
        message: wayOut,
      });

    expect(await move({}, recovered)).toMatchObject({ moved: true, problems: [] });
    expect(await listed(recovered)).toMatchObject([{ location: to, state: "foreign" }]);
    expect((await takeOver(recovered)).state).toBe("owned");
    await examine(recovered);
    expect([await examine(recovered), (await orders.call("getLatestSnapshot")).snapshot.snapshot.id]).toEqual([[], 3]);
  });

  it("follows although a table has been purged there since, which doctor then finds", async () => {
    const { move, moved, recovered } = await recovery();
    await moved.call("dropTable");
    await moved.call("purgeFromTrash", { path: { id: moved.id } });
    expect((await move({}, recovered)).moved).toBe(true);
    await takeOver(recovered);
    expect(await examine(recovered)).toMatchObject([{ problem: "missingFiles", repaired: false }]);
  });

  it("does not follow to a place that is gone, and may stay once the note is deleted", async () => {
    const { from, to, move, recovered, remove } = await recovery();
    await vanish(server, to);
    await expect(move({}, recovered)).rejects.toThrow("Is it mounted?");
    await remove(`${from}/.lakeward/${(await notesIn(from))[0]}`);
    expect(await takeOver(recovered)).toMatchObject({ location: from, state: "owned" });
  });

  it("follows two moves in turn", async () => {
    const { to, move, recovered } = await recovery();
    const last = `${to}-last`;
    await copyAll(to, last);
    await move({ to: last });
    expect((await move({}, recovered)).notes).toContainEqual(expect.stringContaining(`warehouses move ${last}`));
    await expect(takeOver(recovered)).rejects.toThrow("has moved from");
    await move({ to: last }, recovered);
    expect(await takeOver(recovered)).toMatchObject({ location: last, state: "owned" });
  });
});

it("leaves no note in a dry run, and removes the note from a place that the catalog moves back into", async () => {
  const { from, to, api, copy, move } = await movingScene(server);
  await copy();
  await move({ dryRun: true });
  expect(await notesIn(from)).toEqual([]);
  await move();
  expect([(await notesIn(from)).length, (await notesIn(to)).length]).toEqual([1, 0]);
  await move({ to: from });
  expect([(await notesIn(from)).length, (await notesIn(to)).length, await examine(api)]).toEqual([0, 1, []]);
});

it("moves though the note cannot be written, and says so", async () => {
  const { from, api, copy, move } = await movingScene(server);
  await copy();
  const disk = diskStore();
  const write = (location, content) =>
    location.startsWith(`${from}/.lakeward/moved-`)
      ? Promise.reject(new StorageError("The disk is full.", "no"))
      : disk.write(location, content);
  const replica = await server.replica({ disk: { ...disk, write } });
  expect(await move({}, api.via(replica))).toMatchObject({
    moved: true,
    notes: [expect.stringMatching(/No note of this move.*The disk is full/)],
  });
});
