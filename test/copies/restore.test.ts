import { describe, expect, it } from "vitest";
import { sweep } from "../../src/catalog/sweep.ts";
import { engines } from "../../src/db/schema/engines.ts";
import { auditOf, backUp, filesUnder, restored } from "../support/copies.ts";
import { scanFiles } from "../support/refresh.ts";
import { heartbeats } from "../support/time.ts";
import { doctor, exhaustAttempts, locationsOf, ownServer, storedCopies } from "./scenes.ts";
import { ageCopies, byId, copiedTable, row, seen, settle, sweepCopies } from "./setup.ts";

const HOUR = 3_600_000;
const FIRST = [seen(1), seen(2, "b")];

describe.each([
  ["a restored backup", false],
  ["a physical copy of the database", true],
])("%s", (_, physically) => {
  /** @param since What the original does after the backup. */
  async function restoredScene(since, before = undefined) {
    const { server, engine } = await ownServer();
    const scene = { server, engine, ...(await copiedTable(server)) };
    const { warehouse } = server.platform;
    await before?.(scene);
    const file = await backUp(server);
    await since(scene);
    await heartbeats(server, 3);
    const replica = await restored(server, file, { physically });
    await replica.services.db.update(engines).set({ catalogUri: replica.url });
    const [table, reading] = [scene.table.via(replica), scene.reader.table.via(replica)];
    const rows = async () => byId((await scanFiles(server, reading)).flatMap((file) => file.rows));
    const storedFiles = async () =>
      Object.entries(await filesUnder(server, warehouse)).filter(([path]) => !path.startsWith(".lakeward/"));

    return {
      ...{ server, replica, table, reading, rows },
      /** All that the sweep and doctor would do, for as long as it takes old snapshots to go. */
      async expectStorageUntouched() {
        const untouched = await storedFiles();
        await doctor(table, { repair: true });
        for (let hours = 0; hours < 2; hours++) {
          await sweep(replica.services);
          await exhaustAttempts(replica);
          await replica.services.db.execute("update copies set due_at = 0, sweep_at = 0, rest_until = 0");
        }
        expect(await storedFiles()).toEqual(untouched);
      },
      async takeOver() {
        await table.call("takeOverWarehouse", { body: { force: true } });
        await doctor(table, { repair: true });
        await exhaustAttempts(replica);
        expect(await storedCopies(server, warehouse)).toEqual(await locationsOf(replica, scene.table));
        expect(await doctor(table)).toEqual([]);
      },
    };
  }

  it("serves a copy that has not changed, and goes on refreshing it by partition once it owns the warehouse", async () => {
    const scene = await restoredScene(({ table }) => table.append([row(3)]));
    expect(await scene.rows()).toEqual(FIRST);
    await scene.expectStorageUntouched();
    const before = await scanFiles(scene.server, scene.reading);
    await scene.takeOver();
    expect(await scene.rows()).toEqual([...FIRST, seen(3)]);
    expect(await scanFiles(scene.server, scene.reading)).toContainEqual(
      before.find(({ path }) => path.startsWith("dt=b")),
    );
  });

  it("refuses a snapshot that has been swept since, and makes the copy again once it owns the warehouse", async () => {
    const scene = await restoredScene(async ({ server, table, files }) => {
      await table.commit({ remove: [files[0]] });
      await settle(server);
      await ageCopies(server, HOUR);
      await settle(server);
    });
    expect((await scene.reading.fail("getLatestSnapshot")).status).toBe(503);
    await scene.expectStorageUntouched();
    await scene.takeOver();
    expect(await scene.rows()).toEqual([seen(2, "b")]);
  });

  it("gives no reader the copy of rules that it does not know, and deletes that when it takes over", async () => {
    let later: string[] = [];
    const scene = await restoredScene(async ({ server, table, reader }) => {
      await table.filter({ principal: "role:public" }, "dt = 'a'");
      await settle(server);
      expect(await reader.rows()).toEqual([seen(1)]);
      later = await locationsOf(server, table);
    });
    expect(await doctor(scene.table, { repair: true })).toMatchObject([
      { problem: "damagedCopy", repaired: false },
      { problem: "strayCopy", subject: later[0], repaired: false, detail: expect.stringContaining("take-over") },
    ]);
    await scene.table.call("takeOverWarehouse", { body: { force: true } });
    await expect
      .poll(() => storedCopies(scene.server, scene.server.platform.warehouse), { timeout: 30_000 })
      .toEqual([]);
    expect(await auditOf(scene.table, "deleteStrayCopy")).toMatchObject([{ detail: { location: later[0] } }]);
    // Neither doctor nor a reader has to find the copy gone.
    await settle(scene.replica);
    await ageCopies({ ...scene.server, services: scene.replica.services }, HOUR);
    await settle(scene.replica);
    expect(await scene.rows()).toEqual(FIRST);
  });

  it("does not delete a copy that it retires, which the original still serves", async () => {
    const scene = await restoredScene(async () => undefined);
    await scene.table.call("deleteProtectedCopies");
    await scene.expectStorageUntouched();
    await scene.takeOver();
    expect(await storedCopies(scene.server, scene.server.platform.warehouse)).toEqual([]);
  });

  it("publishes no refresh that was under way in the backup", async () => {
    const scene = await restoredScene(
      ({ server }) => settle(server),
      async ({ server, engine, table }) => {
        await table.append([row(3)]);
        await sweepCopies(server);
        await engine.work();
      },
    );
    await scene.expectStorageUntouched();
    expect(await scene.rows()).toEqual(FIRST);
    await scene.takeOver();
    expect(await scene.rows()).toEqual([...FIRST, seen(3)]);
  });
});
