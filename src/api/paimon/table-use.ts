import { type OperationId, operations } from "../../generated/operations.ts";

const TABLE_PATH = "/v1/{prefix}/databases/{database}/tables/{table}";

/** The writes that are frequent enough for a saved round trip to matter. */
const PREFETCHED_WRITES: readonly OperationId[] = ["commitTable"];

/** What the operation opens the table in its path for, if that table is to be prefetched. */
export function tableUse(id: OperationId): "read" | "write" | undefined {
  if (PREFETCHED_WRITES.includes(id)) return "write";
  const { method, path } = operations[id];
  return method === "GET" && path.startsWith(TABLE_PATH) ? "read" : undefined;
}
