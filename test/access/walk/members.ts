import { ANYONE, all, toGetDatabase, toRead } from "./needs.ts";
import { onDatabase, onFunction, onSemanticView, onServer, onView, SEMANTIC_VIEW, VIEW_SCHEMA } from "./stages.ts";
import { renaming, SET_COMMENT } from "./tables.ts";

export const memberRules = {
  listViews: { on: onView, needs: toGetDatabase("VIEW") },
  listViewDetails: { on: onView, needs: toGetDatabase("VIEW") },
  listViewsGlobally: { on: onServer, needs: ANYONE },
  createView: {
    on: onDatabase,
    needs: all("DATABASE:CREATEVIEW"),
    body: ({ database }) => ({ identifier: { database, object: "new" }, schema: VIEW_SCHEMA }),
  },
  getView: { on: onView, needs: toRead("VIEW") },
  alterView: { on: onView, needs: all("VIEW:ALTER"), body: SET_COMMENT },
  renameView: renaming(onView, "VIEW", "v"),
  dropView: { on: onView, needs: all("VIEW:DROP") },

  listFunctions: { on: onFunction, needs: toGetDatabase("FUNCTION") },
  listFunctionDetails: { on: onFunction, needs: toGetDatabase("FUNCTION") },
  listFunctionsGlobally: { on: onServer, needs: ANYONE },
  createFunction: { on: onDatabase, needs: all("DATABASE:CREATEFUNCTION"), body: { name: "added" } },
  getFunction: { on: onFunction, needs: toRead("FUNCTION") },
  alterFunction: { on: onFunction, needs: all("FUNCTION:ALTER"), body: SET_COMMENT },
  dropFunction: { on: onFunction, needs: all("FUNCTION:DROP") },

  listSemanticViews: { on: onSemanticView, needs: toGetDatabase("VIEW") },
  getSemanticView: { on: onSemanticView, needs: toRead("VIEW") },
  upsertSemanticView: [
    { on: onDatabase, needs: all("DATABASE:CREATEVIEW"), path: { semanticView: "new" }, body: SEMANTIC_VIEW },
    {
      on: onSemanticView,
      needs: all("VIEW:ALTER"),
      body: { definition: { format: "ossie-yaml", content: "version: 2" } },
    },
  ],
  dropSemanticView: { on: onSemanticView, needs: all("VIEW:DROP") },
};
