import { getConfig } from "../../catalog/config.ts";
import * as databases from "../../catalog/databases.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const databaseHandlers = {
  getConfig: ({ server, query }) => getConfig(server, query.warehouse),
  listDatabases: ({ catalog, query }) =>
    paged("databases", databases.listDatabases(catalog, { ...query, pattern: query.databaseNamePattern })),
  createDatabase: ({ catalog, body }) => databases.createDatabase(catalog, body),
  getDatabase: ({ catalog, path }) => databases.getDatabase(catalog, path.database),
  alterDatabase: ({ catalog, path, body }) => databases.alterDatabase(catalog, path.database, body),
  dropDatabase: ({ catalog, path, query }) =>
    (query.ifEmpty ? databases.dropEmptyDatabase : databases.dropDatabase)(catalog, path.database),
} satisfies Handlers<"config" | "databases">;
