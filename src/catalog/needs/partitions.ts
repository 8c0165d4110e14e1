import { and, eq, gt } from "drizzle-orm";
import { partitions } from "../../db/schema/tables.ts";
import { parseStored } from "../../paimon/json.ts";
import type { GivenSpec } from "../../paimon/partition.ts";
import { partitionTimeReader } from "../../paimon/partition-time.ts";
import { durationOption } from "../../paimon/schema/option-numbers.ts";
import { isTrue } from "../../paimon/schema/options.ts";
import { pastDeadlines } from "./deadlines.ts";
import type { Outlook } from "./need.ts";
import type { Subject } from "./subject.ts";

/** Follows Paimon's two strategies. A partition whose time is not certain is not counted, nor is any under a custom strategy. */
export async function partitionExpiry({ scope, state, schema, now }: Subject): Promise<Outlook> {
  const { options, partitionKeys } = schema;
  const retained = durationOption(options, "partition.expiration-time");
  const strategy = options["partition.expiration-strategy"] ?? "values-time";
  if (retained === undefined || partitionKeys.length === 0 || state.branch.statistics !== "known") return {};
  if (strategy !== "values-time" && strategy !== "update-time") return {};

  const rows = await scope.services.db
    .select({ spec: partitions.spec, written: partitions.lastFileCreationTime })
    .from(partitions)
    .where(and(eq(partitions.branchId, state.branch.id), gt(partitions.fileCount, 0n)));
  const timeInValues = partitionTimeReader(schema);
  const deadlines = rows.flatMap(({ spec, written }) => {
    const time = strategy === "values-time" ? timeInValues(parseStored<GivenSpec>(spec)) : Number(written) || undefined;
    return time === undefined ? [] : [time + retained];
  });
  const leftAlone = isTrue(options, "chain-table.enabled")
    ? "The partitions of a chain table depend on each other, so their age does not tell which can go."
    : undefined;
  const { need, changesAt } = pastDeadlines("expirePartitions", deadlines, now);
  const work = { task: "expirePartitions" } as const;
  return { plan: need && { need: { ...need, ...(leftAlone && { leftAlone }) }, work }, changesAt };
}
