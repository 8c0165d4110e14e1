import { createPartitions } from "../../catalog/partitions/create.ts";
import { dropPartitions } from "../../catalog/partitions/drop.ts";
import { listPartitions, listPartitionsByFilter, listPartitionsByNames } from "../../catalog/partitions/list.ts";
import { markPartitionsDone } from "../../catalog/partitions/mark.ts";
import { tableRef } from "../../catalog/state/ref.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const partitionHandlers = {
  listPartitions: ({ catalog, path, query }) => paged("partitions", listPartitions(catalog, tableRef(path), query)),
  listPartitionsByNames: ({ catalog, path, body }) =>
    paged("partitions", listPartitionsByNames(catalog, tableRef(path), body.specs)),
  listPartitionsByFilter: ({ catalog, path, body }) =>
    paged("partitions", listPartitionsByFilter(catalog, tableRef(path), body)),
  createPartitions: ({ catalog, path, body }) => createPartitions(catalog, tableRef(path), body),
  dropPartitions: ({ catalog, path, body }) => dropPartitions(catalog, tableRef(path), body),
  markPartitionsDone: ({ catalog, path, body }) => markPartitionsDone(catalog, tableRef(path), body.specs),
} satisfies Handlers<"partitions">;
