import { listAcross, listMemberNames } from "../../catalog/core/objects/list.ts";
import * as semantic from "../../catalog/semantic-views/semantic-views.ts";
import * as views from "../../catalog/views.ts";
import type { Identifier } from "../../generated/types.ts";
import type { Handlers } from "../handler.ts";
import { paged, pagedSparsely } from "../paged.ts";

function viewName({ database, view }: { database: string; view: string }): Identifier {
  return { database, object: view };
}

function semanticViewName({ database, semanticView }: { database: string; semanticView: string }): Identifier {
  return { database, object: semanticView };
}

export const viewHandlers = {
  listViews: ({ catalog, path, query: { viewNamePattern: pattern, ...page } }) =>
    paged("views", listMemberNames(catalog, views.SQL_VIEW, path.database, { ...page, pattern })),
  listViewDetails: ({ catalog, path, query: { viewNamePattern: pattern, ...page } }) =>
    paged("viewDetails", views.listViewDetails(catalog, path.database, { ...page, pattern })),
  listViewsGlobally: ({
    catalog,
    query: { viewNamePattern: pattern, databaseNamePattern: databasePattern, ...page },
  }) => paged("views", listAcross(catalog, views.SQL_VIEW, { ...page, pattern, databasePattern })),
  createView: ({ catalog, path, body }) => views.createView(catalog, path.database, body),
  getView: ({ catalog, path }) => views.getView(catalog, viewName(path)),
  alterView: ({ catalog, path, body }) => views.alterView(catalog, viewName(path), body.changes),
  renameView: ({ catalog, body }) => views.renameView(catalog, body),
  dropView: ({ catalog, path }) => views.dropView(catalog, viewName(path)),

  listSemanticViews: ({ catalog, path, query }) =>
    pagedSparsely("semanticViews", listMemberNames(catalog, semantic.SEMANTIC_VIEW, path.database, query)),
  getSemanticView: ({ catalog, path }) => semantic.getSemanticView(catalog, semanticViewName(path)),
  upsertSemanticView: ({ catalog, path, body }) =>
    semantic.upsertSemanticView(catalog, semanticViewName(path), body.definition),
  dropSemanticView: ({ catalog, path }) => semantic.dropSemanticView(catalog, semanticViewName(path)),
} satisfies Handlers<"views" | "semanticViews">;
