import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { diskStore } from "../../src/runtime/disk-store.ts";
import { lastAudited } from "../support/history.ts";
import { movingScene } from "../support/moving.ts";
import { useServer } from "../support/server.ts";

const server = useServer({ storage: undefined });

const place = (table, id, nextSnapshot) =>
  table.files.write(`consumer/consumer-${id}`, JSON.stringify({ nextSnapshot }));
const positions = async (table) => (await table.call("listConsumers")).consumers.map((one) => one.nextSnapshot);
const examine = async (api, more = {}) =>
  (await api.call("runDoctor", { body: { catalog: api.path.catalog, ...more } })).findings;

it("reports a consumer beyond the next snapshot, and moves it back when asked", async () => {
  const { api, table } = await movingScene(server);
  await place(table, "ahead", 5);
  await place(table, "level", 2);
  const finding = { problem: "consumerAhead", detail: expect.stringContaining(": ahead (at 5).") };
  expect(await examine(api)).toMatchObject([{ ...finding, repaired: false }]);
  expect(await positions(table)).toEqual([5, 2]);

  expect(await examine(api, { repair: true })).toMatchObject([{ ...finding, repaired: true }]);
  expect([await positions(table), await examine(api)]).toEqual([[2, 2], []]);
  const { detail } = await lastAudited(server, table, "runDoctor");
  expect(detail.movedConsumers).toEqual([{ consumerId: "ahead", from: 5, to: 2 }]);
});

it("leaves moving a consumer to the warehouse's owner", async () => {
  const { api, table, from, write } = await movingScene(server);
  await place(table, "ahead", 5);
  await write(`${from}/.lakeward/owner`, randomUUID());
  expect(await examine(api, { repair: true })).toMatchObject([{ problem: "consumerAhead", repaired: false }]);
  expect(await positions(table)).toEqual([5]);
});

it("does not report a consumer that reads a commit made during the check", async () => {
  const { api, table } = await movingScene(server);
  const disk = diskStore();
  let raced = false;
  async function list(directory) {
    if (!raced && directory === `${table.root}/consumer`) {
      raced = true;
      await table.commitReadable();
      await place(table, "job", 3);
    }
    return disk.list(directory);
  }
  const replica = await server.replica({ disk: { ...disk, list } });
  expect([await examine(api.via(replica), { repair: true }), await positions(table)]).toEqual([[], [3]]);
});
