import { type Check, optional } from "../check.ts";
import { expectList } from "../pages.ts";
import { inAnyOrder } from "../pattern.ts";
import { newWriter } from "../writer.ts";

export const consumerChecks: Check[] = [
  optional(
    "consumers.reset",
    "A consumer is set, moved, listed, and deleted with a null position.",
    "Java's resetConsumer and listConsumersPaged, from 1.4. Engines write the files themselves.",
    async (probe) => {
      const writer = await newWriter(probe);
      const { table } = writer;
      await writer.commit();
      await writer.commit();
      for (const [consumerId, nextSnapshotId] of [
        ["a", 1],
        ["b", 1],
        ["c", 1],
        ["b", 2],
        ["c", null],
      ] as const) {
        await table.call("resetConsumer", { body: { consumerId, nextSnapshotId } });
      }
      const consumers = inAnyOrder({ consumerId: "a", nextSnapshot: 1 }, { consumerId: "b", nextSnapshot: 2 });
      await expectList(
        table,
        "consumers",
        (pageToken) => table.call("listConsumers", { query: { maxResults: 1, pageToken } }),
        consumers,
      );
    },
  ),
];
