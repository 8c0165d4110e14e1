import type { Database } from "../../db/database.ts";
import { inGroupsOf } from "../../expression/groups.ts";
import { partitionValues } from "../../expression/partition-values.ts";
import type { EventPartition } from "../../generated/types.ts";
import { parseStored } from "../../paimon/json.ts";
import type { NamedPartition } from "../../paimon/partition.ts";
import { LISTED_IN_EVENT, type Origin, publish } from "../core/publish.ts";
import { schemaOf, type TableState } from "../state/table.ts";
import { type PartitionRow, ROWS_AT_ONCE } from "./rows.ts";

function described({ branch }: TableState, partitions: readonly NamedPartition[]): EventPartition[] {
  const valuesOf = partitionValues(schemaOf(branch));
  return partitions.map(({ name, spec }) => ({ name, values: valuesOf(spec) }));
}

export function namedPartition({ name, spec }: PartitionRow): NamedPartition {
  return { name, spec: parseStored(spec) };
}

export async function publishPartitions(
  tx: Database,
  by: Origin,
  held: TableState,
  type: "partition.added" | "partition.dropped",
  all: readonly NamedPartition[],
): Promise<void> {
  if (all.length === 0) return;
  const partitions = described(held, all.slice(0, LISTED_IN_EVENT));
  const data = { branch: held.branch.name, partitions, partitionCount: all.length };
  await publish(tx, by, held.table.id, [{ type, data }]);
}

/** One event for each, and none is left out: a job may be waiting for any of them, even for one that holds no rows. */
export async function publishDone(
  tx: Database,
  by: Origin,
  held: TableState,
  all: readonly NamedPartition[],
): Promise<void> {
  const distinct = [...new Map(all.map((partition) => [partition.name, partition])).values()];
  for (const some of inGroupsOf(ROWS_AT_ONCE, distinct)) {
    const events = described(held, some).map((partition) => ({
      type: "partition.done" as const,
      data: { branch: held.branch.name, partition },
    }));
    await publish(tx, by, held.table.id, events);
  }
}
