import { expect, it } from "vitest";
import { runMove } from "../../src/client/move.ts";
import { filesUnder, vanish } from "../support/copies.ts";
import { newTable } from "../support/tables.ts";
import { copiedInCatalog, doctor, exhaustAttempts, locationsOf, storedCopies } from "./scenes.ts";
import { row, seen, settle, sweepCopies, useCopyServer } from "./setup.ts";

const { server, engine } = useCopyServer();

async function movingCopies() {
  const scene = await copiedInCatalog(server);
  const { table, warehouse: from } = scene;
  const to = `${from}-new`;
  return {
    ...{ ...scene, from, to },
    async copyFiles(isWanted = (_path) => true) {
      for (const [path, content] of Object.entries(await filesUnder(server, from)))
        if (isWanted(path)) await server.storeOf(to).write(`${to}/${path}`, Buffer.from(content, "base64"));
    },
    move: (request = {}) => runMove(table.call, table.path.catalog, { to, ...request }),
  };
}

async function expectMadeAnew({ table, reader, location, to }, rows = [seen(1), seen(2, "b")]) {
  expect((await reader.table.fail("getLatestSnapshot")).status).toBe(503);
  await settle(server);
  expect(await reader.rows()).toEqual(rows);
  const [made, ...others] = await locationsOf(server, table);
  expect([await storedCopies(server, to), others]).toEqual([[made], []]);
  expect(made.split("/").at(-1)).not.toBe(location.split("/").at(-1));
  expect(await doctor(table)).toEqual([]);
}

it.each([
  ["with", () => true],
  ["without", (path) => !path.startsWith(".lakeward-copies/")],
])("a move %s the copies' files makes them anew, and names the directory that is left", async (_, isWanted) => {
  const scene = await movingCopies();
  await scene.copyFiles(isWanted);
  const before = await filesUnder(server, scene.location);
  const { moved, notes } = await scene.move();
  expect(moved).toBe(true);
  expect(notes).toContainEqual(expect.stringContaining(`${scene.from}/.lakeward-copies`));
  await expectMadeAnew(scene);
  expect(await filesUnder(server, scene.location)).toEqual(before);
});

it("a move whose source is gone leaves no copy that waits to be deleted there", async () => {
  const scene = await movingCopies();
  await scene.copyFiles();
  await vanish(server, scene.from);
  expect((await scene.move()).moved).toBe(true);
  await expectMadeAnew(scene);
});

it("a move deletes what has come along of a copy that was retired since", async () => {
  const scene = await movingCopies();
  await scene.copyFiles();
  await scene.table.call("deleteProtectedCopies");
  await settle(server);
  expect((await scene.move()).moved).toBe(true);
  await expect.poll(() => storedCopies(server, scene.to), { timeout: 30_000 }).toEqual([]);
});

it("a running refresh does not stop a move, and is not published", async () => {
  const scene = await movingCopies();
  await scene.table.append([row(3)]);
  engine.busy = true;
  await sweepCopies(server);
  await engine.work();
  await scene.copyFiles();
  expect((await scene.move()).moved).toBe(true);
  engine.busy = false;
  await expectMadeAnew(scene, [seen(1), seen(2, "b"), seen(3)]);
});

it("nor do the attempts of a failing one, between the pages of the move's check", async () => {
  const { table, to, copyFiles } = await movingCopies();
  for (let more = 0; more < 20; more++) await newTable(server, {}, table);
  await table.append([row(3)]);
  await copyFiles();
  const { nextPageToken: pageToken } = await table.call("moveWarehouse", { body: { to } });
  engine.instead = () => Promise.reject(new Error("Out of memory"));
  await exhaustAttempts(server);
  expect(engine.statements.length).toBeGreaterThan(1);
  expect((await table.call("moveWarehouse", { body: { to, pageToken } })).moved).toBe(true);
});

it("a dry run leaves the copies as they are", async () => {
  const { reader, copyFiles, move } = await movingCopies();
  await copyFiles();
  expect((await move({ dryRun: true })).notes).toContainEqual(expect.stringContaining("made anew"));
  expect(await reader.rows()).toEqual([seen(1), seen(2, "b")]);
});
