import { listAcross, listMemberNames } from "../../catalog/core/objects/list.ts";
import * as functions from "../../catalog/functions.ts";
import type { Identifier } from "../../generated/types.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

function functionName(path: { database: string; function: string }): Identifier {
  return { database: path.database, object: path.function };
}

export const functionHandlers = {
  listFunctions: ({ catalog, path, query: { functionNamePattern: pattern, ...page } }) =>
    paged("functions", listMemberNames(catalog, functions.FUNCTION, path.database, { ...page, pattern })),
  listFunctionDetails: ({ catalog, path, query: { functionNamePattern: pattern, ...page } }) =>
    paged("functionDetails", functions.listFunctionDetails(catalog, path.database, { ...page, pattern })),
  listFunctionsGlobally: ({
    catalog,
    query: { functionNamePattern: pattern, databaseNamePattern: databasePattern, ...page },
  }) => paged("functions", listAcross(catalog, functions.FUNCTION, { ...page, pattern, databasePattern })),
  createFunction: ({ catalog, path, body }) => functions.createFunction(catalog, path.database, body),
  getFunction: ({ catalog, path }) => functions.getFunction(catalog, functionName(path)),
  alterFunction: ({ catalog, path, body }) => functions.alterFunction(catalog, functionName(path), body.changes),
  dropFunction: ({ catalog, path }) => functions.dropFunction(catalog, functionName(path)),
} satisfies Handlers<"functions">;
