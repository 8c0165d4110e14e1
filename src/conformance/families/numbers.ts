import type { Snapshot } from "../../generated/types.ts";
import { type Check, optional, required } from "../check.ts";
import type { Probe } from "../probe.ts";
import { files, INT64_MAX, INT64_MIN } from "../samples.ts";
import { newWriter, type Writer } from "../writer.ts";

/** The first integer that a double cannot hold. */
const INEXACT = 2n ** 53n + 1n;

async function roundTrip(probe: Probe, numbers: Partial<Snapshot>): Promise<Writer> {
  const writer = await newWriter(probe);
  await writer.commit(writer.next(numbers));
  await writer.table.call("getLatestSnapshot", {}, { snapshot: { snapshot: numbers } });
  return writer;
}

export const numberChecks: Check[] = [
  required(
    "numbers.commit-identifier",
    "The largest 64-bit integer stays exact.",
    "It identifies every batch commit. Rounded, it no longer fits Java's long.",
    (probe) => roundTrip(probe, { commitIdentifier: INT64_MAX }),
  ),
  required(
    "numbers.watermark",
    "The smallest 64-bit integer stays exact.",
    "Flink commits it as the watermark until it has seen one.",
    (probe) => roundTrip(probe, { watermark: INT64_MIN }),
  ),
  required(
    "numbers.history",
    "64-bit integers stay exact in older snapshots, lists and tags.",
    "Java reads each of them into a long.",
    async (probe) => {
      const snapshot = { commitIdentifier: INT64_MAX, watermark: INEXACT };
      const writer = await roundTrip(probe, snapshot);
      await writer.tag("v1");
      await writer.table.call("getSnapshot", { path: { version: "1" } }, { snapshot });
      await writer.table.call("listSnapshots", {}, { snapshots: [snapshot] });
      await writer.table.call("getTag", { path: { tag: "v1" } }, { snapshot });
    },
  ),
  optional(
    "numbers.totals",
    "A total beyond 2^53 stays exact.",
    "Sizes are longs in Java, though no real table is so large.",
    async (probe) => {
      const writer = await newWriter(probe);
      const head = await writer.commit(writer.next({}, [{ ...files(1), fileSizeInBytes: INEXACT }]));
      await writer.expectHead(head, { fileSizeInBytes: INEXACT });
    },
  ),
];
