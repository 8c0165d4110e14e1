import * as view from "../../catalog/refresh-view.ts";
import type { Handlers } from "../handler.ts";

/** These take the place of the usual handlers for the engine that refreshes a protected copy. */
export const refreshHandlers: Partial<Handlers> = {
  getDatabase: async ({ catalog, path }) => view.getDatabase(catalog, path.database),
  getTable: ({ catalog, table, engine }) => view.getTable(catalog, table, engine),
  getView: async ({ path }) => view.getView(path.database, path.view),
  getTableToken: ({ catalog, table }) => view.getTableToken(catalog, table),
  authTableQuery: ({ catalog, table }) => view.authorizeQuery(catalog, table),
  getLatestSnapshot: async ({ catalog, table }) => ({ snapshot: await view.getLatestSnapshot(catalog, table) }),
  commitTable: async ({ catalog, table, body }) => ({ success: await view.commit(catalog, table, body) }),
};
