import { commit } from "../../catalog/commits/commit.ts";
import { changeLock } from "../../catalog/commits/locks.ts";
import { rollback } from "../../catalog/history/rollback.ts";
import { getSchema, listSchemas, rollbackSchema } from "../../catalog/history/schemas.ts";
import { latestSnapshot, listSnapshots, snapshotAt } from "../../catalog/history/snapshots.ts";
import { tableRef } from "../../catalog/state/ref.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const historyHandlers = {
  commitTable: async ({ catalog, path, body }) => ({ success: await commit(catalog, tableRef(path), body) }),
  getLatestSnapshot: async ({ catalog, path }) => ({ snapshot: await latestSnapshot(catalog, tableRef(path)) }),
  getSnapshot: async ({ catalog, path }) => ({ snapshot: await snapshotAt(catalog, tableRef(path), path.version) }),
  listSnapshots: ({ catalog, path, query }) => paged("snapshots", listSnapshots(catalog, tableRef(path), query)),
  rollbackTable: ({ catalog, path, body }) => rollback(catalog, tableRef(path), body),
  acquireCommitLock: ({ catalog, path, body }) => changeLock(catalog, tableRef(path), "acquire", body),
  renewCommitLock: ({ catalog, path, body }) => changeLock(catalog, tableRef(path), "renew", body),
  releaseCommitLock: ({ catalog, path, body }) => changeLock(catalog, tableRef(path), "release", body),
  listSchemas: ({ catalog, path, query }) => paged("schemas", listSchemas(catalog, tableRef(path), query)),
  getSchema: async ({ catalog, path }) => ({ schema: await getSchema(catalog, tableRef(path), path.version) }),
  rollbackSchema: ({ catalog, path, body }) => rollbackSchema(catalog, tableRef(path), body.schemaId),
} satisfies Handlers<"snapshots" | "schemas">;
