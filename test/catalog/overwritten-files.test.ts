import { expect, it } from "vitest";
import { useServer } from "../support/server.ts";
import { newTable } from "../support/tables.ts";

const server = useServer();

/** The table through a replica that finds the file empty, as a client leaves it halfway through overwriting it. */
async function midOverwrite(table, path) {
  const text = await table.files.read(path);
  const replica = await server.replica({ sleep: () => table.files.write(path, text) });
  await table.files.write(path, "");
  return table.via(replica);
}

it("lists a consumer whose reader is just saving its position", async () => {
  const table = await newTable(server);
  await table.files.write("consumer/consumer-job", '{"nextSnapshot":2}');
  const { consumers } = await (await midOverwrite(table, "consumer/consumer-job")).call("listConsumers");
  expect(consumers).toEqual([{ consumerId: "job", nextSnapshot: 2 }]);
});

it("gets a tag that a client is just replacing", async () => {
  const table = await newTable(server);
  await table.commit();
  await table.call("createTag", { body: { tagName: "v1" } });
  const tag = await (await midOverwrite(table, "tag/tag-v1")).call("getTag", { path: { tag: "v1" } });
  expect(tag.snapshot.id).toBe(1);
});

it("lists the others beside a consumer whose file stays empty, and lets it be reset", async () => {
  const table = await newTable(server);
  await table.files.write("consumer/consumer-torn", "");
  await table.files.write("consumer/consumer-whole", '{"nextSnapshot":1}');
  const whole = { consumerId: "whole", nextSnapshot: 1 };
  expect((await table.call("listConsumers")).consumers).toEqual([whole]);
  await table.call("resetConsumer", { body: { consumerId: "torn", nextSnapshotId: 1 } });
  expect((await table.call("listConsumers")).consumers).toEqual([{ consumerId: "torn", nextSnapshot: 1 }, whole]);
});
