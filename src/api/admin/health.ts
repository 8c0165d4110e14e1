import { listHealth } from "../../catalog/health/list.ts";
import { listTableSummaries } from "../../catalog/health/summaries.ts";
import { getTableHealth } from "../../catalog/health/table.ts";
import { findPartitions } from "../../catalog/partitions/list.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const healthHandlers = {
  listHealth: ({ catalog, query }) => paged("tables", listHealth(catalog, query)),
  listTableSummaries: ({ catalog, path, query }) =>
    paged("tables", listTableSummaries(catalog, path.database, { ...query, pattern: query.tableNamePattern })),
  findPartitions: ({ catalog, table, query }) => findPartitions(catalog, table, query),
  getTableHealth: ({ catalog, table }) => getTableHealth(catalog, table),
} satisfies Handlers<"health">;
