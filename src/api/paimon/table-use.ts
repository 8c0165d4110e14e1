import { type OperationId, operations } from "../../generated/operations.ts";

const TABLE_PATH = "/v1/{prefix}/databases/{database}/tables/{table}";

/** Whether the operation opens the table in its path, and is frequent enough for a saved round trip to matter. */
export function prefetchesTable(id: OperationId): boolean {
  const { method, path } = operations[id];
  return id === "commitTable" || (method === "GET" && path.startsWith(TABLE_PATH));
}
