import { alterTable, dropTable, renameTable, replaceTable } from "../../catalog/tables/alter.ts";
import { createTable, registerTable } from "../../catalog/tables/create.ts";
import { getTable, getTableById, listTableDetails, listTables, listTablesAcross } from "../../catalog/tables/read.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const tableHandlers = {
  listTables: ({ catalog, path, query }) =>
    paged("tables", listTables(catalog, path.database, { ...query, pattern: query.tableNamePattern })),
  listTableDetails: ({ catalog, engine, path, query }) =>
    paged(
      "tableDetails",
      listTableDetails(catalog, path.database, { ...query, pattern: query.tableNamePattern }, engine),
    ),
  listTablesGlobally: ({
    catalog,
    query: { tableNamePattern: pattern, databaseNamePattern: databasePattern, ...page },
  }) => paged("tables", listTablesAcross(catalog, { ...page, pattern, databasePattern })),
  createTable: ({ catalog, path, body }) => createTable(catalog, path.database, body),
  registerTable: ({ catalog, path, body }) => registerTable(catalog, path.database, body),
  getTable: ({ catalog, engine, table }) => getTable(catalog, table, engine),
  getTableById: ({ catalog, engine, path }) => getTableById(catalog, path.tableId, engine),
  alterTable: ({ catalog, table, body }) => alterTable(catalog, table, body.changes),
  replaceTable: ({ catalog, table, body }) => replaceTable(catalog, table, body.schema),
  renameTable: ({ catalog, body }) => renameTable(catalog, body),
  dropTable: ({ catalog, path }) => dropTable(catalog, { database: path.database, object: path.table }),
} satisfies Handlers<"tables">;
