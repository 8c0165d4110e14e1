import { createPartitions } from "../../catalog/partitions/create.ts";
import { dropPartitions } from "../../catalog/partitions/drop.ts";
import { listPartitions, listPartitionsByFilter, listPartitionsByNames } from "../../catalog/partitions/list.ts";
import { markPartitionsDone } from "../../catalog/partitions/mark.ts";
import type { Handlers } from "../handler.ts";

export const partitionHandlers = {
  listPartitions: ({ catalog, table, query }) => listPartitions(catalog, table, query),
  listPartitionsByNames: ({ catalog, table, body }) => listPartitionsByNames(catalog, table, body.specs),
  listPartitionsByFilter: ({ catalog, table, body }) => listPartitionsByFilter(catalog, table, body),
  createPartitions: ({ catalog, table, body }) => createPartitions(catalog, table, body),
  dropPartitions: ({ catalog, table, body }) => dropPartitions(catalog, table, body),
  markPartitionsDone: ({ catalog, table, body }) => markPartitionsDone(catalog, table, body.specs),
} satisfies Handlers<"partitions">;
